#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    int a = open("a", O_CREAT | O_RDWR, 0600), b = dup(a), p[2];
    pipe(p);
    close(a);
    FILE *f = fopen("a", "r");
    int high = fcntl(b, F_DUPFD, 100), top = dup2(b, 200);
    printf("%d %d %d %d %d %d %d\n", a, b, p[0], p[1], fileno(f), high, top);
    fclose(f);
    close(b);
    close(p[0]);
    close(p[1]);
    close(high);
    close(top);
    int extra = 0;
    for (int fd = 3; fd < 256; fd++)
        extra += fcntl(fd, F_GETFD) != -1;
    printf("%d others\n", extra);
    return 0;
}
