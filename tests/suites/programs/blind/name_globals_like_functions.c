#include <stdio.h>

int index, time = 3, read, write = 4, link, y0 = 1, y1 = 2, signal, clock;
double gamma = 0.5;
char pipe[8] = "brass";
int main(void)
{
    for (index = 0; index < time; index++)
        link += write;
    read = y0 + y1;
    printf("%d %d %d %d %.1f %s\n", index, link, read, signal + clock, gamma, pipe);
    return 0;
}
