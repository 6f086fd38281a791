#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

static char room[65536];
static sigjmp_buf back;
static void leap(int number)
{
    stack_t now;
    sigaltstack(NULL, &now);
    siglongjmp(back, now.ss_flags == SS_ONSTACK ? 1 : 2);
}
int main(void)
{
    stack_t old;
    sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, &old);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = leap, .sa_flags = SA_ONSTACK}, NULL);
    switch (sigsetjmp(back, 1)) {
    case 0:
        raise(SIGUSR1);
        break;
    case 1:
        puts("on the other stack");
        break;
    default:
        puts("on the usual stack");
    }
    return sigaltstack(&old, NULL);
}
