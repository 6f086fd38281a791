#include <check.h>
#include <stdio.h>
#include <unistd.h>

#include "module.h"

static void print_first(int count)
{
    Stack *stack = stack_new();
    for (int i = 1; i <= count; i++)
        stack_push(stack, i);
    stack_print(stack);
    fflush(stdout);
    stack_free(stack);
}

START_TEST(through_a_pipe)
{
    int ends[2], saved = dup(1);
    char text[40] = "";
    ck_assert_int_eq(pipe(ends), 0);
    fflush(stdout);
    dup2(ends[1], 1);
    close(ends[1]);
    print_first(2);
    dup2(saved, 1);
    close(saved);
    ssize_t got = read(ends[0], text, sizeof text - 1);
    close(ends[0]);
    ck_assert_int_gt(got, 0);
    ck_assert_str_eq(text, "[1, 2]\n");
}
END_TEST

START_TEST(through_a_reopened_stdout)
{
    char text[40] = "";
    ck_assert_ptr_nonnull(freopen("printed.txt", "w", stdout));
    print_first(0);
    FILE *file = fopen("printed.txt", "r");
    fgets(text, sizeof text, file);
    fclose(file);
    remove("printed.txt");
    ck_assert_str_eq(text, "[]\n");
}
END_TEST

START_TEST(through_a_temporary_file)
{
    char text[40] = "";
    FILE *file = tmpfile();
    fflush(stdout);
    dup2(fileno(file), 1);
    print_first(1);
    rewind(file);
    fgets(text, sizeof text, file);
    fclose(file);
    ck_assert_str_eq(text, "[1]\n");
}
END_TEST

START_TEST(left_uncaptured)
{
    print_first(3);
    fputs("no newline on stderr", stderr);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("output");
    TCase *core = tcase_create("capture");
    tcase_add_test(core, through_a_pipe);
    tcase_add_test(core, through_a_reopened_stdout);
    tcase_add_test(core, through_a_temporary_file);
    tcase_add_test(core, left_uncaptured);
    suite_add_tcase(suite, core);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
