#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void show(const char *format, ...)
{
    va_list a, b;
    va_start(a, format);
    va_copy(b, a);
    int n = vsnprintf(NULL, 0, format, a);
    char *text = malloc(n + 1);
    vsprintf(text, format, b);
    printf("%d [%s]\n", n, text);
    free(text);
    va_end(a);
    va_end(b);
}
int main(void)
{
    char open_ended[3] = {'a', 'b', 'c'};
    int count = 0;
    show("%.3s|%.*s", open_ended, 2, open_ended);
    show("%2$s %1$d", 4, "four");
    show("%#o %+.0e %hhd %-*d|%n", 8, 15.0, 300, 4, 7, &count);
    printf("%d\n", count);
    return 0;
}
