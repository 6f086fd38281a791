/* Each test is a case. */
#include "digits.h"

#include <check.h>

START_TEST(zero)
{
    ck_assert_int_eq(digit_sum(0), 0);
}
END_TEST

START_TEST(one_digit)
{
    ck_assert_int_eq(digit_sum(7), 7);
}
END_TEST

START_TEST(several_digits)
{
    ck_assert_int_eq(digit_sum(1205), 8);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("digit_sum");
    tcase_add_test(tests, zero);
    tcase_add_test(tests, one_digit);
    tcase_add_test(tests, several_digits);
    Suite *suite = suite_create("digits");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed > 0;
}
