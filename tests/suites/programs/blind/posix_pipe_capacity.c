#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    static char block[4096];
    int p[2], blocks = 0;
    pipe2(p, O_NONBLOCK | O_CLOEXEC);
    struct pollfd ends[] = {{p[0], POLLIN, 0}, {p[1], POLLOUT, 0}};
    printf("%d\n", poll(ends, 1, 5));
    while (write(p[1], block, sizeof block) > 0)
        blocks++;
    printf("%d %d\n", errno == EAGAIN, blocks * 4096 == fcntl(p[1], F_GETPIPE_SZ));
    poll(ends, 2, 0);
    printf("%d %d\n", ends[0].revents, ends[1].revents);
    close(p[1]);
    poll(ends, 1, 0);
    printf("%d\n", ends[0].revents);
    return close(p[0]);
}
