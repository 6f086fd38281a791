/* By YOUR NAME. The handout is assignments/wordcount/README.md. */
#include <stdio.h>

int main(void)
{
    /* TODO: Read to the end of the input, and print the three counts. */
    return 0;
}
