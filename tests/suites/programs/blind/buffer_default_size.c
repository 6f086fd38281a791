#include <stdio.h>
#include <stdio_ext.h>
#include <unistd.h>

int main(void)
{
    for (int i = 0; i < 4200; i++)
        putchar(i % 70 == 69 ? '\n' : 'a' + i % 26);
    write(1, "MARK\n", 5);
    printf("line buffered %d, pending %zu\n", !!__flbf(stdout), __fpending(stdout));
    return 0;
}
