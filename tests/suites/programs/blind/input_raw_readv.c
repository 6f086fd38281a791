#include <stdio.h>
#include <sys/uio.h>
#include <unistd.h>

int main(void)
{
    char a[2], b[60];
    struct iovec parts[] = {{a, sizeof a}, {b, sizeof b}};
    ssize_t n;
    printf("%zd\n", read(0, a, 0));
    while ((n = readv(0, parts, 2)) > 0)
        printf("%zd starts with %c\n", n, a[0]);
    printf("ended with %zd\n", n);
    return 0;
}
