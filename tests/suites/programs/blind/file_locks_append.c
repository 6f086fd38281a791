#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

int main(void)
{
    FILE *a = fopen("scores", "w+x"), *b = fopen("scores", "a");
    printf("%d\n", flock(fileno(a), LOCK_EX));
    int r = flock(fileno(b), LOCK_EX | LOCK_NB);
    printf("%d %d\n", r, errno == EWOULDBLOCK);
    printf("%d\n", fcntl(fileno(a), F_SETLK, &(struct flock){.l_type = F_WRLCK}));
    fputs("second\n", b);
    fputs("first\n", a);
    fflush(a);
    fclose(b);
    rewind(a);
    for (int c; (c = getc(a)) != EOF;)
        putchar(c);
    return fclose(a);
}
