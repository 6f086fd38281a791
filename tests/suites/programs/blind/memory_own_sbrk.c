#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(void)
{
    char *start = sbrk(8192);
    if (start == (void *)-1) {
        puts("no memory");
        return 1;
    }
    long grown = (char *)sbrk(0) - start;
    strcpy(start + 8000, "at the break");
    char copy[20];
    strcpy(copy, start + 8000);
    sbrk(-8192);
    printf("%ld %s\n", grown, copy);
    return 0;
}
