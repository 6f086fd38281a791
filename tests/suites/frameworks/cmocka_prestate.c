#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "module.h"

struct row {
    int a, b, want;
};

static void check_row(void **state)
{
    const struct row *row = *state;
    assert_int_equal(gcd(row->a, row->b), row->want);
}

static int reverse_setup(void **state)
{
    *state = reversed(*state);
    return 0;
}

static int free_teardown(void **state)
{
    free(*state);
    return 0;
}

static void was_reversed(void **state)
{
    assert_string_equal(*state, "reward");
}

#define ROW(a, b, want)                                                                            \
    {                                                                                              \
        "gcd(" #a ", " #b ")", check_row, NULL, NULL, &(struct row)                                \
        {                                                                                          \
            a, b, want                                                                             \
        }                                                                                          \
    }

int main(void)
{
    struct row plain = {15, 25, 5};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(check_row, &plain),
        ROW(0, 0, 0),
        ROW(-6, 0, 6),
        cmocka_unit_test_prestate_setup_teardown(was_reversed, reverse_setup, free_teardown,
                                                 "drawer"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
