/* Stops before the square root, and so calls 49 prime.
 * Caught by: answers, wrong-output */
#include <stdio.h>
#include <stdlib.h>

/* Returns the smallest factor above 1, which for a prime is the number itself. */
static int smallest_factor(int number)
{
    /* The smaller of two factors is at most the square root. */
    for (int factor = 2; factor < number / factor; factor++) {
        if (number % factor == 0)
            return factor;
    }
    return number;
}

int main(void)
{
    int number = 0;
    if (scanf("%d", &number) != 1 || number < 2) {
        fputs("expected a whole number of 2 or more\n", stderr);
        return EXIT_FAILURE;
    }

    int factor = smallest_factor(number);
    if (factor == number)
        puts("prime");
    else
        printf("%d %d\n", factor, number / factor);
    return EXIT_SUCCESS;
}
