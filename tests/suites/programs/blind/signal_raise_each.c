#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static volatile sig_atomic_t seen;
static void note(int number)
{
    seen = number;
}
int main(void)
{
    int all[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGSEGV, SIGFPE,  SIGBUS,
                 SIGILL, SIGTRAP, SIGSYS, SIGXCPU, SIGCHLD, SIGTSTP, SIGCONT};
    for (int i = 0; i < 14; i++) {
        int was_default = signal(all[i], note) == SIG_DFL;
        int r = i % 2 ? raise(all[i]) : kill(getpid(), all[i]);
        printf("%d %d %d\n", was_default, r, seen);
    }
    return kill(getpid(), 0);
}
