#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    sigset_t set, pending;
    siginfo_t info;
    int number;
    sigemptyset(&set);
    sigaddset(&set, SIGUSR2);
    sigaddset(&set, SIGRTMIN);
    sigprocmask(SIG_BLOCK, &set, NULL);
    raise(SIGUSR2);
    raise(SIGUSR2);
    for (int i = 1; i <= 2; i++)
        sigqueue(getpid(), SIGRTMIN, (union sigval){.sival_int = i * 11});
    sigpending(&pending);
    sigwait(&set, &number);
    printf("%d %d\n", sigismember(&pending, SIGUSR2), number);
    while (sigtimedwait(&set, &info, &(struct timespec){0, 1000000}) > 0)
        printf("%d own %d\n", info.si_value.sival_int, info.si_pid == getpid());
    return 0;
}
