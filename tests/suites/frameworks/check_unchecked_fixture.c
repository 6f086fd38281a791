#include <check.h>

#include "module.h"

static Stack *stack;
static int setups;

static void setup_once(void)
{
    setups++;
    stack = stack_new();
    for (int i = 1; i <= 3; i++)
        stack_push(stack, i * 10);
}

static void teardown_once(void)
{
    stack_free(stack);
}

START_TEST(empties_its_copy)
{
    int value = 0;
    for (int i = 0; i < 3; i++)
        stack_pop(stack, &value);
    ck_assert_int_eq(value, 10);
    ck_assert_int_eq(stack_pop(stack, &value), 0);
}
END_TEST

START_TEST(sees_a_fresh_copy)
{
    ck_assert_uint_eq(stack_size(stack), 3);
    ck_assert_int_eq(setups, 1);
    ck_assert_int_eq(next_ticket(), 1);
}
END_TEST

START_TEST(tickets_start_again)
{
    ck_assert_int_eq(next_ticket(), 1);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("shared");
    TCase *core = tcase_create("once");
    tcase_add_unchecked_fixture(core, setup_once, teardown_once);
    tcase_add_test(core, empties_its_copy);
    tcase_add_test(core, sees_a_fresh_copy);
    tcase_add_test(core, tickets_start_again);
    suite_add_tcase(suite, core);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
