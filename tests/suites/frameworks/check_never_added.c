#include <check.h>

#include "module.h"

START_TEST(sum)
{
    ck_assert_int_eq(gcd(3, 9) + gcd(2, 4), 5);
}
END_TEST

START_TEST(sum_of_zeros)
{
    mark_point();
    if (gcd(0, 0) + gcd(-1, 0) != 1)
        ck_abort_msg("two lines:\nwrong \"sum\"");
}
END_TEST

START_TEST(forgotten)
{
    ck_assert_int_eq(gcd(-8, 0), 8);
}
END_TEST

START_TEST(in_a_forgotten_tcase)
{
    ck_assert_int_eq(gcd(5, 10), 5);
}
END_TEST

/* START_TEST(commented_out) { ck_abort(); } END_TEST */

#if 0
START_TEST(switched_off) { ck_abort(); } END_TEST
#endif

int main(int argc, char **argv)
{
    Suite *suite = suite_create("partial");
    TCase *core = tcase_create("core");
    tcase_add_test(core, sum_of_zeros);
    tcase_add_test(core, sum);
    // tcase_add_test(core, forgotten);
    suite_add_tcase(suite, core);
    if (argc > 5) {
        TCase *extra = tcase_create(argv[5]);
        tcase_add_test(extra, in_a_forgotten_tcase);
        suite_add_tcase(suite, extra);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
