#include <check.h>
#include <stdio.h>
#include <stdlib.h>

#include "module.h"

START_TEST(writes_the_file)
{
    char *text = reversed("drawer");
    FILE *file = fopen("handover.txt", "w");
    ck_assert_ptr_nonnull(file);
    fprintf(file, "%s\n", text);
    fclose(file);
    free(text);
}
END_TEST

START_TEST(appends_to_the_file)
{
    int value = gcd(0, 0);
    FILE *file = fopen("handover.txt", "a");
    ck_assert_ptr_nonnull(file);
    fprintf(file, "%d\n", value);
    fclose(file);
}
END_TEST

START_TEST(reads_the_file)
{
    char word[20] = "";
    int value = -1;
    FILE *file = fopen("handover.txt", "r");
    ck_assert_ptr_nonnull(file);
    int got = fscanf(file, "%19s %d", word, &value);
    fclose(file);
    ck_assert_int_eq(got, 2);
    ck_assert_str_eq(word, "reward");
    ck_assert_int_eq(value, 0);
}
END_TEST

START_TEST(removes_the_file)
{
    ck_assert_int_eq(remove("handover.txt"), 0);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("files");
    TCase *writing = tcase_create("writing"), *reading = tcase_create("reading");
    tcase_add_test(writing, writes_the_file);
    tcase_add_test(writing, appends_to_the_file);
    tcase_add_test(reading, reads_the_file);
    tcase_add_test(reading, removes_the_file);
    suite_add_tcase(suite, writing);
    suite_add_tcase(suite, reading);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
