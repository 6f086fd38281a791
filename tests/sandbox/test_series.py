"""A program is started once for many cases, and none of them can tell."""

import pytest

from courses import BATCH, CONSOLE, LEAKS, Course, program
from kit import failure, failures

ABOVE = "#include <termios.h>\n#include <signal.h>\n#include <sched.h>\nint runs;\n"
ECHO = 'int n; scanf("%d", &n); printf("%d\\n", n + runs++);'


def course(root, kind):
    cases = {}
    for n in range(8):
        cases |= (
            {f"cases/{n}.txt": f"{{{{{n}}}}}\n{n}\n"}
            if kind == CONSOLE
            else {f"cases/{n}.in": f"{n}\nunread\n", f"cases/{n}.out": f"{n}\n"}
        )
    return Course(root, kind, cases, checks=LEAKS)


@pytest.mark.parametrize("kind", [BATCH, CONSOLE], ids=["batch", "console"])
@pytest.mark.parametrize(
    "body",
    [
        "runs += fcntl(0, F_GETFL) & O_NONBLOCK;" + ECHO + "fcntl(0, F_SETFL, O_NONBLOCK);",
        "struct termios m = {.c_lflag = ICANON}; tcgetattr(0, &m); runs += !(m.c_lflag & ICANON);"
        + ECHO
        + "fflush(stdout); m.c_lflag = 0; tcsetattr(0, TCSANOW, &m);",
        'runs += access("f", F_OK) == 0;' + ECHO + 'fclose(fopen("f", "w"));',
        "int fd = dup(0); runs += fd - 3; close(fd);" + ECHO,
        "runs += fork() >= 0 || syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) >= 0;" + ECHO,
        "signal(SIGUSR1, SIG_IGN); runs += raise(SIGUSR1) + !kill(getppid(), SIGTERM);" + ECHO,
        ECHO + "for (volatile int i = 0; n == 3 && i < 100000000; i++);",
    ],
    ids=["flags", "terminal", "files", "descriptors", "fork", "signals", "slow"],
)
def test_each_case_starts_afresh(tmp_path, kind, body):
    result = course(tmp_path, kind).grade(program(body, ABOVE))
    assert result["score"] == 11, failures(result)


def test_code_that_runs_before_the_runtime_runs_in_each_case_and_cannot_fork(tmp_path):
    early = (
        'static void early(void) { int n; scanf("%d", &n); printf("%d\\n", n + (fork() >= 0)); }'
        '__attribute__((section(".preinit_array"))) static void (*first)(void) = early;'
    )
    assert course(tmp_path, BATCH).grade(program("", early))["score"] == 11


@pytest.mark.parametrize(
    "fault, cause", [("malloc(1);", "leak"), ("argv[n * 999999] = 0;", "crash")]
)
def test_a_fault_is_charged_to_its_own_case(tmp_path, fault, cause):
    body = ECHO + f"fflush(stdout); if (n == 5) {fault}"
    found = failure(course(tmp_path, BATCH).grade(program(body, ABOVE)))
    assert (found["cause"], found["cases_failed"]) == (cause, 1) and '"5"' in found["message"]


@pytest.mark.parametrize(
    "loop",
    [
        "int i = 0, *p = &i; while (i < 99999) ++*p;",
        "int i = 0; while (1) if (++i > 99999) break;",
        "int i = 0; while (argc) if (++i > 99999) goto out; out:;",
        'char s[] = "a"; int i = 0; while (strlen(s)) s[0] = ++i < 99999;',
        "while (runs < 99999) runs++; runs = 0;",
        "signal(SIGALRM, (void (*)(int))leave); alarm(1); raise(SIGALRM); while (argc);",
        "int i = 99999; do { int argc = 0; argc++; } while (--i);",
    ],
)
def test_a_loop_with_any_way_out_is_left_to_find_it(tmp_path, loop):
    above = ABOVE + "void leave(int n) { exit(0); }"
    assert course(tmp_path, BATCH).grade(program(ECHO + loop, above))["score"] == 11


@pytest.mark.parametrize(
    "loop", ["while (argc > 0);", "int i = 0, n = 0; while (argv[0][i]) n += isalpha(argv[0][i]);"]
)
def test_a_loop_that_cannot_end_is_stopped_long_before_its_time(tmp_path, loop):
    """With ten minutes for each case, the test itself would not end."""
    made = Course(tmp_path, BATCH + "time = 600", {f"cases/{n}.out": "x\n" for n in range(4)})
    fault = failures(made.grade(program(loop)))[0]
    assert (fault["cause"], fault["code"]) == ("timeout", loop)


def test_recursion_that_is_slow_to_fill_the_stack_is_not_called_a_loop(tmp_path):
    above = 'int walk(int n) { char s[9]; for (int i = 0; i < 9; i++) n += strlen(strcpy(s, ""));'
    made = Course(tmp_path, BATCH, {"cases/x.out": "x\n"})
    fault = failures(made.grade(program("walk(0);", above + "return walk(n) + 1; }")))[0]
    assert fault["cause"] == "crash" and "walk" in fault["code"]


def test_a_programs_own_alarm_is_not_set_off_by_the_sanitizer(tmp_path):
    """Growing a block by one byte is quick, but the sanitizer copies it each time."""
    body = "signal(SIGALRM, late); alarm(2); char *all = NULL;"
    body += 'for (int i = 1; i < 3000000; i++) all = realloc(all, i); puts("x");'
    made = Course(tmp_path, BATCH + "time = 30", {"cases/x.out": "x\n"})
    source = program(body, ABOVE + "void late(int n) { _exit(1); }")
    assert made.grade(source, needs_last_word=True)["score"] == 10
