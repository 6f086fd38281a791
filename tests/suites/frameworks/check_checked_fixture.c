#include <check.h>

#include "module.h"

static Stack *stack;

static void setup(void)
{
    stack = stack_new();
    ck_assert_ptr_nonnull(stack);
}

static void fill(void)
{
    stack_push(stack, 1);
    stack_push(stack, 2);
}

static void teardown(void)
{
    size_t left = stack_size(stack);
    stack_free(stack);
    ck_assert_uint_le(left, 2);
}

START_TEST(starts_filled)
{
    ck_assert_uint_eq(stack_size(stack), 2);
}
END_TEST

START_TEST(pops_the_last)
{
    int value = 0;
    ck_assert(stack_pop(stack, &value));
    ck_assert_int_eq(value, 2);
}
END_TEST

START_TEST(pops_past_the_end)
{
    int value;
    stack_pop(stack, &value);
    stack_pop(stack, &value);
    ck_assert_int_eq(stack_pop(stack, &value), 0);
}
END_TEST

START_TEST(teardown_does_the_checking)
{
    int value;
    stack_push(stack, -3);
    stack_pop(stack, &value);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("stack");
    TCase *core = tcase_create("filled");
    tcase_add_checked_fixture(core, setup, teardown);
    tcase_add_checked_fixture(core, fill, NULL);
    tcase_add_test(core, starts_filled);
    tcase_add_test(core, pops_the_last);
    tcase_add_test(core, pops_past_the_end);
    tcase_add_test(core, teardown_does_the_checking);
    suite_add_tcase(suite, core);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
