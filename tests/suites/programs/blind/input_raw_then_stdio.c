#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void)
{
    char c, line[40];
    while (syscall(SYS_read, 0, &c, 1) == 1 && c != '\n')
        printf("%c.", c);
    putchar('\n');
    while (fgets(line, sizeof line, stdin))
        printf("stdio %s", line);
    return 0;
}
