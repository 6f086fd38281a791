#include <stdio.h>
#include <stdlib.h>

static void slow(void)
{
    puts("not called");
}
static void quick(void)
{
    puts("quick");
    fflush(stdout);
    printf("lost");
}
int main(void)
{
    atexit(slow);
    at_quick_exit(quick);
    quick_exit(134);
}
