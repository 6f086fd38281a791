/* Raises a number to a power, by recursion. */
#include "power.h"

long long power(long long base, int exponent)
{
    if (exponent == 0)
        return 1;
    return base * power(base, exponent - 1);
}
