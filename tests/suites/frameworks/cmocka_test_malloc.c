#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "module.h"

static int setup(void **state)
{
    *state = test_calloc(3, sizeof(int));
    return 0;
}

static int teardown(void **state)
{
    test_free(*state);
    return 0;
}

static void fills_a_block(void **state)
{
    int *got = *state, want[] = {0, 1, 2};
    for (int i = 0; i < 3; i++)
        got[i] = gcd(i, 0);
    assert_memory_equal(got, want, sizeof want);
}

static void grows_a_block(void **state)
{
    int *got = test_malloc(sizeof *got);
    got[0] = gcd(9, 6);
    got = test_realloc(got, 2 * sizeof *got);
    got[1] = gcd(8, 4);
    assert_int_equal(got[0] + got[1], 7);
    test_free(got);
}

static void holds_a_block_while_asserting(void **state)
{
    int *got = test_malloc(sizeof *got);
    *got = gcd(-3, 0);
    assert_int_equal(*got, 3);
    test_free(got);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(fills_a_block, setup, teardown),
        cmocka_unit_test(grows_a_block),
        cmocka_unit_test(holds_a_block_while_asserting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
