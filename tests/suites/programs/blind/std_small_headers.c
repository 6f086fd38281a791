#include <assert.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>

struct cell {
    char tag;
    alignas(32) int value;
};
static_assert(CHAR_BIT == 8, "bytes");
static noreturn void leave(bool ok)
{
    exit(ok ? 0 : 1);
}
int main(void)
{
    struct cell c = {'a', INT_MAX};
    assert(printf("assert evaluates its argument\n") > 0);
    printf("%zu %zu %ld\n", offsetof(struct cell, value), alignof(max_align_t), __STDC_VERSION__);
    leave((uintptr_t)&c % 32 == 0 and not(c.value bitand INT_MIN));
}
