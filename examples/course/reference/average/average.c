/* Prints the mean of the numbers in its input. */
#include <stdio.h>

int main(void)
{
    double sum = 0.0;
    double number = 0.0;
    int count = 0;

    while (scanf("%lf", &number) == 1) {
        sum += number;
        count++;
    }
    if (count == 0)
        puts("No numbers.");
    else
        printf("Average: %.6f\n", sum / count);
    return 0;
}
