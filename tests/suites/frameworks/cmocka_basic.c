#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "module.h"

static void gcd_of_positives(void **state)
{
    assert_int_equal(gcd(12, 18), 6);
    assert_in_range(gcd(7, 5), 1, 1);
}

static void gcd_of_zeros(void **state)
{
    assert_false(gcd(0, 0));
}

static void gcd_of_negatives(void **state)
{
    if (gcd(-4, 0) != 4)
        fail_msg("gcd(-4, 0) gave %d", gcd(-4, 0));
}

static void reverses_a_word(void **state)
{
    char *text = reversed("lap");
    assert_string_equal(text, "pal");
    free(text);
}

void never_listed(void **state)
{
    assert_int_equal(gcd(2, 2), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gcd_of_positives),
        cmocka_unit_test(gcd_of_zeros),
        cmocka_unit_test(gcd_of_negatives),
        cmocka_unit_test(reverses_a_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
