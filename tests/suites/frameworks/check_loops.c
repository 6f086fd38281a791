#include <check.h>
#include <stdlib.h>

#include "module.h"

static const int rows[][3] = {{8, 12, 4}, {0, 0, 0}, {-5, 0, 5}, {17, 17, 17}};
static const char *words[][2] = {{"ab", "ba"}, {"", ""}, {"abcdef", "fedcba"}, {"x", "x"}};

START_TEST(gcd_rows)
{
    ck_assert_int_eq(gcd(rows[_i][0], rows[_i][1]), rows[_i][2]);
}
END_TEST

START_TEST(reversed_rows)
{
    char *text = reversed(words[_i][0]);
    ck_assert_str_eq(text, words[_i][1]);
    free(text);
}
END_TEST

START_TEST(divides_from_five)
{
    ck_assert_int_ge(_i, 5);
    ck_assert_int_eq(divide_or_exit(_i * 3, _i), 3);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("loops");
    TCase *core = tcase_create("rows");
    tcase_add_loop_test(core, gcd_rows, 0, sizeof rows / sizeof *rows);
    tcase_add_loop_test(core, reversed_rows, 0, 4);
    tcase_add_loop_test(core, divides_from_five, 5, 8);
    suite_add_tcase(suite, core);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
