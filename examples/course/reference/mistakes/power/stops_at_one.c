/* Has its base case at 1, so an exponent of 0 never reaches it.
 * Caught by: clean-run, crash */
#include "power.h"

long long power(long long base, int exponent)
{
    if (exponent == 1)
        return base;
    return base * power(base, exponent - 1);
}
