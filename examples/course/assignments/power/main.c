/* Reads a base and an exponent, and prints the power. It is linked with your power.c. */
#include "power.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    long long base = 0;
    int exponent = 0;
    if (scanf("%lld %d", &base, &exponent) != 2 || exponent < 0) {
        fputs("expected a base, and an exponent of 0 or more\n", stderr);
        return EXIT_FAILURE;
    }
    printf("%lld\n", power(base, exponent));
    return EXIT_SUCCESS;
}
