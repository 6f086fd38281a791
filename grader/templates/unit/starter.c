/* By YOUR NAME. The handout is assignments/@ID@/README.md. */
#include "digits.h"

int digit_sum(int number)
{
    /* TODO: Write the function here. */
    (void)number;
    return -1;
}
