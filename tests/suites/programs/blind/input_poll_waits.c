#include <poll.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    struct pollfd in = {0, POLLIN, 0};
    char text[100];
    ssize_t n;
    puts("ready");
    while (poll(&in, 1, -1) == 1 && (n = read(0, text, sizeof text)) > 0)
        printf("%d %.*s", in.revents, (int)n, text);
    puts("done");
    return 0;
}
