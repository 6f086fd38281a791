#include <stdio.h>

int main(void)
{
    int a = puts("one"), b = fputs("two\n", stdout), c = putchar(256 + 'x');
    int d = printf("\n"), e = fwrite("abcde\n", 2, 3, stdout), f = printf("%s", "");
    char small[4];
    int g = snprintf(small, sizeof small, "%d", 123456), n = 0;
    printf("%d %d %d %d %d %d %d %s\n", a, b, c, d, e, f, g, small);
    printf("%d %d\n", sscanf("", "%d", &n), sscanf("x", "%d", &n));
    return 0;
}
