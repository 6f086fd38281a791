#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void caught(int number)
{
    write(1, "caught abort\n", 13);
    _Exit(number + 1);
}
int main(void)
{
    signal(SIGABRT, caught);
    puts("about to abort");
    fflush(stdout);
    abort();
}
