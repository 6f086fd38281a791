#include <stdio.h>
#include <stdlib.h>

int used;
int sysconf(const char *key)
{
    used++;
    return key[0];
}
void sigaction(const char *what)
{
    used++;
    puts(what);
}
int fcntl(int a, int b)
{
    used++;
    return a + b;
}
int main(void)
{
    char *p = malloc(100000);
    printf("%d used before\n", used);
    sigaction("stop");
    printf("%d %d\n", sysconf("A"), fcntl(1, 2));
    free(p);
    return used;
}
