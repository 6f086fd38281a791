#include <stdio.h>

static long sum(int n)
{
    int a[2] = {n, 1}, b[2] = {0, 0};
    char c[4] = "abc";
    if (n == 0)
        return 0;
    return a[c[0] - 'a'] + b[n % 2] + sum(n - a[1]);
}
int main(void)
{
    printf("%ld\n", sum(30000));
    return 0;
}
