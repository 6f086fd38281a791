"""A case may be any command, and has its own weight, comparison and limits."""

import json

import pytest

from courses import BATCH, CONSOLE, LEAKS, UNIT, Course, program
from kit import ROOT, edited, failure, failures, refusal, rpskit, write, write_class

COMMAND = "kind = command\ncases = cases/*.run\n"
DOUBLE = 'int n = 0; scanf("%d", &n); printf("%d\\n", 2 * n);'


def scripted(folder, script, output=None, suite="", **more):
    files = {"cases/a.run": script} | ({} if output is None else {"cases/a.out": output})
    return Course(folder, COMMAND + suite, files | more.pop("files", {}), **more)


SCRIPTS = {
    "pipe": "echo 1 | ./na | na",
    "files": "echo 2 >in; ./na <in >/tmp/out; cat /tmp/out",
    "substitution": "diff <(echo 2 | na) <(echo 4) && na <<<2",
    "no-environment": "echo 2 | env -i ./na",
    "python": "python3 -c \"import subprocess as s; s.run(['./na'], input=b'2')\"",
    "own-build": "gcc -o mine p.c && echo 2 | ./mine",
    "own-sanitized-build": "gcc -fsanitize=address -o mine p.c && echo 2 | ./mine",
    "modes": "echo 'echo 2 | na' >s; chmod +x s; ./s",
    "signals": "sleep 60 & kill $!; timeout 0.1 sleep 60; echo 2 | timeout 5 na",
}


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_a_script_may_run_the_program_in_any_way(tmp_path, script):
    course = scripted(tmp_path, script, "4\n", files={"cases/a.status": "0"})
    assert course.score(DOUBLE) == 10
    assert course.score(DOUBLE.replace("2 * n", "3 * n")) == 0


def test_a_script_that_judges_is_quoted_with_what_it_printed(tmp_path):
    course = scripted(tmp_path, 'test "$(echo 2 | na)" = 4 || { echo not four; exit 3; }')
    assert course.score(DOUBLE) == 10
    told = course.message('puts("5");')
    assert "echo 2 | na" in told and "It printed:\n  not four" in told


@pytest.mark.parametrize(
    "slip, cause, words",
    [
        ('char b[2]; strcpy(b, n ? "" : "long");', "memory-error", "The variable is b"),
        ("int t; if (!n && t) n = 0;", "uninitialised", "t"),
        ("if (!n) *(volatile int *)0 = 1;", "crash", "NULL"),
        ("if (!n) malloc(9);", "leak", "9 bytes"),
    ],
)
def test_a_fault_in_any_run_gets_its_line(tmp_path, slip, cause, words):
    course = scripted(
        tmp_path, "echo 1 | na; echo 0 | na >/dev/null; echo 2 | na", "2\n4\n", checks=LEAKS
    )
    source = program(DOUBLE + "\n" + slip)
    found = failure(course.grade(source))
    assert found["cause"] == cause and words in found["message"]
    assert source.splitlines()[found["line"] - 1].startswith(slip)


def test_a_long_jump_is_no_memory_error(tmp_path):
    above = """#include <setjmp.h>
    jmp_buf back;
    void leave(void) { char b[40] = ""; if (!*b) longjmp(back, 1); }
    int fill(void) { int n = 900; char b[n]; memset(b, 4, n); return b[5]; }"""
    body = 'if (!setjmp(back)) leave(); printf("%d", fill());'
    assert scripted(tmp_path, "na | cat", "4").grade(program(body, above))["score"] == 10


def test_the_trace_follows_the_run_that_goes_wrong(tmp_path):
    course = scripted(tmp_path, "echo 1 | na; echo 777 | na; echo 2 | na", "2\n1554\n4\n")
    source = write(tmp_path / "p.c", program(DOUBLE + "int b[3]; b[n] = 1;"))
    rpskit(*course.words("trace"), source, cwd=tmp_path, status=0)
    assert '"1554\\n' in (tmp_path / "build/trace.html").read_text().replace('"2\\n1554', "")


def test_a_script_finds_no_expected_output_and_cannot_write_outside(tmp_path):
    script = f"cat {tmp_path}/assignments/a/cases/a.out; grep -r SECRET . ..; touch {tmp_path}/made"
    told = scripted(tmp_path, script.replace("SECRET", "SECR[E]T"), "SECRET").message("")
    assert "yours:    (nothing more)" in told and not (tmp_path / "made").exists()


def test_a_file_with_no_main_is_for_the_script_to_link(tmp_path):
    given = {"given/t.c": "int twice(int); int main(void) { return twice(2) != 4; }"}
    course = scripted(tmp_path, "gcc t.c p.c && ./a.out", suite="files = given\n", files=given)
    assert course.grade("int twice(int n) { return 2 * n; }")["score"] == 10
    write(course.folder / "cases/b.run", "na 2>/dev/null || true")
    result = course.grade("int twice(int n) { return 2 * n; }")
    assert result["score"] == 0 and "main" in failure(result)["message"]


def test_a_program_can_start_itself(tmp_path):
    source = """#include <stdio.h>
    #include <unistd.h>
    int main(int count, char **words) {
        char b[2];
        if (count == 1) execl(words[0], words[0], "again", (char *)0);
        puts(words[1]);
        b[count] = 0;
    }"""
    course = Course(tmp_path, BATCH, {"cases/a.out": "again"}, "file = p.c\nprocesses = 2")
    result = course.grade(source)
    assert result["score"] == 8 and failure(result)["line"] == 7


def test_record_fills_in_an_empty_output(tmp_path):
    course = scripted(tmp_path, "echo 2 | na", "", files={"cases/b.run": "true"})
    write(tmp_path / "reference/a/p.c", program(DOUBLE))
    rpskit(*course.words("record"), status=0)
    assert (course.folder / "cases/a.out").read_text() == "4\n"
    assert not (course.folder / "cases/b.out").exists()


NUMBERS = {
    f"cases/{n}.{ending}": f"{n * times}\n"
    for n in range(3)
    for ending, times in (("in", 1), ("out", 2))
}


def test_a_case_has_its_own_title_weight_and_comparison(tmp_path):
    own = {
        "cases/1.ini": "[case]\ntitle = Just one\nweight = 4",
        "cases/2.ini": "[Case]\nabsolute_tolerance = 1",
    }
    course = Course(tmp_path, BATCH, NUMBERS | own)
    found = failures(
        course.grade(
            program(DOUBLE.replace("2 * n", "n ? n + 1.9 : 0.0").replace('"%d\\n"', '"%g\\n"'))
        )
    )[0]
    assert found["sum"] == "2 of 3 cases, weighing 2 of 6: 2.66 of 8" and found["score"] == 2.66
    assert "Just one" in found["message"]


def test_a_case_has_its_own_time(tmp_path):
    body = "while (clock() < CLOCKS_PER_SEC * 0.3) for (volatile int i = 0; i < 99999; i++) {}"
    body += 'puts("a");'
    files = {"cases/a.out": "a", "cases/b.out": "a", "cases/b.ini": "[case]\ntime = 0.1"}
    course = Course(tmp_path, BATCH, files)
    assert course.grade(program(body, "#include <time.h>"))["checks"][0]["score"] == 4


def test_a_mistake_in_a_cases_file_is_the_authors(tmp_path):
    course = Course(tmp_path, BATCH, NUMBERS | {"cases/1.ini": "[case]\nwieght = 4"})
    assert "1.ini: [case] wieght" in refusal(*course.words("grade"), write(tmp_path / "p.c", ""))


@pytest.mark.parametrize(
    "keys, score",
    [("points = 0.5", 0.33), ("points = 0.125", 0.08), ("points = 8\nall_or_nothing = yes", 0)],
)
def test_points_are_a_share_to_a_hundredth(tmp_path, keys, score):
    course = Course(tmp_path, BATCH, NUMBERS)
    manifest = course.folder / "manifest.ini"
    write(manifest, edited(manifest.read_text(), ("points = 8", keys)))
    assert course.grade(program(DOUBLE.replace("2 * n", "n * n")))["checks"][0]["score"] == score


@pytest.mark.parametrize(
    "keys, expected, printed, passes",
    [
        ("compare = lines", " *\n* *\n", " * \t\r\n* *  \n\n\n", True),
        ("compare = lines", "a \n\nb\n\n", "a\n \nb", True),
        ("compare = lines", " *\n* *\n", "* * *\n", False),
        ("compare = lines", " *\n", "*\n", False),
        ("compare = lines", "a\nb\n", "a\n\nb\n", False),
        ("compare = lines", "a b\n", "a  b\n", False),
        ("absolute_tolerance = 0.01", "10250.00", "10250.01", True),
        ("absolute_tolerance = 0.01", "10250.00", "10150.00", False),
        ("compare = words", "x - 5 is -1", "x-5 is-1", True),
        ("compare = words", "x - 5", "x 5", False),
        ("compare = words\ntolerance = 0.1", "x - 5.0 + 1.0", "x-5.01+1.0", True),
    ],
)
def test_comparisons(tmp_path, keys, expected, printed, passes):
    course = Course(tmp_path, f"{BATCH}{keys}\n", {"cases/a.out": expected})
    assert (course.score(f"fputs({json.dumps(printed)}, stdout);") == 10) == passes


ASKING = 'int n = -1; while (n < 0) { printf("Size: "); if (scanf("%d", &n) != 1) break; }'


@pytest.mark.parametrize("keys", ["", "prompts = free\n"])
def test_a_console_case_may_end_while_the_program_waits(tmp_path, keys):
    course = Course(tmp_path, CONSOLE + keys, {"cases/a.in": "-1\n^C\n"})
    write(tmp_path / "reference/a/p.c", program(ASKING))
    rpskit(*course.words("record"), status=0)
    assert (course.folder / "cases/a.txt").read_text() == "Size: {{-1}}\nSize: {{^C}}\n"
    assert course.score(ASKING) == 10
    assert course.score('printf("Size: "); getchar(); printf("Size: ");') == 0


def test_patterns_may_be_on_a_free_prompts_line(tmp_path):
    suite = CONSOLE + "compare = patterns\nprompts = free\n"
    course = Course(tmp_path, suite, {"cases/a.txt": "2 to go\n{{77}}\n{{88}}\n"})
    assert course.score('printf("2 to go. Step: "); scanf("%*d%*d");') == 10
    assert "expected: (waits for input)" in course.message('printf("2 to go"); scanf("%*d");')


HARNESS = program(
    'if (twice(3) != 6) { puts("twice(3) is not six"); return 1; }', '#include "NAME"'
)


@pytest.mark.parametrize("name", ["p.c", "p.h"])
def test_a_harness_may_include_the_students_one_file_and_is_heard(tmp_path, name):
    files = {"cases/a.out": "", "cases/a.status": "0", "main.c": HARNESS.replace("NAME", name)}
    course = Course(
        tmp_path, BATCH + "compare = patterns\n", files, f"file = {name}\nprovided = main.c"
    )
    assert course.grade({name: "int twice(int n) { return 2 * n; }"})["score"] == 10
    wrong = course.grade({name: "int twice(int n) { return n * n; }"})
    assert "is not six" in failures(wrong)[0]["message"]


def test_cases_may_be_a_list(tmp_path):
    files = {"open/a.out": "a", "closed/b.out": "b"}
    course = Course(tmp_path, "kind = batch\ncases = open/*.out, closed/*.out\n", files)
    assert course.score('puts("a");') == 6


def test_tests_of_an_unknown_framework_are_the_courses_fault(tmp_path):
    course = Course(tmp_path, UNIT, {"tests.c": "void doubles(void) {}"})
    assert "has no main" in refusal(*course.words("grade"), write(tmp_path / "p.c", "int n;"))


def test_a_generator_must_keep_to_its_seed(tmp_path):
    suite = BATCH + "generator = sh -c 'echo $$'\ngenerated = 2\n"
    course = Course(tmp_path, suite, NUMBERS)
    write_class(tmp_path / "reference/a", {"p.c": program(DOUBLE)})
    assert "one seed" in refusal(*course.words("record"))


def test_files_are_asked_for_in_their_own_words(tmp_path):
    notes = "[check m]\nkind = manual\ntitle = M\npoints = 1\nfiles = NOTES.txt\n"
    told = json.dumps(
        Course(tmp_path, BATCH, NUMBERS, "file = *.c, *.h", notes).grade({"lab.cpp": ""})
    )
    assert "NOTES.txt" in told and ".cpp" in told and "archive" not in told


PASSES_THE_SCORE_ON = """#include <stdio.h>
int main(int count, char **paths) {
    int score = 0;
    fscanf(fopen(paths[3], "r"), "%d", &score);
    printf("Score: %d/8\\nSome are wrong.\\n", score);
    return score < 8;
}"""


def test_a_checker_may_give_a_part_of_the_points(tmp_path):
    files = {"cases/a.out": "8\n", "check.c": PASSES_THE_SCORE_ON}
    course = Course(tmp_path, BATCH + "checker = check.c", files)
    assert [course.score(f'puts("{score}");') for score in (8, 6, 0)] == [10, 8, 0]
    crashing = [f'puts("{score}"); fflush(stdout); abort();' for score in (8, 6)]
    assert [course.score(body) for body in crashing] == [8, 6]
    assert "Score: 6/8\nSome are wrong" in course.message('puts("6");')
    write(course.folder / "cases/a.status", "0")
    assert course.score('puts("6"); return 1;') == course.score(crashing[1]) == 0


def test_the_manuals_exact_checker_minds_the_last_newline(tmp_path):
    source = (ROOT / "docs/recipes.md").read_text().split("same.c`:\n\n```c")[1].split("```")[0]
    course = Course(tmp_path, BATCH + "checker = same.c", {"cases/a.out": "4", "same.c": source})
    assert course.score('printf("4");') == 10
    assert "Yours ends with a newline" in course.message('puts("4");')


def test_a_clean_run_is_no_pass_if_only_another_build_ran(tmp_path):
    course = scripted(tmp_path, "gcc -o mine p.c && echo 2 | ./mine", "4\n")
    result = course.grade(program(DOUBLE))
    assert result["score"] == 10 and result["checks"][-1]["status"] == "skip"
    assert "trace" not in failure(course.grade(program('puts("5");')))


def test_a_script_may_have_its_own_search_path(tmp_path):
    script = "export LD_LIBRARY_PATH=.; echo 'echo 2 | na' >s; chmod +x s; ./s"
    course = scripted(tmp_path, script, "4\n", files={"cases/a.err": ""})
    assert course.score(DOUBLE) == 10


def test_a_script_that_builds_for_itself_can_be_run_by_hand(tmp_path):
    files = {"cases/a.files/four.c": "int four(void) { return 4; }"}
    course = scripted(tmp_path, "gcc -w -o mine p.c four.c && ./mine", "4\n", files=files)
    source = write(tmp_path / "p.c", program('int four(void); printf("%d\\n", four());'))
    words = "run", "a", source, "--case", "a", "--course", course.folder.parent.parent
    assert rpskit(*words, cwd=tmp_path, status=0).stdout == "4\n"


def test_a_case_that_is_named_hidden_is_hidden_with_no_key(tmp_path):
    course = Course(tmp_path, BATCH, {"cases/a.out": "1\n", "cases/hidden-b.out": "4242\n"})
    assert "In a hidden case" in course.message('puts("1");')
    listed = rpskit("list", "--files", "--course", course.folder.parent.parent, status=0).stdout
    assert "a.out" in listed and "hidden-b" not in listed


def test_the_case_that_uses_an_unset_value_is_listed_as_failing(tmp_path):
    course = Course(tmp_path, BATCH, {"cases/a.out": "0\n"})
    source = write(tmp_path / "p.c", program('int n;\nprintf("%d\\n", n);'))
    assert "FAIL  a" in rpskit(*course.words("check"), source, status=1).stdout


@pytest.mark.parametrize("light, heavy, clean", [("1", "0", 2), ("0", "1", 2), ("0", "0", 0)])
def test_half_of_the_cases_by_number_or_by_weight_earn_the_clean_run(tmp_path, light, heavy, clean):
    files = {"cases/a.out": light, "cases/b.out": light, "cases/c.out": heavy}
    course = Course(tmp_path, BATCH, files | {"cases/c.ini": "[case]\nweight = 10"})
    assert course.grade(program('printf("1");'))["checks"][1]["score"] == clean
