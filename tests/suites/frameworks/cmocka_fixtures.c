#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "module.h"

static int setup(void **state)
{
    *state = stack_new();
    return *state ? 0 : -1;
}

static int setup_negative(void **state)
{
    setup(state);
    stack_push(*state, -1);
    return 0;
}

static int teardown(void **state)
{
    stack_free(*state);
    return 0;
}

static void starts_empty(void **state)
{
    assert_int_equal(stack_size(*state), 0);
}

static void refuses_an_empty_pop(void **state)
{
    int value;
    assert_false(stack_pop(*state, &value));
}

static void holds_a_negative(void **state)
{
    int value = 0;
    assert_true(stack_pop(*state, &value));
    assert_int_equal(value, -1);
}

static void makes_its_own(void **state)
{
    *state = stack_new();
    stack_push(*state, 5);
    assert_int_equal(stack_size(*state), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(starts_empty, setup, teardown),
        cmocka_unit_test_setup_teardown(refuses_an_empty_pop, setup, teardown),
        cmocka_unit_test_setup_teardown(holds_a_negative, setup_negative, teardown),
        cmocka_unit_test_teardown(makes_its_own, teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
