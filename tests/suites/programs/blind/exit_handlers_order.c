#include <stdio.h>
#include <stdlib.h>

static void first(void)
{
    puts("atexit");
}
static void second(int status, void *text)
{
    printf("%s %d\n", (char *)text, status);
}
__attribute__((destructor)) static void last(void)
{
    puts("destructor");
}
int main(void)
{
    atexit(first);
    on_exit(second, "on_exit");
    exit(263);
}
