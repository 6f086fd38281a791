#include <check.h>

#include "module.h"

static Stack *stack;

START_TEST(takes_the_first_ticket)
{
    stack_push(stack, next_ticket());
    ck_assert_uint_eq(stack_size(stack), 1);
}
END_TEST

START_TEST(takes_the_second_ticket)
{
    int ticket = next_ticket();
    stack_push(stack, ticket);
    ck_assert_int_eq(ticket, 2);
}
END_TEST

START_TEST(finds_both_tickets)
{
    int value = 0;
    ck_assert_uint_eq(stack_size(stack), 2);
    stack_pop(stack, &value);
    stack_pop(stack, &value);
    ck_assert_int_eq(value, 1);
}
END_TEST

START_TEST(finds_it_empty)
{
    int value;
    ck_assert_int_eq(stack_pop(stack, &value), 0);
}
END_TEST

START_TEST(needs_no_state)
{
    ck_assert_int_eq(gcd(10, 4), 2);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("one process");
    TCase *core = tcase_create("in order");
    tcase_add_test(core, takes_the_first_ticket);
    tcase_add_test(core, takes_the_second_ticket);
    tcase_add_test(core, finds_both_tickets);
    tcase_add_test(core, finds_it_empty);
    tcase_add_test(core, needs_no_state);
    suite_add_tcase(suite, core);
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    stack = stack_new();
    srunner_run_all(runner, CK_NORMAL);
    stack_free(stack);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
