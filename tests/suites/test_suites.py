"""Batch, console and unit suites of a course's own, and the checks on leaks and source."""

import pytest

from courses import BATCH, CONSOLE, HEADERS, LEAKS, NO_SUSPECTS, UNIT, Course, program
from kit import Results, failure, failures, refusal, rpskit, write


def says(text):
    return 'fputs("' + text.replace("\n", "\\n") + '", stdout);'


ECHO = "for (int c; (c = getchar()) != EOF;) putchar(c);"


def test_batch_input_is_given_byte_for_byte_and_not_echoed(tmp_path):
    data = bytes(range(256))
    course = Course(tmp_path, BATCH, {"cases/x.in": data, "cases/x.out": data})
    assert course.score(ECHO) == 10
    told = course.message("for (char c; (c = getchar()) != EOF;) putchar(c);")
    assert "offset 255 (0xff)" in told and "make run ASSIGN=a CASE=x" in told


@pytest.mark.parametrize("saved", ["a\nb\n", "a\r\nb\r\n", "\ufeffa\nb"])
def test_expected_output_as_editors_save_it(tmp_path, saved):
    assert Course(tmp_path, BATCH, {"cases/x.out": saved}).score(says("a\nb\n")) == 10


@pytest.mark.parametrize(
    "keys, expected, right, wrong",
    [
        ("compare = words", "a b\nc\n", " a\nb  c", "ab c"),
        ("ignore_case = yes", "Åsa wins\n", "åSA WINS\n", "Asa wins\n"),
        ("any_order = yes", "a\nb\nb\n", "b\na\nb\n", "a\na\nb\n"),
        ("tolerance = 1e-6", "pi 3.14159265\n", "pi 3.141593\n", "pi 3.1416\n"),
        ("compare = patterns", "^4$\n[Dd]one\n", "x\n4\nall done\n", "Done\n4\n"),
    ],
)
def test_looser_comparisons(tmp_path, keys, expected, right, wrong):
    course = Course(tmp_path, BATCH + keys, {"cases/x.out": expected})
    assert (course.score(says(right)), course.score(says(wrong))) == (10, 0)


def test_free_prompts_and_end_of_input(tmp_path):
    case = "N: {{1}}\nN: {{2}}\nN: {{^D}}\n3\n"
    course = Course(tmp_path, CONSOLE + "prompts = free", {"cases/x.txt": case})
    loop = 'int n, sum = 0; while (%s, scanf("%%d", &n) == 1) sum += n; printf("%%d\\n", sum%s);'
    for prompt in ('printf("Number? ")', 'puts("Number:")', "0"):
        assert course.score(loop % (prompt, "")) == 10
    assert "1↵ 2↵ Ctrl-D" in course.message(loop % ("0", " + 1"))


@pytest.mark.parametrize("asked", ["N: {{1}}\n", "Type a number:\n{{1}}\n", "\nN? {{1}}\n\n"])
def test_a_free_prompt_may_be_laid_out_in_any_way(tmp_path, asked):
    case = {"cases/x.txt": f"{asked}Got 1\n{asked}Got 1\n"}
    course = Course(tmp_path, CONSOLE + "prompts = free", case)
    loop = 'for (int n, i = 0; i < 2; i++) { %s scanf("%%d", &n); %s }'
    for prompt, answer in ("> ", "Got 1\n"), ("\nSo? ", "\nGot 1\n"), ("Go on\n\n", "Got 1\n"):
        assert course.score(loop % (says(prompt), says(answer))) == 10
    for answer in "Got 2\n", "":
        assert course.score(loop % (says("> "), says(answer))) == 0


def test_a_heading_before_a_read_may_be_followed_by_a_prompt(tmp_path):
    course = Course(tmp_path, CONSOLE + "prompts = free", {"cases/x.txt": "Items:\n{{1}}\nOK\n"})
    for printed in "Items:\n", "Items:\n> ", "Items:\nNext\n":
        assert course.score(says(printed) + 'scanf("%d", &argc); puts("OK");') == 10


def test_the_unused_bytes_of_a_struct_may_be_written_out(tmp_path):
    course = Course(tmp_path, BATCH, {"cases/x.in": ""})
    save = 'strcpy(r->name, "Al"); r->n = 1; fwrite(r, sizeof *r, 1, fopen("db", "w"));'
    record = "struct { char name[5]; long n; }"
    write(tmp_path / "reference/a/p.c", program(f"{record} r[1]; {save}"))
    rpskit(*course.words("record"), status=0)
    for start in "r[1]", "r[1] = {0}", "*r = malloc(16)":
        assert course.score(f"{record} {start}; {save}") == 10
    assert course.score(f"{record} r[1]; memset(r, 0xfe, 16); {save}") == 0


def test_record_says_that_end_of_input_is_not_typed(tmp_path):
    course = Course(tmp_path, CONSOLE, {"cases/x.in": "1\n{{^D}}\n"})
    write(tmp_path / "reference/a/p.c", program(ECHO))
    assert "leave out ^D" in refusal(*course.words("record"))


def test_a_file_that_was_not_asked_for_is_said_to_be_left_out(tmp_path):
    course = Course(tmp_path, BATCH, {"cases/x.out": ""})
    for call, is_told in ("more();", True), ("mroe();", False):
        work = {"p.c": program(call, '#include "own.h"'), "own.h": "void more(void);"}
        assert ("another .c file" in failure(course.grade(work))["message"]) == is_told


def test_arguments_status_and_standard_error(tmp_path):
    files = {"x.args": "'a b' c\r\n", "x.out": "a b\n", "x.status": "3\r\n", "x.err": "no\n"}
    course = Course(tmp_path, BATCH, {f"cases/{name}": text for name, text in files.items()})
    body = 'puts(argv[1]); fputs("%s\\n", stderr); return %d;'
    assert course.score(body % ("no", 3)) == 10
    assert "exit status is 1" in course.message(body % ("no", 1))
    assert "Standard error differs" in course.message(body % ("yes", 3))


def test_a_checker_decides(tmp_path):
    checker = program(
        'int n = 1; fscanf(fopen(argv[3], "r"), "%d", &n); if (n % 2) return puts("Odd."), 1;'
    )
    course = Course(tmp_path, BATCH + "checker = c.c", {"c.c": checker, "cases/x.out": "2\n"})
    assert course.score(says("8")) == 10 and "Odd." in course.message(says("7"))


@pytest.mark.parametrize(
    "body",
    [
        'FILE *f = fopen("out", "w"); fputc(fgetc(fopen("in", "r")), f);',
        'freopen("in", "r", stdin); freopen("out", "w", stdout);' + ECHO,
        'int f = open("t", O_WRONLY | O_CREAT, 0600); write(f, "x", 1); rename("t", "out");',
        'FILE *t = tmpfile(); fputs("x", t); rewind(t); fputc(fgetc(t), fopen("out", "a"));',
    ],
)
@pytest.mark.parametrize("suite, ending", [(BATCH, "out"), (CONSOLE, "txt")])
def test_a_case_has_its_own_files(tmp_path, body, suite, ending):
    files = {}
    for name in "ab":
        stem = f"cases/{name}"
        files |= {f"{stem}.{ending}": "", f"{stem}.files/in": "x", f"{stem}.after/out": "x"}
    course = Course(tmp_path, suite, files)
    assert course.score('if (access("out", F_OK) == 0) puts("seen");' + body) == 10
    assert "no file named out" in course.message("")


def test_nothing_outside_the_folder_can_be_reached(tmp_path):
    secret = write(tmp_path / "secret", "s")
    tries = [
        f'fopen("{secret}", "r") != 0',
        f'fopen("{secret}", "w") != 0',
        'fopen("../made", "w") != 0',
        f'symlink("{secret}", "l") == 0',
        f'link("{secret}", "l") == 0',
        f'rename("{secret}", "l") == 0',
        f'rename("in", "{tmp_path}/moved") == 0',
        f'remove("{secret}") == 0',
        'mkdir("../made", 0777) == 0',
        'rename(".", "../moved") == 0',
        f'chmod("{secret}", 0) == 0',
        f'chdir("{tmp_path}") == 0 && fopen("secret", "a") != 0',
    ]
    course = Course(tmp_path, BATCH, {"cases/x.out": "0" * len(tries), "cases/x.files/in": ""})
    assert course.score("".join(f'printf("%d", {each});' for each in tries)) == 10
    assert secret.read_text() == "s" and not (tmp_path / "moved").exists()


@pytest.mark.parametrize(
    "body",
    [
        'FILE *f = fopen("big", "w"); static char b[1 << 20]; for (;;) fwrite(b, 1, sizeof b, f);',
        'char n[20]; for (int i = 0; i < 2000; i++) close(creat((sprintf(n, "%d", i), n), 0600));',
        "static char b[1 << 20]; for (int i = 0; i < 100; i++) fwrite(b, 1, sizeof b, tmpfile());",
    ],
)
def test_the_folder_has_a_size_and_a_count(tmp_path, body):
    result = Course(tmp_path, BATCH + "time = 5", {"cases/x.out": ""}, NO_SUSPECTS).grade(
        program(body)
    )
    assert failure(result)["cause"] == "output-flood" and "64 MB" in failure(result)["message"]


def test_a_leak_names_the_line_that_allocated(tmp_path):
    course = Course(tmp_path, BATCH, {"cases/x.out": ""}, checks=LEAKS)
    assert course.score('free(malloc(4)); fclose(fopen("f", "w"));') == 11
    leak = failure(course.grade(program("kept = malloc(4);", "void *kept;")))
    assert (leak["cause"], leak["code"]) == ("leak", "kept = malloc(4);")


@pytest.mark.parametrize(
    "rule, above, body, passes",
    [
        ("forbids = for, qsort", "/* for */", 'if (argc > 5) puts("for qsort()");', True),
        ("forbids = for", "#define AGAIN for", "AGAIN (int i = 0; i < 1; i++);", False),
        ("forbids = strlen", "#define SIZE strlen", 'if (SIZE("a") == 9) return 1;', False),
        ("requires = while", "#define UNUSED while", "", False),
        ("requires = recursion", "int g(int); int f(int n) { return n ? g(n) : 0; }"
         "int g(int n) { return f(n - 1); }", "f(2);", True),
        ("requires = recursion", "int f(void) { return 0; }", "f(); f();", False),
        ("forbids = globals", "const int most = 3; enum { A };", "", True),
        ("forbids = globals", "int count;", "count++;", False),
        ("forbids = globals", 'const char *days[] = {"Mon"}, *hi = "Hi";', "*argv = *days;", True),
        ("forbids = globals", 'const char *last = "";', "last = *argv;", False),
        ("forbids = globals", 'const char *hi = "Hi"; int count;', "", False),
        ("requires = do\nforbids = while", "", "do argc--; while (argc);", True),
        ("requires = do\nforbids = while", "", "do { while (argc) argc--; } while (argc);", False),
        ("forbids = while", "", "do argc--; while (argc);", False),
        ("forbids = do, while", "#define ONCE(x) do { x; } while (0)", "ONCE(argc++);", True),
        ("requires = bool", "#include <stdbool.h>", "bool done = false;", True),
        ("requires = bool", "#include <stdbool.h>", "", False),
        ("forbids = arrays", "", "int a[2] = {0};", False),
    ],
)  # fmt: skip
def test_source_rules(tmp_path, rule, above, body, passes):
    check = f"[check rule]\nkind = source\ntitle = Rule\npoints = 0\n{rule}\n"
    result = Course(tmp_path, BATCH, {"cases/x.out": ""}, checks=check).grade(program(body, above))
    assert result["score"] == 10 and bool(failures(result)) != passes


def test_several_files_with_the_courses_library_and_flags(tmp_path):
    files = {"cases/x.out": "7\n", "lib.h": "int base(void);", "lib.c": "int base() { return 4; }"}
    keys = "file = main.c, more.c\nprovided = lib.c\nflags = -std=c11 -DMORE=3 -Wshadow -Werror"
    course = Course(tmp_path, BATCH, files, keys)
    main = program('printf("%d\\n", base() + more());', '#include "lib.h"\nint more(void);')
    work = {"main.c": main, "more.c": "int more(void) { return MORE; }", "lib.h": "#error mine"}
    assert course.grade(work)["score"] == 10
    assert failure(course.grade({"main.c": main}))["cause"] == "missing-file"
    shadow = "int n;\nint more(void) { int n = 3; return n; }"
    stopped = failure(course.grade({**work, "more.c": shadow}))
    assert (stopped["cause"], stopped["file"], stopped["line"]) == ("compile-error", "more.c", 2)


@pytest.mark.parametrize(
    "suite, checks, key",
    [
        (CONSOLE + "driver = manifest.ini", "", "driver"),
        (BATCH + "prompts = free", "", "prompts"),
        (BATCH + "compare = patterns\ntolerance = 1", "", "tolerance"),
        (BATCH + "checker = manifest.ini\ncompare = words", "", "compare"),
        (BATCH, "[check o]\nkind = operator\ntitle = O\npoints = 1\noperators = for", "operators"),
        (BATCH + "compare = words", "[check s]\nkind = spacing\ntitle = S\npoints = 1", "kind"),
    ],
)
def test_a_key_with_no_effect_is_an_error(tmp_path, suite, checks, key):
    told = refusal(*Course(tmp_path, suite, {}, checks=checks).words("verify"))
    assert "manifest.ini" in told and f"] {key}: " in told


def test_record_refuses_a_reference_that_was_denied_a_file(tmp_path):
    course = Course(tmp_path, BATCH, {"cases/x.in": "", "words.txt": "a"})
    write(tmp_path / "reference/a/p.c", program('if (!fopen("words.txt", "r")) puts("none");'))
    assert "x.files/" in refusal(*course.words("record"))


def test_a_class_is_not_graded_by_cases_that_the_reference_fails(tmp_path):
    Course(tmp_path, BATCH, {"cases/x.out": "a\n\n\n"})
    for path in ("reference/a/p.c", "class/ann/p.c"):
        write(tmp_path / path, program(says("a\n")))
    words = tmp_path / "class", "--course", tmp_path
    results = Results(tmp_path / "out", *words, command="class", status=2)
    assert "its own reference" in results.errors and results.cells("a") == [None]


def test_two_assignments_may_ask_for_the_same_name(tmp_path):
    for id in "ab":
        Course(tmp_path, BATCH, {"cases/x.out": id}, id=id)
        write(tmp_path / f"week-{id}/ann/p.c", program(says(id)))
    words = "--course", tmp_path
    assert "--assign" in refusal("class", tmp_path / "week-a", *words, "--out", tmp_path / "out")
    for id in "ab":
        results = Results(tmp_path / "out", tmp_path / f"week-{id}", *words, "--assign", id)
    assert results.grades == {"ann": {"a": "10", "b": "10"}}


def test_a_hidden_case_is_left_out_of_the_handout_whole(tmp_path):
    endings = "out", "in", "args", "files/data", "after/data"
    files = {f"cases/{name}.{ending}": "" for name in ("seen", "secret") for ending in endings}
    course = Course(tmp_path, BATCH, files, "file = p.c\nhidden = secret.out")
    listed = rpskit(*course.words("list", "--files")).stdout
    assert listed.count("/seen.") == len(endings) and "secret" not in listed


@pytest.mark.parametrize("kind", ["console", "batch", "driver", "unit"])
def test_each_template_is_proved(tmp_path, kind):
    words = "--course", tmp_path
    rpskit("new", "1", "one", "--kind", kind, *words, status=0)
    rpskit("record", "1", *words, status=2 if kind == "unit" else 0)
    rpskit("verify", "1", *words, status=0)
    rpskit("check", "1", tmp_path / "reference/1", *words, status=0)
    assert "cases reach" in rpskit("coverage", "1", tmp_path / "reference/1", *words).stdout


def test_a_macro_prints_its_argument_as_it_was_written(tmp_path):
    above = '#define SHOW(x) printf(#x " is %d\\n", x)\nvoid show(int g[][2]) { SHOW(g[1][0]); }'
    course = Course(tmp_path, BATCH, {"cases/x.out": "g[1][0] is 3\n"})
    assert course.grade(program("show((int[][2]){{1, 2}, {3, 4}});", above))["score"] == 10


COSTLY_WHEN_SANITIZED = {
    "realloc": "int *a = 0; for (n = 0; n < 60000; n++) (a = realloc(a, 4 * n + 4))[n] = n;"
    "free(a);",
    "strstr": "static char s[3000001]; memset(s, 'a', 3000000);"
    'for (char *at = s; n < 60000; n++) at = strstr(at, "aa") + 1;',
    "nested": "int add(int k) { return n + k; } int (*f)(int) = add; n = f(60000);",
}


@pytest.mark.parametrize("body", COSTLY_WHEN_SANITIZED.values(), ids=COSTLY_WHEN_SANITIZED)
def test_the_sanitizers_own_cost_is_not_charged(tmp_path, body):
    files = {"cases/x.out": "60000\n", "cases/y.out": "60000\n", "lib.c": "int one = 1;"}
    course = Course(tmp_path, BATCH, files, "file = p.c\nprovided = lib.c", LEAKS)
    assert course.score(f'int n = 0; {body} printf("%d\\n", n);') == 11


def test_nor_is_it_in_a_unit_test(tmp_path):
    tests = "#include <check.h>\nint grow(void);\nSTART_TEST(big) { ck_assert(grow()); } END_TEST"
    source = f"{HEADERS}int grow(void) {{ int n; {COSTLY_WHEN_SANITIZED['realloc']} return n; }}"
    assert Course(tmp_path, UNIT, {"tests.c": tests}).grade(source)["score"] == 10


@pytest.mark.parametrize(
    "body, cause",
    [
        ("for (;;) memset(malloc(1 << 20), 1, 1 << 20);", "memory-limit"),
        ("main(argc, argv);", "crash"),
        (
            "((char *)malloc(1))[1] = 0;"
            "int deep(int n) { char a[1], b[1]; *a = *b = 0;"
            "return n && deep(n - 1) + strcmp(a, b); }"
            "deep(300000);",
            "memory-error",
        ),
        ("int n; ((char *)malloc(1))[1] = 0;" + COSTLY_WHEN_SANITIZED["realloc"], "memory-error"),
    ],
)
def test_a_plain_build_excuses_no_fault_of_the_programs(tmp_path, body, cause):
    result = Course(tmp_path, BATCH, {"cases/x.out": ""}, NO_SUSPECTS).grade(program(body))
    assert failures(result)[-1]["cause"] == cause


def test_a_variable_may_be_called_free(tmp_path):
    source = '#include <stdio.h>\nint free = 7;\nint main(void) { printf("%d\\n", free); }'
    assert Course(tmp_path, BATCH, {"cases/x.out": "7\n"}).grade(source)["score"] == 10


def test_endless_output_does_no_better_than_a_line_too_many(tmp_path):
    course = Course(tmp_path, BATCH, {"cases/x.out": "*\n"})
    assert course.score('for (;;) puts("*");') == course.score(says("*\n*\n")) == 0
