/* By YOUR NAME. The handout is assignments/@ID@/README.md. */
#include <stdio.h>

int main(void)
{
    /* TODO: Write the program here. */
    return 0;
}
