int printf(const char *, ...);
static int remove(int *v, int n)
{
    return v[n - 1];
}
static int rand(void)
{
    return 4;
}
static long time(long a, long b)
{
    return a * 60 + b;
}
static int stdin = 1, environ = 2;
int main(void)
{
    int v[] = {1, 2, 3};
    printf("%d %d %ld %d\n", remove(v, 3), rand(), time(2, 5), stdin + environ);
    return 0;
}
