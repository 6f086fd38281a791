#include <check.h>
#include <stdlib.h>

#include "module.h"

START_TEST(small_numbers)
{
    ck_assert_int_eq(gcd(4, 6), 2);
}
END_TEST

START_TEST(edge_numbers)
{
    ck_assert_int_eq(gcd(0, 0), 0);
}
END_TEST

START_TEST(ratio)
{
    ck_assert_double_eq_tol(divide_or_exit(-7, 2), -3.0, 1e-9);
}
END_TEST

START_TEST(accented_text)
{
    char *text = reversed("caf\xc3\xa9");
    ck_assert_mem_eq(text,
                     "\xa9\xc3"
                     "fac",
                     6);
    free(text);
}
END_TEST

static Suite *numbers(void)
{
    Suite *suite = suite_create("numbers: <a & b>");
    TCase *core = tcase_create("core"), *limits = tcase_create("edge cases");
    tcase_add_test(core, small_numbers);
    tcase_add_test(limits, edge_numbers);
    tcase_add_test(limits, ratio);
    tcase_set_timeout(limits, 10);
    tcase_set_tags(limits, "edge slow");
    suite_add_tcase(suite, core);
    suite_add_tcase(suite, limits);
    return suite;
}

static Suite *texts(void)
{
    Suite *suite = suite_create("texts");
    TCase *core = tcase_create("core");
    tcase_add_test(core, accented_text);
    suite_add_tcase(suite, core);
    return suite;
}

int main(void)
{
    SRunner *runner = srunner_create(numbers());
    srunner_add_suite(runner, texts());
    srunner_add_suite(runner, suite_create("empty"));
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed;
}
