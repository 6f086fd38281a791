#include <check.h>

#include "module.h"

#define GCD_TEST(name, a, b, want)                                                                 \
    START_TEST(gcd_##name)                                                                         \
    {                                                                                              \
        ck_assert_int_eq(gcd(a, b), want);                                                         \
    }                                                                                              \
    END_TEST
#define ADD(name) tcase_add_test(table, gcd_##name)

GCD_TEST(coprime, 9, 28, 1)
GCD_TEST(equal, 6, 6, 6)
GCD_TEST(zeros, 0, 0, 0)
GCD_TEST(negative, -9, -6, 3)

int main(void)
{
    Suite *suite = suite_create("made by macros");
    TCase *table = tcase_create("table");
    ADD(coprime);
    ADD(equal);
    ADD(zeros);
    ADD(negative);
    suite_add_tcase(suite, table);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
