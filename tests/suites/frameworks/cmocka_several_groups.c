#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "module.h"

#define DIVIDES(name, a, b, want)                                                                  \
    static void divides_##name(void **state)                                                       \
    {                                                                                              \
        assert_int_equal(divide_or_exit(a, b), want);                                              \
    }

DIVIDES(evenly, 8, 2, 4)
DIVIDES(toward_zero, -7, 2, -3)

static int prepared;

static int prepare(void **state)
{
    prepared++;
    return 0;
}

static void reverses_nothing(void **state)
{
    char *text = reversed("");
    assert_string_equal(text, "");
    free(text);
}

static void was_prepared_once(void **state)
{
    assert_int_equal(prepared, 1);
    assert_int_equal(require_positive(1), 1);
}

static void runs_last(void **state)
{
    assert_int_equal(gcd(14, 21), 7);
}

int main(void)
{
    const struct CMUnitTest numbers[] = {cmocka_unit_test(divides_evenly),
                                         cmocka_unit_test(divides_toward_zero)};
    const struct CMUnitTest texts[] = {cmocka_unit_test(reverses_nothing),
                                       cmocka_unit_test(was_prepared_once)};
    const struct CMUnitTest closing[] = {cmocka_unit_test(runs_last)};
    int failed = cmocka_run_group_tests(numbers, NULL, NULL);
    failed += cmocka_run_group_tests_name("texts & more", texts, prepare, NULL);
    return failed + cmocka_run_group_tests(closing, NULL, NULL);
}
