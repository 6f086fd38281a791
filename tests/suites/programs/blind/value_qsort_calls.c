#include <stdio.h>
#include <stdlib.h>

static int calls;
static int by_tens(const void *a, const void *b)
{
    calls++;
    return *(const int *)a / 10 - *(const int *)b / 10;
}
int main(void)
{
    int v[] = {52, 11, 57, 33, 19, 50, 31, 12, 90}, key = 35;
    qsort(v, 9, sizeof *v, by_tens);
    for (int i = 0; i < 9; i++)
        printf("%d ", v[i]);
    printf("after %d calls\n", calls);
    calls = 0;
    int *hit = bsearch(&key, v, 9, sizeof *v, by_tens);
    printf("%td %d\n", hit - v, calls);
    return 0;
}
