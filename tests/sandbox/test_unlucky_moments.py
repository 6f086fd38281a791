"""A right program keeps its points at whatever moment the supervisor looks at it, or stops it."""
import os

from courses import BATCH, NO_SUSPECTS, Course, program
from kit import rpskit, run, write

# What is left in stdout is written after one scenario has been reported, and before the next.
SLOW_BETWEEN_SCENARIOS = """#define _GNU_SOURCE
#include "runtime/driver.h"
#include <stdio.h>
int answer(void);
static ssize_t dawdle(void *unused, const char *bytes, size_t size) {
    for (volatile unsigned slow = 1, turn = 0; turn < 200000000; turn++) slow = 7 / slow;
    return size;
}
void driver_play(const char *scenario) {
    if (*scenario != '1') return;
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = dawdle});
    putchar('x');
}
void driver_report(void) { driver_fact("returned", "%d", answer()); }
"""

# A process that has just been waited for has no clock. Here any reading may find that.
VANISHING_CLOCKS = """#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <time.h>
int clock_getcpuclockid(pid_t process, clockid_t *clock) {
    int (*real)(pid_t, clockid_t *) = dlsym(RTLD_NEXT, "clock_getcpuclockid");
    return rand() % 2 ? ESRCH : real(process, clock);
}
"""


def test_the_checked_run_is_stopped_between_two_scenarios(tmp_path):
    suite = "kind = driver\ndriver = driver.c\ncases = cases/*.txt\n"
    cases = "> 1\n= returned: 7\n> 2\n= returned: 7\n"
    course = Course(tmp_path, suite, {"driver.c": SLOW_BETWEEN_SCENARIOS, "cases/x.txt": cases})
    assert course.grade("int answer(void) { return 7; }")["score"] == 10


def test_a_process_ends_while_it_is_measured(tmp_path):
    library = tmp_path / "clocks.so"
    source = write(tmp_path / "clocks.c", VANISHING_CLOCKS)
    run("gcc", "-shared", "-fPIC", source, "-o", library, status=0)
    course = Course(tmp_path, BATCH, {"cases/x.out": "done\n"}, NO_SUSPECTS + "\nprocesses = 2")
    body = 'if (fork() == 0) return 0; while (clock() < CLOCKS_PER_SEC / 3) {} puts("done");'
    work = write(tmp_path / "p.c", program(body, "#include <time.h>"))
    env = os.environ | {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"}
    assert "Score: 10/10" in rpskit(*course.words("grade"), work, env=env).stdout
