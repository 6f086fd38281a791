"""Links, refusals, leaks, limits and overruns, each from end to end."""

import errno
import json

import pytest

import overruns
from courses import BATCH, CONSOLE, LEAKS, NO_SUSPECTS, Course, program
from kit import GRADER, ROOT, Results, failure, failures, refusal, rpskit, run, strategy, write
from world import WITHOUT

PRINTS_A = {"cases/x.out": "a\n"}
SAYS_A = 'puts("a");'


def test_what_gcc_will_not_link_gets_nothing(tmp_path):
    files = PRINTS_A | {"lib.c": "int base(void) { return 1; }"}
    course = Course(tmp_path, BATCH, files, "file = p.c, q.c\nprovided = lib.c")
    for more, words in [
        ("int main(void) { return 0; }", "main is defined in two of them"),
        ("int base(void) { return 2; }", "by you and by the course"),
        ("int unused(void) { return nowhere(); }", "nowhere does not exist"),
    ]:
        result = course.grade({"p.c": program(SAYS_A), "q.c": more})
        assert result["score"] == 0 and words in failure(result)["message"]


def test_the_courses_main_takes_the_place_of_the_students(tmp_path):
    files = PRINTS_A | {"main.c": "void say(void); int main(void) { say(); }"}
    course = Course(tmp_path, BATCH, files, "file = p.c\nprovided = main.c")
    assert course.grade(program("nowhere();", "void say(void) {" + SAYS_A + "}"))["score"] == 10
    assert "does not define say" in course.message("")


@pytest.mark.parametrize(
    "call, name",
    [
        ("fork()", "fork"),
        ('system("echo")', "system"),
        ("socket(1, 1, 0)", "socket"),
        ('symlink("a", "b")', "symlink"),
        ('open("/etc/passwd", O_RDONLY)', "open on /etc/passwd"),
        ('mkdir("/var/tmp/made-by-a-student", 0700)', "mkdir on /var/tmp"),
        ("kill(getppid(), 0)", "kill"),
        ('open("/dev/zero", O_RDWR)', "open on /dev/zero"),
    ],
)
def test_a_refused_call_is_named(tmp_path, call, name):
    course = Course(tmp_path, BATCH, PRINTS_A, NO_SUSPECTS)
    line = f"if ({call} == 0) {SAYS_A}"
    found = failure(course.grade(program(line)))
    assert (found["cause"], found["code"]) == ("not-allowed", line) and name in found["message"]


def test_record_and_verify_stop_at_a_refusal_that_a_student_would_not_pay_for(tmp_path):
    course = Course(tmp_path, BATCH, PRINTS_A | {"cases/y.in": ""})
    source = write(tmp_path / "reference/a/p.c", program("fork();" + SAYS_A))
    write(tmp_path / "starter/a/p.c", program(""))
    assert "calls fork" in refusal(*course.words("record"))
    assert not (course.folder / "cases/y.out").exists()
    (course.folder / "cases/y.in").unlink()
    assert "calls fork" in rpskit(*course.words("verify"), status=1).stdout
    assert course.grade(source.read_text())["score"] == 10


def test_a_hidden_case_names_the_call_and_not_its_path(tmp_path):
    course = Course(
        tmp_path, BATCH, {"cases/h.in": "/etc/passwd", "cases/h.out": "a"}, "file = p.c\nhidden = h"
    )
    told = json.dumps(course.grade(program('char s[99]; scanf("%s", s); fopen(s, "r");')))
    assert "not allowed here: open" in told and "passwd" not in told


@pytest.mark.parametrize(
    "line",
    [
        'fopen("log", "w");',
        'open("log", O_CREAT | O_WRONLY, 0600);',
        "tmpfile();",
        'opendir(".");',
        'strdup("a");',
        'asprintf(argv, "%d", 1);',
        "*argv = 0; getdelim(argv, &(size_t){0}, 1, stdin);",
        'sscanf("a", "%ms", argv);',
        'realpath(".", 0);',
        "malloc(1); fflush(stdout); _exit(0);",
    ],
)
def test_whatever_must_be_released_is_a_leak(tmp_path, line):
    course = Course(tmp_path, BATCH, PRINTS_A, checks=LEAKS)
    found = failure(course.grade(program(f"{SAYS_A}\n{line}", "#include <dirent.h>")))
    assert (found["cause"], found["code"]) == ("leak", line)


def test_the_standard_streams_are_no_leak(tmp_path):
    body = 'fwprintf(stderr, L"x"); fgetc(fdopen(0, "r")); ungetwc(1, stdin);' + SAYS_A
    course = Course(tmp_path, BATCH, PRINTS_A, checks=LEAKS)
    assert failures(course.grade(program(body, "#include <wchar.h>"))) == []


def test_a_path_is_followed_as_it_is_written(tmp_path):
    body = 'if (!fopen("none/../x", "w") && !fopen("none/", "w"))' + SAYS_A
    assert Course(tmp_path, BATCH, PRINTS_A).score(body) == 10


# A plain build reuses one block. The sanitizer holds freed blocks back.
CHURN = "for (int i = 0; i < 4000; i++) free(memset(malloc(16384), i, 16384));"


@pytest.mark.parametrize(
    "then, causes",
    [
        ("", []),
        ("char *p = malloc(1); p[1] = 0; free(p);", ["memory-error"]),
        ("malloc(1);", ["leak"]),
    ],
)
def test_a_limit_that_only_the_sanitizer_passes_hides_nothing(tmp_path, then, causes):
    course = Course(tmp_path, BATCH + "memory = 16", PRINTS_A, checks=LEAKS)
    result = course.grade(program(CHURN + then + SAYS_A))
    assert [check["cause"] for check in failures(result)] == causes
    assert result["checks"][0]["status"] == "pass"


def test_a_case_that_asks_for_nothing_earns_only_beside_one_that_does(tmp_path):
    files = {}
    for number in range(4):
        files |= {f"cases/{number}.in": str(number), f"cases/{number}.out": "a" * (number // 2)}
    free_points = "[check tidy]\nkind = source\ntitle = T\npoints = 2\nforbids = goto\n"
    course = Course(tmp_path, BATCH, files, NO_SUSPECTS, free_points)
    assert course.score("") == 0
    assert course.score("if (getchar() > '1') puts(\"b\");") == 2
    assert course.score("if (getchar() > '2')" + SAYS_A) == 10


def test_a_crash_is_wrong_in_all_that_it_did_not_print(tmp_path):
    files = {f"cases/{n}.{end}": str(n) for n in range(4) for end in ("in", "out")}
    course = Course(tmp_path, BATCH, files, NO_SUSPECTS)
    result = course.grade(program("int c = getchar(); if (c == '0') abort(); putchar(c);"))
    answers = result["checks"][0]
    assert (result["score"], answers["cases"], answers["cases_failed"]) == (6, 4, 1)


@pytest.mark.parametrize(
    "case, body",
    [
        # Lines are typed ahead for a program that only reads, and it must not be able to tell.
        (
            "{{ab}}\n2\n{{c}}\n{{d}}\nc\n",
            'char c, s[9]; read(0, &c, 1); int n; ioctl(0, FIONREAD, &n); printf("%d\\n", n);'
            'read(0, s, 9); read(0, &c, 1); tcflush(0, TCIFLUSH); read(0, s, 9); printf("%c", c);',
        ),
        (
            "{{a}}\n0\n{{b}}\n",
            'getchar(); printf("%d\\n", poll(&(struct pollfd){0, POLLIN}, 1, 0));'
            'scanf(" %*c");',
        ),
        (
            "{{" + "x" * 9000 + "}}\n9001\n",
            'char *s = 0; printf("%zd", getline(&s, &(size_t){0}, stdin));',
        ),
        (
            "".join(f"{n}? {{{{{n}}}}}\n" for n in range(1500)),
            'for (int i = 0, n; i < 1500; i++) { printf("%d? ", i); scanf("%d", &n); i = n; }',
        ),
        ("{{a}}\nName? \n", 'setvbuf(stdout, 0, _IOFBF, 99); puts("Name? "); getchar();'),
        ("rang\n", "void ring(int n) { puts(\"rang\"); exit(0); } signal(SIGALRM, ring);"
         "alarm(60); pause();"),
        (
            "{{a}}\na\n",
            "struct termios was, raw; tcgetattr(0, &was); raw = was; raw.c_lflag &= ~ICANON;"
            "raw.c_cc[VMIN] = 0; tcsetattr(0, TCSANOW, &raw); while (read(0, &raw, 9) > 0);"
            "tcsetattr(0, TCSANOW, &was); putchar(getchar());",
        ),
    ],
    ids=["flush", "poll", "long-line", "many-lines", "full-buffering", "long-alarm", "drain"],
)  # fmt: skip
def test_the_terminal_behaves_as_one(tmp_path, case, body):
    headers = "".join(f"#include <{name}.h>\n" for name in "poll signal sys/ioctl termios".split())
    course = Course(tmp_path, CONSOLE, {"cases/x.txt": case})
    assert failures(course.grade(program(body, headers))) == []


# WSL2 may refuse a seccomp listener. Docker with no privileges refuses the rest.
LACKING = {
    "seccomp": errno.EBUSY,
    "ptrace": errno.EPERM,
    "unshare": errno.EPERM,
    "mount": errno.EPERM,
    "personality": errno.EPERM,
    "process_vm_readv": errno.EPERM,
    "clone3": errno.ENOSYS,
    "pidfd_open": errno.ENOSYS,
    "pidfd_getfd": errno.ENOSYS,
    "close_range": errno.ENOSYS,
}


@pytest.mark.adds_nothing_sanitized  # whose own leak check needs ptrace
@pytest.mark.parametrize(
    "course, id",
    [(ROOT, "12.1"), (ROOT / "examples/course", "numbering"), (ROOT / "examples/course", "stack")],
)
def test_nothing_is_needed_that_wsl2_or_docker_lacks(course, id):
    prefix = [word for call in LACKING.items() for word in (WITHOUT, *call)]
    run(*prefix, GRADER, "grade", id, course / "reference" / id, "--course", course, status=0)


@pytest.mark.parametrize("suite", overruns.SUITES)
@pytest.mark.parametrize(
    "place, length", [("zeroed-static", 70000), ("set-static", 5000), ("local", 1), ("heap", 300)]
)
def test_an_overrun_costs_once_under_every_layout(tmp_path, suite, place, length):
    assert overruns.verdicts(tmp_path, suite, place, length) == [(8, ["memory-error"])] * 3


def test_an_overrun_in_the_tournament_changes_no_other_match(tmp_path):
    """It overruns only in matches longer than grading plays, and so enters."""
    write(tmp_path / "class/ann/rps_a.c", strategy())
    words = (
        tmp_path / "class",
        "--rounds",
        1500,
        "--instructor",
        ROOT / "tests/sparring/beat_last.c",
    )
    before = Results(tmp_path / "out", *words).csv("matches")
    for place in overruns.PLACES:
        body = f"if (count == 1200) {overruns.overrun(place, 3000000)}"
        write(tmp_path / f"class/{place}/rps_b.c", strategy(body + "return count ? *prev : 0;"))
    for prefix in overruns.LAYOUTS.values():
        results = Results(tmp_path / "out", *words, prefix=prefix)
        assert results.cells("14.1") == ["10"] * 5 and results.csv("matches") == before
