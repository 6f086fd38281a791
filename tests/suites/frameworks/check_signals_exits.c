#include <check.h>
#include <signal.h>

#include "module.h"

START_TEST(zero_aborts)
{
    require_positive(0);
}
END_TEST

START_TEST(negatives_abort)
{
    require_positive(-_i);
}
END_TEST

START_TEST(zero_divisor_exits)
{
    divide_or_exit(1, 0);
}
END_TEST

START_TEST(every_zero_divisor_exits)
{
    divide_or_exit(_i, 0);
}
END_TEST

START_TEST(raises_its_own_fault)
{
    ck_assert_int_eq(gcd(0, 0), 0);
    raise(SIGUSR1);
}
END_TEST

START_TEST(positive_returns)
{
    ck_assert_int_eq(require_positive(4), 4);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("endings");
    TCase *core = tcase_create("core");
    tcase_add_test_raise_signal(core, zero_aborts, SIGABRT);
    tcase_add_loop_test_raise_signal(core, negatives_abort, SIGABRT, 1, 3);
    tcase_add_exit_test(core, zero_divisor_exits, 2);
    tcase_add_loop_exit_test(core, every_zero_divisor_exits, 2, 0, 3);
    tcase_add_test_raise_signal(core, raises_its_own_fault, SIGUSR1);
    tcase_add_test(core, positive_returns);
    suite_add_tcase(suite, core);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
