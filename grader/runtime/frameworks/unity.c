/* For the course's own copy of Unity. Its count of failures is its verdict. */
#include "runtime/frameworks/steps.h"

#include <stdio.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
void __real_UnityDefaultTestRun(void (*test)(void), const char *name, int line);
int UnityEnd(void);

void __wrap_UnityDefaultTestRun(void (*test)(void), const char *name, int line)
{
    static unsigned number;
    if (only_lists()) {
        list_step(1, ++number, name);
        if (lists_for_main())
            __real_UnityDefaultTestRun(test, name, line);
        return;
    }
    int failures = UnityEnd();
    fflush(stdout);
    if (!__rpskit_begin_step(step_key(1, ++number)))
        return;
    __real_UnityDefaultTestRun(test, name, line);
    end_step(1, number, UnityEnd() == failures);
    fflush(stdout);
}
// NOLINTEND(bugprone-reserved-identifier)

/* A test file may leave these out. */
__attribute__((weak)) void setUp(void)
{
}

__attribute__((weak)) void tearDown(void)
{
}
