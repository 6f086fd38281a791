/* By YOUR NAME. The handout is assignments/power/README.md. */
#include "power.h"

long long power(long long base, int exponent)
{
    /* TODO: Write the base case and the recursive case. */
    (void)base; /* Delete these two lines once you use the parameters. */
    (void)exponent;
    return 0;
}
