/* By YOUR NAME. The handout is assignments/change/README.md. */
#include <stdio.h>

int main(void)
{
    /* TODO: Ask for amounts and pay them, until one is 0. */
    return 0;
}
