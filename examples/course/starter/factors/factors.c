/* By YOUR NAME. The handout is assignments/factors/README.md. */
#include <stdio.h>

int main(void)
{
    /* TODO: Read the number, and print two factors or "prime". */
    return 0;
}
