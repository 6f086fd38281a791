#include <check.h>
#include <stdlib.h>

#include "module.h"

START_TEST(gcd_of_positives)
{
    ck_assert_int_eq(gcd(12, 18), 6);
    ck_assert(gcd(7, 5) == 1);
}
END_TEST

START_TEST(gcd_of_negatives)
{
    ck_assert_msg(gcd(-4, 0) == 4, "gcd(-4, 0) gave %d", gcd(-4, 0));
}
END_TEST

START_TEST(reverses_a_word)
{
    char *text = reversed("stressed");
    ck_assert_ptr_nonnull(text);
    ck_assert_str_eq(text, "desserts");
    free(text);
}
END_TEST

START_TEST(reverses_nothing)
{
    char *text = reversed("");
    fail_unless(text[0] == 0, "not empty");
    free(text);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("basic");
    TCase *core = tcase_create("core");
    tcase_add_test(core, gcd_of_positives);
    tcase_add_test(core, gcd_of_negatives);
    tcase_add_test(core, reverses_a_word);
    tcase_add_test(core, reverses_nothing);
    suite_add_tcase(suite, core);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
