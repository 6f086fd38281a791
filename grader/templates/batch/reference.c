/* Adds up the numbers in its input. */
#include <stdio.h>

int main(void)
{
    long sum = 0;
    for (long number = 0; scanf("%ld", &number) == 1;)
        sum += number;
    printf("%ld\n", sum);
    return 0;
}
