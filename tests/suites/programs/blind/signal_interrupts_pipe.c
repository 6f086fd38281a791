#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static volatile sig_atomic_t last;
static void note(int number)
{
    last = number;
}
int main(void)
{
    int p[2];
    char c;
    struct sigaction action = {.sa_handler = note};
    sigaction(SIGALRM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
    pipe(p);
    ualarm(10000, 10000);
    long r = read(p[0], &c, 1);
    int why = errno;
    ualarm(0, 0);
    printf("%ld %d %d\n", r, why, last);
    close(p[0]);
    r = write(p[1], "x", 1);
    printf("%ld %d %d\n", r, errno, last);
    return close(p[1]);
}
