#include <check.h>
#include <stdio.h>

#include "module.h"

static int round_number;

static int square(int n)
{
    return n * n;
}

START_TEST(first_round_sum)
{
    ck_assert_int_eq(round_number, 1);
    ck_assert_int_eq(sum_from(square, 4), 14);
}
END_TEST

START_TEST(second_round_gcd)
{
    ck_assert_int_eq(round_number, 2);
    ck_assert_int_eq(gcd(21, 14), 7);
}
END_TEST

static int run(const char *name, const TTest *test)
{
    Suite *suite = suite_create(name);
    TCase *core = tcase_create(name);
    tcase_add_test(core, test);
    suite_add_tcase(suite, core);
    SRunner *runner = srunner_create(suite);
    round_number++;
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    printf("%s: %d run\n", name, srunner_ntests_run(runner));
    srunner_free(runner);
    return failed;
}

int main(void)
{
    int failed = run("first", first_round_sum);
    failed += run("second", second_round_gcd);
    return failed != 0;
}
