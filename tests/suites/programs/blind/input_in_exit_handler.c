#include <stdio.h>
#include <stdlib.h>

static void drain(void)
{
    char line[40];
    while (fgets(line, sizeof line, stdin))
        printf("late %s", line);
}
__attribute__((constructor)) static void early(void)
{
    char line[40];
    if (fgets(line, sizeof line, stdin))
        printf("early %s", line);
}
int main(void)
{
    atexit(drain);
    puts("main");
    return 0;
}
