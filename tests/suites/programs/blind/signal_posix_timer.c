#include <signal.h>
#include <stdio.h>
#include <time.h>

static volatile sig_atomic_t value;
static void tick(int number, siginfo_t *info, void *context)
{
    value = info->si_value.sival_int;
}
int main(void)
{
    timer_t timer;
    sigset_t one, old;
    struct sigevent event = {
        .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1, .sigev_value.sival_int = 17};
    sigaction(SIGUSR1, &(struct sigaction){.sa_sigaction = tick, .sa_flags = SA_SIGINFO}, NULL);
    sigemptyset(&one);
    sigaddset(&one, SIGUSR1);
    sigprocmask(SIG_BLOCK, &one, &old);
    if (timer_create(CLOCK_MONOTONIC, &event, &timer))
        return 1;
    timer_settime(timer, 0, &(struct itimerspec){.it_value = {0, 10000000}}, NULL);
    sigsuspend(&old);
    printf("%d\n", value);
    return timer_delete(timer);
}
