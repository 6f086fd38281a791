"""The plain build has the last word, and only what is proved is charged."""

import json
import os
import re
import subprocess

import pytest

import plainly
from courses import BATCH, CONSOLE, LEAKS, UNIT, Course, program
from kit import ROOT, edited, failure, failures, grade, mistake, rpskit, run, write, write_class

EXAMPLES = ROOT / "examples" / "course"
ALLOCATION = "[check a]\nkind = allocation\ntitle = A\npoints = 1\n"


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """A compiler that turns == into != in the checked text of a marked file, or cannot link it."""
    script = write(
        tmp_path_factory.mktemp("planted") / "bin/gcc",
        "#!/bin/sh\ncase $* in *checked.i*)\n"
        "if grep -qs SPOILT *.c; then sed 's/==/!=/' checked.i >new.i; cat new.i >checked.i; fi\n"
        "if grep -qs UNLINKED *.c; then echo 'int no(); int u() { return no(); }' >>checked.i; fi\n"
        "if grep -qs UNBUILT *.c; then echo '}' >>checked.i; fi\n"
        'esac\nexec /usr/bin/gcc "$@"\n',
    )
    script.chmod(0o755)
    return os.environ | {"RPSKIT_CC": str(script)}


@pytest.mark.parametrize(
    "course, id, name, fault",
    [
        (ROOT, "12.1", "rps.c", "SPOILT"),
        (ROOT, "13.1", "coin_game.c", "SPOILT"),
        (EXAMPLES, "stack", "stack.c", "SPOILT"),
        (ROOT, "12.1", "rps.c", "UNLINKED"),
        (ROOT, "12.1", "rps.c", "UNBUILT"),
    ],
)
def test_a_fault_in_the_added_checks_costs_nothing(tmp_path, planted, course, id, name, fault):
    files = {path.name: path.read_bytes() for path in (course / "reference" / id).iterdir()}
    work = write_class(tmp_path, files | {name: files[name] + f"// {fault}\n".encode()})
    words = "grade", id, work, "--format", "json", "--course", course
    result = json.loads(rpskit(*words, env=planted, status=0).stdout)
    assert result["score"] == 10 and any(check.get("review") for check in result["checks"])


def test_such_a_fault_leaves_a_real_slip_its_usual_price(tmp_path, planted):
    work = write(tmp_path / "rps.c", mistake("12.1", "missing_space").read_text() + "// SPOILT")
    assert "Score: 9/10" in rpskit("grade", "12.1", work, env=planted, status=1).stdout


def as_plain(folder, source, text="", **options):
    plain = plainly.build(write(folder / "p.c", source), folder / "plain")
    files = {"cases/a.in": text, "cases/a.out": run(plain, input=text, status=0).stdout}
    return Course(folder, BATCH, files, **options).grade(source)


UNENDED = "char b[64]; read(0, b, sizeof b);"
BLOCK = 'struct { size_t size; char data[32]; } b = {32, "x"};'
RIGHT = {
    "bits-one-by-one": "unsigned char *b = malloc(1);"
    "for (int i = 0; i < 8; i++) if (i % 3) *b |= 1 << i; else *b &= ~(1 << i);"
    'printf("%d", *b);',
    "bits-by-assignment": "unsigned w; for (int i = 0; i < 32; i++) w = (w & ~(1u << i)) | (i & 1);"
    'printf("%d", w > 1);',
    "strncmp": UNENDED + 'printf("%d", !strncmp(b, "help", 4));',
    "strcmp": UNENDED + 'printf("%d %d", !strcmp(b, "help"), !strcasecmp("4X", b));',
    "atoi": UNENDED + 'printf("%d", atoi(b));',
    "strchr": UNENDED + "printf(\"%d\", (int)(strchr(b, '\\n') - b));",
    "strcspn": UNENDED + 'b[strcspn(b, "\\n")] = 0; puts(b);',
    "no-characters": 'char b[8]; printf("[%.0s]", b);',
    "header-before-a-member": BLOCK + 'void *p = b.data; printf("%zu", ((size_t *)p)[-1]);',
    "header-by-a-pointer": BLOCK + 'size_t *p = (size_t *)b.data; printf("%zu", p[-1]);',
    "table-from-its-first-row": 'char t[4][2]; printf("%zu", fread(t[0], 1, sizeof t, stdin));',
    "open-member-by-an-enum": "enum { ANY = 1 }; struct { int n, t[ANY]; } *k = malloc(99);"
    'k->t[5] = 1; printf("%d", k->t[5]);',
}


@pytest.mark.parametrize("body", RIGHT.values(), ids=RIGHT)
def test_what_is_not_proved_is_not_charged(tmp_path, body):
    assert as_plain(tmp_path, program(body), "42\n")["score"] == 10


def test_a_table_too_large_for_the_sanitizer_is_graded_without_it(tmp_path):
    source = program('static int t[25000][25000]; t[3][3] = 1; printf("%d", t[3][3]);')
    course = Course(tmp_path, BATCH, {"cases/a.out": "1"})
    assert course.grade(source, needs_last_word=True)["score"] == 10


@pytest.mark.parametrize(
    "body, cause",
    [
        (UNENDED + 'strcmp(b, "42\\n") ? puts("a") : puts("a");', "uninitialised"),
        ('int flags; flags |= 1; puts(flags == 1 ? "a" : "b");', "uninitialised"),
        ('struct { char name[2], rest[40]; } a; read(0, a.name, 10); puts("a");', "memory-error"),
        (BLOCK + 'char *p = b.data; p[-1] = 0; puts("a");', "memory-error"),
        (
            'enum { N = 2 }; struct { int n, t[N]; } *k = malloc(99); k->t[N] = 1; puts("a");',
            "memory-error",
        ),
    ],
)
def test_their_wrong_neighbours_still_are(tmp_path, body, cause):
    course = Course(tmp_path, BATCH, {"cases/a.in": "42\n", "cases/a.out": "a\n"})
    assert failure(course.grade(program(body)))["cause"] == cause


@pytest.mark.adds_nothing_sanitized
def test_a_file_whose_warnings_exhaust_the_compiler_is_graded(tmp_path):
    chain = " ||\n".join(f"a[0] == {i}" for i in range(4500))
    assert (
        as_plain(tmp_path, program(f'int a[1] = {{getchar()}}; puts({chain} ? "y" : "n");'))[
            "score"
        ]
        == 10
    )


@pytest.mark.parametrize(
    "body",
    [
        'puts(coin % 2 ? "b" : "a");',
        'struct { unsigned bit : 1; } s = {coin}; puts(s.bit > 1 ? "b" : "a");',
    ],
)
def test_chance_is_never_called_unset(tmp_path, body):
    course = Course(tmp_path, BATCH, {f"cases/{n}.out": "a\n" for n in range(12)})
    source = program("unsigned char coin = 0; syscall(SYS_getrandom, &coin, 1, 0);" + body)
    words = "grade", "a", write(tmp_path / "p.c", source), "--course", course.root
    for _ in range(4):
        assert "uninitialised" not in rpskit(*words).stdout


def test_a_hang_leaves_the_other_cases_their_time(tmp_path):
    """They are slow only under the sanitizer."""
    cases = {f"cases/c{n}.txt": f"{{{{{n}}}}}\nok\n" for n in range(4)}
    body = (
        'int n; scanf("%d", &n); for (unsigned k = 1; n == 0 && k != 0; k += 2) {}'
        'for (int i = 0; i < 1000000; i++) free(malloc(64)); puts("ok");'
    )
    assert Course(tmp_path, CONSOLE, cases).grade(program(body))["score"] == 6


def test_hangs_can_take_only_so_long(tmp_path):
    """The last case would pass, but is not come to."""
    cases = {f"cases/c{n:02}.in": "h" for n in range(45)} | {"cases/z.in": "yes"}
    cases |= {name[:-2] + "out": "ok\n" for name in cases}
    body = "if (getchar() == 'h') { int p[2]; pipe(p); read(*p, p, 1); } puts(\"ok\");"
    assert Course(tmp_path, BATCH, cases).grade(program(body))["score"] == 0


@pytest.mark.adds_nothing_sanitized
def test_a_busy_machine_fires_no_alarm(tmp_path):
    """The program needs half of its time, and has a quarter of a core at most."""
    body = (
        "setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 190000}}, 0);"
        "while (clock() < CLOCKS_PER_SEC / 10) for (volatile int i = 0; i < 100000; i++) {}"
        'alarm(0); puts("ok");'
    )
    course = Course(tmp_path, BATCH, {"cases/a.out": "ok\n"})
    source = write(tmp_path / "p.c", program(body, "#include <sys/time.h>\n#include <time.h>"))
    rpskit(*course.words("grade"), source, status=0)
    one_core = "taskset", "-c", str(min(os.sched_getaffinity(0)))
    busy = [*one_core, "timeout", "60", "sh", "-c", "while :; do :; done"]
    others = [subprocess.Popen(busy, start_new_session=True) for _ in range(3)]
    try:
        done = rpskit(*course.words("grade"), source, prefix=one_core, status=0)
    finally:
        for other in others:
            other.terminate()
            other.wait()
    assert "as gcc builds it" not in done.stdout


def test_what_a_case_sets_on_standard_error_is_gone_in_the_next(tmp_path):
    course = Course(tmp_path, BATCH, {f"cases/{n}.out": "0" for n in range(6)})
    body = 'printf("%d", !!(fcntl(2, F_GETFL) & O_NONBLOCK)); fcntl(2, F_SETFL, O_NONBLOCK);'
    assert course.score(body) == 10


def test_functions_that_only_exit_pass_no_test(tmp_path):
    files = {path.name: path.read_text() for path in (EXAMPLES / "reference/stack").iterdir()}
    files["stack.c"] = re.sub(r"(?m)^\{\n", "{\n    exit(0);\n", files["stack.c"])
    result = grade("stack", write_class(tmp_path, files), "--course", EXAMPLES)
    assert result["score"] <= 1 and failures(result)[0]["cause"] == "interface"


def test_a_test_may_expect_an_exit_with_0(tmp_path):
    tests = """#include <check.h>
    void quit(void);
    START_TEST(quits) { quit(); ck_abort(); } END_TEST
    int main(void) { TCase *t = tcase_create("t"); tcase_add_exit_test(t, quits, 0);
        Suite *s = suite_create("s"); suite_add_tcase(s, t);
        srunner_run_all(srunner_create(s), CK_SILENT); }
    """
    course = Course(tmp_path, UNIT, {"tests.c": tests})
    assert course.grade("#include <stdlib.h>\nvoid quit(void) { exit(0); }")["score"] == 10


@pytest.mark.parametrize("ending, score", [("", 10), ("pthread_detach(t);", 11)])
def test_a_thread_must_be_joined_or_detached(tmp_path, ending, score):
    course = Course(tmp_path, BATCH, {"cases/a.out": "a"}, "file = p.c\nprocesses = 4", LEAKS)
    above = "#include <pthread.h>\nvoid *work(void *a) { return 0; }"
    body = f'pthread_t t; pthread_create(&t, 0, work, 0); {ending} puts("a");'
    assert course.grade(program(body, above))["score"] == score


def test_a_malloc_that_the_student_declares_is_made_to_fail_too(tmp_path):
    source = "int puts(const char *); void *malloc(unsigned long);\n"
    source += "int main(void) { char *p = malloc(2); p[0] = 97; p[1] = 0; puts(p); }"
    course = Course(tmp_path, BATCH, {"cases/a.out": "a"}, checks=ALLOCATION)
    assert failure(course.grade(source))["id"] == "a"


def test_a_loop_that_hangs_after_a_failed_allocation_is_no_crash(tmp_path):
    files = {path.name: path.read_text() for path in (EXAMPLES / "reference/queue").iterdir()}
    waits = "if (added == NULL)\n        return false;", "while (added == NULL)\n        continue;"
    files["queue.c"] = edited(files["queue.c"], waits)
    assert grade("queue", write_class(tmp_path, files), "--course", EXAMPLES)["score"] == 10
