#include <stdio.h>
#include <ucontext.h>

static ucontext_t home, away;
static char stack[65536];
static void count(void)
{
    for (int i = 0; i < 3; i++) {
        printf("away %d\n", i);
        swapcontext(&away, &home);
    }
}
int main(void)
{
    getcontext(&away);
    away.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    away.uc_link = &home;
    makecontext(&away, count, 0);
    for (int i = 0; i < 4; i++) {
        swapcontext(&home, &away);
        puts("home");
    }
    return 0;
}
