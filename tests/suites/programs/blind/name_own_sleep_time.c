#include <stdio.h>

int hours;
void sleep(int n)
{
    hours += n;
}
const char *alarm(void)
{
    return hours > 7 ? "ring" : "quiet";
}
double usleep(double a, double b)
{
    return a * b;
}
int main(void)
{
    sleep(5);
    puts(alarm());
    sleep(3);
    printf("%s %.2f\n", alarm(), usleep(1.5, 2.5));
    return 0;
}
