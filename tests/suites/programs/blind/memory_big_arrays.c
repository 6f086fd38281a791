#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int table[2000][2000];
int main(int argc, char **argv)
{
    char stack[6 << 20];
    int vla[argc * 1000];
    char *extra = alloca(100), *heap = calloc(48, 1 << 20);
    memset(stack, 1, sizeof stack);
    table[1999][1999] = vla[999] = extra[99] = 2;
    printf("%d %d\n", stack[sizeof stack - 1] + table[1999][1999] + heap[40 << 20],
           argv[argc] == NULL);
    free(heap);
    return 0;
}
