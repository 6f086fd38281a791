#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    void *none = malloc(0), *page = aligned_alloc(4096, 8192), *old = memalign(64, 10);
    int *row = reallocarray(NULL, 3, sizeof *row);
    printf("%d %d %d\n", none != NULL, (int)((uintptr_t)page % 4096), (int)((uintptr_t)old % 64));
    printf("%d\n", malloc_usable_size(row) >= 12);
    row = realloc(row, 0);
    printf("%d\n", row == NULL);
    free(none);
    free(page);
    free(old);
    free(row);
    return 0;
}
