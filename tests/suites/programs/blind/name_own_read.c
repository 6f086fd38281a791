#include <stdio.h>

int calls;
int read(int *into)
{
    calls++;
    return scanf("%d", into) == 1;
}
int select(int a, int b)
{
    return a > b ? a : b;
}
int main(void)
{
    int best = 0, n;
    while (read(&n))
        best = select(best, n);
    printf("best %d in %d calls\n", best, calls);
    return 0;
}
