#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void)
{
    struct stat s;
    char line[40];
    fstat(0, &s);
    printf("file %d device %d terminal %d%d\n", S_ISREG(s.st_mode), S_ISCHR(s.st_mode), isatty(0),
           isatty(1));
    if (fseek(stdin, 0, SEEK_END) == 0) {
        printf("%ld bytes\n", ftell(stdin));
        rewind(stdin);
    } else
        printf("cannot seek %d\n", errno);
    while (fgets(line, sizeof line, stdin))
        fputs(line, stdout);
    return 0;
}
