#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "module.h"

static int source(int index)
{
    check_expected(index);
    return mock_type(int);
}

static int counted(int index)
{
    function_called();
    return index;
}

static void asks_in_order(void **state)
{
    expect_value(source, index, 0);
    will_return(source, 10);
    expect_value(source, index, 1);
    will_return(source, 32);
    assert_int_equal(sum_from(source, 2), 42);
}

static void asks_four_times(void **state)
{
    expect_any_count(source, index, 4);
    will_return_count(source, 5, 4);
    assert_int_equal(sum_from(source, 4), 20);
}

static void asks_nothing(void **state)
{
    assert_int_equal(sum_from(source, 0), 0);
}

static void only_counts_calls(void **state)
{
    expect_function_calls(counted, 5);
    sum_from(counted, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(asks_in_order),
        cmocka_unit_test(asks_four_times),
        cmocka_unit_test(asks_nothing),
        cmocka_unit_test(only_counts_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
