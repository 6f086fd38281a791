/* By YOUR NAME. The handout is assignments/average/README.md. */
#include <stdio.h>

int main(void)
{
    /* TODO: Read the numbers, and print their mean. */
    return 0;
}
