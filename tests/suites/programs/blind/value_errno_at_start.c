#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(void)
{
    int first = errno;
    errno = EDOM;
    char *p = calloc(1, 1 << 20);
    int second = errno;
    free(p);
    time(NULL);
    int third = errno;
    printf("%d %d %d\n", first, second, third);
    printf("%s / %s\n", strerror(ENOENT), strerror(ERANGE));
    errno = EACCES;
    printf("%m\n");
    errno = EEXIST;
    perror("note");
    return 0;
}
