/* Each test frees its stack, so a leak is the module's. */
#include "stack.h"

#include <check.h>
#include <stdlib.h>

START_TEST(empty_after_last_pop)
{
    struct stack stack;
    int value = 0;
    stack_init(&stack);
    ck_assert(stack_push(&stack, 4));
    ck_assert(stack_pop(&stack, &value));
    ck_assert_int_eq(value, 4);
    ck_assert(!stack_pop(&stack, &value));
    stack_free(&stack);
}
END_TEST

START_TEST(last_in_first_out)
{
    struct stack stack;
    int value = 0;
    stack_init(&stack);
    ck_assert(stack_push(&stack, 4));
    ck_assert(stack_push(&stack, 9));
    ck_assert(stack_pop(&stack, &value));
    ck_assert_int_eq(value, 9);
    ck_assert(stack_pop(&stack, &value));
    ck_assert_int_eq(value, 4);
    stack_free(&stack);
}
END_TEST

START_TEST(usable_after_empty_pop)
{
    struct stack stack;
    int value = 0;
    stack_init(&stack);
    ck_assert(!stack_pop(&stack, &value));
    ck_assert(stack_push(&stack, -1));
    ck_assert(stack_pop(&stack, &value));
    ck_assert_int_eq(value, -1);
    stack_free(&stack);
}
END_TEST

START_TEST(freed_with_values_left)
{
    struct stack stack;
    int value = 0;
    stack_init(&stack);
    ck_assert(stack_push(&stack, 1));
    ck_assert(stack_push(&stack, 2));
    ck_assert(stack_push(&stack, 3));
    ck_assert(stack_pop(&stack, &value));
    ck_assert_int_eq(value, 3);
    stack_free(&stack);
}
END_TEST

START_TEST(two_stacks_share_nothing)
{
    struct stack stack;
    int value = 0;
    stack_init(&stack);
    ck_assert(stack_push(&stack, 1));

    struct stack other;
    stack_init(&other);
    ck_assert(stack_push(&other, 2));
    ck_assert(stack_pop(&stack, &value));
    ck_assert_int_eq(value, 1);
    ck_assert(stack_pop(&other, &value));
    ck_assert_int_eq(value, 2);
    stack_free(&other);
    stack_free(&stack);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("stack");
    tcase_add_test(tests, empty_after_last_pop);
    tcase_add_test(tests, last_in_first_out);
    tcase_add_test(tests, usable_after_empty_pop);
    tcase_add_test(tests, freed_with_values_left);
    tcase_add_test(tests, two_stacks_share_nothing);

    Suite *suite = suite_create("stack");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
