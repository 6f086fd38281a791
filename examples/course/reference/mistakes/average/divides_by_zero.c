/* Divides even when there are no numbers.
 * Caught by: answers, wrong-output */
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
    printf("Average: %.6f\n", sum / count);
    return 0;
}
