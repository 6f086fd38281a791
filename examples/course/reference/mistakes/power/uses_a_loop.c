/* Gets the right answers with a loop.
 * Caught by: recursion, forbidden-construct */
#include "power.h"

long long power(long long base, int exponent)
{
    long long result = 1;
    for (int i = 0; i < exponent; i++)
        result *= base;
    return result;
}
