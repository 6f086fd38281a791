#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    volatile size_t huge = SIZE_MAX / 2;
    void *a = malloc(huge);
    printf("%d %d\n", a == NULL, errno);
    errno = 0;
    void *b = calloc(huge, 8);
    printf("%d %d\n", b == NULL, errno);
    char *kept = malloc(4), *more = realloc(kept, huge);
    printf("%d\n", more == NULL);
    void *c = NULL;
    printf("%d\n", posix_memalign(&c, 3, 16));
    free(a);
    free(b);
    free(c);
    free(more ? more : kept);
    return 0;
}
