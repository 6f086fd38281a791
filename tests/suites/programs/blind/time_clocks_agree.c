#include <stdio.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int main(void)
{
    struct timespec a, b, until;
    struct timeval tv;
    time_t now = time(NULL);
    gettimeofday(&tv, NULL);
    timespec_get(&a, TIME_UTC);
    printf("%d %d\n", tv.tv_sec - now <= 1 && tv.tv_sec >= now, a.tv_sec >= tv.tv_sec);
    until = a;
    until.tv_nsec += 20000000;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    int r = clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &until, NULL);
    clock_gettime(CLOCK_REALTIME, &b);
    double passed = b.tv_sec - a.tv_sec + (b.tv_nsec - a.tv_nsec) / 1e9;
    printf("%d %d %d\n", r, passed > 0.019, passed < 5);
    return usleep(1000) + sleep(0);
}
