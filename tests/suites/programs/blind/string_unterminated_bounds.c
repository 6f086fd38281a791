#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void)
{
    char *raw = malloc(4), other[4] = {'w', 'x', 'a', 'z'}, out[10] = "";
    memcpy(raw, "wxyz", 4);
    char *copy = strndup(raw, 4);
    strncat(out, raw, 4);
    printf("%zu %s %s %d\n", strnlen(raw, 4), copy, out, strncmp(raw, other, 4));
    printf("%td %td\n", (char *)memchr(raw, 'y', 100) - raw, (char *)memmem(raw, 4, "yz", 2) - raw);
    memmove(raw + 1, raw, 3);
    memcpy(out, raw + 4, 0);
    printf("%.4s\n", raw);
    free(copy);
    free(raw);
    return 0;
}
