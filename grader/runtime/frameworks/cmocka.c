/* For cmocka. It returns only how many tests of a group failed, so it is given them one at a time.
 * The group's own fixtures still run once. */
#include "runtime/frameworks/steps.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
__typeof__(_cmocka_run_group_tests) __real__cmocka_run_group_tests;

static unsigned group, number;
static const struct CMUnitTest *current;
static CMFixtureFunction group_fixture;
static void *group_state;

/* cmocka would catch a crash, but could not say where it was. */
static void let_it_crash(void)
{
    const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        signal(crashes[i], SIG_DFL);
}

static int run_group_fixture(void **state)
{
    let_it_crash();
    *state = group_state;
    int result = group_fixture ? group_fixture(state) : 0;
    group_state = *state;
    return result;
}

/* With no fixture, this only hands the group's state to the test. */
static int run(const char *name, const struct CMUnitTest *test, CMFixtureFunction fixture)
{
    group_fixture = fixture;
    int failures =
        __real__cmocka_run_group_tests(name, test, test != NULL, run_group_fixture, NULL);
    fflush(stdout);
    return failures;
}

static void list_test(void **state)
{
    (void)state;
    list_step(group, number, current->name);
}

static int call_setup(void **state)
{
    let_it_crash();
    return current->setup_func(state);
}

static void call_test(void **state)
{
    let_it_crash();
    current->test_func(state);
}

static int call_teardown(void **state)
{
    let_it_crash();
    return current->teardown_func(state);
}

static int run_each(const char *name, const struct CMUnitTest *tests, size_t count)
{
    int failures = 0;
    for (number = 1; number <= count; number++) {
        struct CMUnitTest test = *(current = &tests[number - 1]);
        if (only_lists() && test.test_func)
            run(name, &(struct CMUnitTest){test.name, list_test, NULL, NULL, NULL}, NULL);
        if (only_lists() || !test.test_func || !__rpskit_begin_step(step_key(group, number)))
            continue;
        test.setup_func = test.setup_func ? call_setup : NULL;
        test.test_func = call_test;
        test.teardown_func = test.teardown_func ? call_teardown : NULL;
        int failed = run(name, &test, NULL);
        end_step(group, number, failed == 0);
        failures += failed;
    }
    return failures;
}

int __wrap__cmocka_run_group_tests(const char *name, const struct CMUnitTest *tests, size_t count,
                                   CMFixtureFunction setup, CMFixtureFunction teardown)
{
    group++;
    group_state = NULL;
    if (only_lists()) {
        list_step(group, 0, "");
        run_each(name, tests, count);
        return lists_for_main()
                   ? __real__cmocka_run_group_tests(name, tests, count, setup, teardown)
                   : 0;
    }
    if (!__rpskit_begin_step(step_key(group, 0)))
        return 0;
    int failures = run(name, NULL, setup);
    end_step(group, 0, failures == 0);
    failures = failures ? failures : run_each(name, tests, count);
    run(name, NULL, teardown);
    return failures;
}
// NOLINTEND(bugprone-reserved-identifier)
