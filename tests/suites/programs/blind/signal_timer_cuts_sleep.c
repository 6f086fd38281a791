#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static void wake(int number)
{
    (void)number;
}
int main(void)
{
    struct timespec left = {0};
    signal(SIGALRM, wake);
    alarm(100);
    printf("%d\n", alarm(0) >= 99);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 50000}, {0, 50000}}, NULL);
    int r = nanosleep(&(struct timespec){5, 0}, &left);
    printf("%d %d %d\n", r, errno == EINTR, left.tv_sec >= 3);
    return 0;
}
