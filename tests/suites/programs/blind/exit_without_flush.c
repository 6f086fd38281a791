#include <stdio.h>
#include <unistd.h>

int main(void)
{
    puts("flushed");
    fflush(NULL);
    puts("only at a terminal");
    printf("never seen");
    _exit(23);
}
