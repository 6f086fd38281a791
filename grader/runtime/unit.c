/* Runs the one test that its argument names, from a test file that is written for Check or Unity.
 *
 * The file's own main sets the tests up. For Check, this stands in for the library's runner, which
 * would fork and write files. Unity is the course's own copy. */
#include "runtime/runtime.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GROUPS = 1000, MOST_FIXTURES = 8 };

/* The start of Check's TTest, and what there is to keep of a TCase. */
typedef struct {
    const char *name;
    void (*run)(int);
} check_test;

typedef struct {
    void (*setups[MOST_FIXTURES])(void), (*teardowns[MOST_FIXTURES])(void);
    int fixtures;
} group;

static const char *wanted;
static group groups[MOST_GROUPS];
static struct {
    const check_test *test;
    const group *within;
    int signal, exit_status, from, to;
} chosen;

// NOLINTBEGIN(bugprone-reserved-identifier): Check's names, and those that --wrap chooses
int __real_main(int count, char **arguments);
_Noreturn void __real_exit(int status);
void __real_UnityDefaultTestRun(void (*test)(void), const char *name, int line)
    __attribute__((weak));
int UnityEnd(void) __attribute__((weak));

static _Noreturn void finish(const char *verdict)
{
    rpskit_report("\n@test %s", verdict);
    __real_exit(EXIT_SUCCESS);
}

static void pass_by_signal(int number)
{
    if (number == chosen.signal)
        finish("passed");
}

int __wrap_main(int count, char **arguments)
{
    wanted = arguments[count - 1];
    __real_main(1, (char *[]){arguments[0], NULL});
    finish("absent");
}

_Noreturn void __wrap_exit(int status)
{
    if (chosen.exit_status != 0 && status == chosen.exit_status)
        finish("passed");
    rpskit_stop("exit", "");
}

void __wrap_UnityDefaultTestRun(void (*test)(void), const char *name, int line)
{
    if (strcmp(name, wanted) != 0)
        return;
    __real_UnityDefaultTestRun(test, name, line);
    finish(UnityEnd() == 0 ? "passed" : "failed");
}

void *tcase_create(const char *name)
{
    static int made;
    (void)name;
    return &groups[made++ % MOST_GROUPS];
}

void tcase_add_checked_fixture(group *within, void (*setup)(void), void (*teardown)(void))
{
    if (within->fixtures == MOST_FIXTURES)
        return;
    within->setups[within->fixtures] = setup;
    within->teardowns[within->fixtures++] = teardown;
}

void _tcase_add_test(const group *within, const check_test *test, int signal, int exit_status,
                     int from, int to)
{
    if (strcmp(test->name, wanted) == 0)
        chosen = (__typeof__(chosen)){test, within, signal, exit_status, from, to};
}

void srunner_run_all(void)
{
    if (!chosen.test)
        return;
    rpskit_on_abort = pass_by_signal;
    if (chosen.signal)
        sigaction(chosen.signal, &(struct sigaction){.sa_handler = pass_by_signal}, NULL);
    for (int round = chosen.from; round < chosen.to; round++) {
        for (int i = 0; i < chosen.within->fixtures; i++)
            if (chosen.within->setups[i])
                chosen.within->setups[i]();
        chosen.test->run(round);
        for (int i = chosen.within->fixtures; i-- > 0;)
            if (chosen.within->teardowns[i])
                chosen.within->teardowns[i]();
    }
    finish(chosen.signal || chosen.exit_status ? "failed 0 It should have ended the program."
                                               : "passed");
}

_Noreturn void _ck_assert_failed(const char *file, int line, const char *condition,
                                 const char *format, ...)
{
    char verdict[900];
    int start = snprintf(verdict, sizeof verdict, "failed %d ", line);
    va_list arguments;
    va_start(arguments, format);
    (void)file;
    if (format)
        vsnprintf(verdict + start, sizeof verdict - (size_t)start, format, arguments);
    else
        snprintf(verdict + start, sizeof verdict - (size_t)start, "%s", condition);
    va_end(arguments);
    for (char *end = verdict; (end = strchr(end, '\n'));)
        *end = '\r';
    finish(verdict);
}

/* The rest of Check's runner has nothing to do here. */
static void *nothing(void)
{
    return groups;
}

static int none(void)
{
    return 0;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define SAME_AS(name, other) extern __typeof__(other) name __attribute__((alias(#other)))
// NOLINTEND(bugprone-macro-parentheses)
SAME_AS(tcase_add_unchecked_fixture, tcase_add_checked_fixture);
SAME_AS(srunner_run, srunner_run_all);
SAME_AS(srunner_run_tagged, srunner_run_all);
SAME_AS(suite_create, nothing);
SAME_AS(srunner_create, nothing);
SAME_AS(suite_add_tcase, none);
SAME_AS(tcase_set_timeout, none);
SAME_AS(tcase_set_tags, none);
SAME_AS(_mark_point, none);
SAME_AS(srunner_add_suite, none);
SAME_AS(srunner_free, none);
SAME_AS(srunner_print, none);
SAME_AS(srunner_ntests_failed, none);
SAME_AS(srunner_ntests_run, none);
SAME_AS(srunner_set_fork_status, none);
SAME_AS(srunner_set_log, none);
SAME_AS(srunner_set_xml, none);
SAME_AS(srunner_set_tap, none);
SAME_AS(check_set_max_msg_size, none);

/* Unity's test file may leave these out. */
__attribute__((weak)) void setUp(void)
{
}

__attribute__((weak)) void tearDown(void)
{
}
// NOLINTEND(bugprone-reserved-identifier)
