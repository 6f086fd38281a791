#include <stdio.h>
#include <unistd.h>

int main(void)
{
    int saved = dup(0), p[2];
    char line[40];
    pipe(p);
    write(p[1], "canned\n", 7);
    close(p[1]);
    dup2(p[0], 0);
    close(p[0]);
    while (fgets(line, sizeof line, stdin))
        printf("pipe %s", line);
    dup2(saved, 0);
    close(saved);
    clearerr(stdin);
    while (fgets(line, sizeof line, stdin))
        printf("user %s", line);
    return 0;
}
