#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "module.h"

static int group_setup(void **state)
{
    *state = stack_new();
    stack_push(*state, 100);
    return 0;
}

static int group_teardown(void **state)
{
    stack_free(*state);
    return 0;
}

static void sees_the_group_value(void **state)
{
    assert_int_equal(stack_size(*state), 1);
}

static void adds_a_ticket(void **state)
{
    stack_push(*state, next_ticket());
    assert_int_equal(stack_size(*state), 2);
}

static void finds_the_ticket(void **state)
{
    int value = 0;
    assert_true(stack_pop(*state, &value));
    assert_int_equal(value, 1);
    assert_int_equal(next_ticket(), 2);
}

static void drains_the_stack(void **state)
{
    int value = 0;
    stack_pop(*state, &value);
    assert_int_equal(value, 100);
    assert_false(stack_pop(*state, &value));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sees_the_group_value),
        cmocka_unit_test(adds_a_ticket),
        cmocka_unit_test(finds_the_ticket),
        cmocka_unit_test(drains_the_stack),
    };
    return cmocka_run_group_tests(tests, group_setup, group_teardown);
}
