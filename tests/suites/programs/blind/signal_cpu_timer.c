#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <time.h>

static volatile sig_atomic_t done;
static void stop(int number)
{
    done = number;
}
int main(void)
{
    clock_t start = clock();
    signal(SIGVTALRM, stop);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {0, 5000}}, NULL);
    while (!done)
        continue;
    printf("%d %d\n", done, clock() > start);
    return 0;
}
