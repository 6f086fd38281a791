/* The handout leaves this file out. */
#include "stack.h"

#include <check.h>
#include <stdlib.h>

enum { MANY = 5000 };

START_TEST(many_values)
{
    struct stack stack;
    int value = 0;
    stack_init(&stack);
    for (int i = 0; i < MANY; i++)
        ck_assert(stack_push(&stack, i));
    for (int i = MANY - 1; i >= 0; i--) {
        ck_assert(stack_pop(&stack, &value));
        ck_assert_int_eq(value, i);
    }
    stack_free(&stack);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("stack");
    tcase_add_test(tests, many_values);

    Suite *suite = suite_create("stack");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
