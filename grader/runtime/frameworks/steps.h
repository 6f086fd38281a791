/* What the links to the test frameworks share.
 *
 * The real framework runs the tests, all in one run and in its own order. The linker passes a few
 * of its calls through here, so that the grader knows where each test begins, can have it passed
 * over, and is told the framework's own verdict on it. A first run only lists the tests. */
#ifndef RUNTIME_FRAMEWORKS_STEPS_H
#define RUNTIME_FRAMEWORKS_STEPS_H

#include "runtime/runtime.h"

/* Groups and their tests count from 1. Test 0 is the group's own fixtures. */
static inline int64_t step_key(unsigned group, unsigned test)
{
    return (int64_t)group << 32 | test;
}

static inline bool only_lists(void)
{
    return __rpskit_options()->lists_tests;
}

/* A main may use what its tests and fixtures made, and so not get through without them. */
static inline bool lists_for_main(void)
{
    return __rpskit_options()->lists_for_main;
}

static inline void list_step(unsigned group, unsigned test, const char *name)
{
    __rpskit_tell(EVENT_LISTED, step_key(group, test), 0, name);
}

static inline void end_step(unsigned group, unsigned test, bool passed)
{
    __rpskit_tell(EVENT_DONE, 0, 0, "");
    __rpskit_tell(EVENT_VERDICT, step_key(group, test), passed ? VERDICT_PASSED : 0, "");
    __rpskit_set_step(0);
}

#endif
