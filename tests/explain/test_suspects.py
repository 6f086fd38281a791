"""The line to change. In each program, the faulty line ends in // slip."""

import pytest
from courses import BATCH, Course, program
from kit import failure, failures, grade, mistake

LISTS = [[3, 1, 2], [5], [2, 9, 4, 4], [7, 8], [1, 1, 6, 2, 3]]
READ = 'int a[5], n = 0;\nwhile (n < 5 && scanf("%d", &a[n]) == 1)\nn++;\n'
SHOW = '\nprintf("%d\\n", s);'


def suspects(tmp_path, answer, body, above=""):
    cases = {}
    for at, numbers in enumerate(LISTS):
        cases[f"cases/{at}.in"] = " ".join(map(str, numbers))
        cases[f"cases/{at}.out"] = f"{answer(numbers)}\n"
    source = program(READ + body + SHOW, above)
    checks = failures(Course(tmp_path, BATCH, cases, "file = p.c").grade(source))
    assert checks
    named = [each["line"] for check in checks for each in check.get("suspects", [])]
    return [source.split("\n")[line - 1] for line in named]


def evens(numbers):
    return sum(10 + each for each in numbers if each % 2 == 0)


def squares(numbers):
    return sum(each * each for each in numbers)


EACH = "for (int i = 0; i < n; i++)"
SLIPS = {
    "semicolon": (max, f"int s = 0;\n{EACH} {{\nif (a[i] > s); // slip\ns = a[i];\n}}"),
    "braces": (
        evens,
        f"int s = 0;\n{EACH} {{\nif (a[i] % 2 == 0)\ns += a[i];\ns += 10; // slip\n}}",
    ),
    "order": (
        squares,
        f"int s = 0, t = 0;\n{EACH} {{\ns += t * t; // slip\nt = a[i]; // slip\n}}",
    ),
    "inside the loop": (sum, f"int s = 0;\n{EACH} {{\ns = 0; // slip\ns += a[i];\n}}"),
    "no step": (sum, "int s = 0, i = 0;\nwhile (i < n) { // slip\ns += a[i];\n}"),
    "no first value": (sum, f"int s; // slip\n{EACH}\ns += a[i];"),
    "past the end": (
        max,
        "int s = 0;\nfor (int i = n; i < 5; i++)\na[i] = 0;\n"
        "for (int i = 0; i <= 5; i++) // slip\nif (a[i] > s)\ns = a[i];",
    ),
    "one too many": (
        lambda numbers: numbers[-1],
        "n--;\nint s = a[n / 2 * 2 + n % 2];\ns++; // slip",
    ),
    "if for while": (
        lambda numbers: sum(numbers) % 4,
        f"int s = 0;\n{EACH}\ns += a[i];\nif (s > 3) // slip\ns = s - 2 - 2;",
    ),
    "no flag": (
        lambda numbers: sum(not at or numbers[at - 1] == 1 for at in range(len(numbers))),
        f"int s = 0, fresh = 1, ones = 0;\n{EACH} {{\ns += fresh;\nfresh = 0; // slip\n"
        "if (a[i] == 1) { // slip\nones++; // slip\n}\n}",
    ),
    "no comparison": (
        lambda numbers: sum(each in (2, 4) for each in numbers),
        f"int s = 0;\n{EACH}\nif (a[i] == 2 || 4) // slip\ns++;",
    ),
    "fraction lost": (
        lambda numbers: sum(numbers) * 15,
        f"int s = 0;\n{EACH}\ns += a[i] * 1.5; // slip\ns *= 10;",
    ),
    "two slips": (
        lambda numbers: sum(each >= 8 for each in numbers)
        + 10 * sum(each <= 1 for each in numbers),
        f"int s = 0;\n{EACH} {{\nif (a[i] > 8) // slip\ns++;\nif (a[i] < 1) // slip\ns += 10;\n}}",
    ),
}


@pytest.mark.parametrize("name", SLIPS)
def test_the_first_suspect_is_the_faulty_line(tmp_path, name):
    assert suspects(tmp_path, *SLIPS[name])[0].endswith("// slip")


def test_a_newline_that_is_taken_for_an_answer_leads_to_the_scanf():
    [suspect] = failure(grade("12.2", mistake("12.2", "bare_percent_c")))["suspects"]
    assert suspect["code"] == 'scanf("%c", &choice);' and "With a space" in suspect["why"]


def test_braces_are_not_offered_for_the_line_above_an_if():
    first = failure(grade("12.2", mistake("12.2", "upper_case_only")))["suspects"][0]
    assert first["code"] == "if (choice != 'x')"


def test_an_edit_that_overruns_a_block_mends_nothing(tmp_path):
    body = (
        "int *b = calloc(n, sizeof *b), s = 0, t = 0;\nmemcpy(b, a, n * sizeof *b);\n"
        f"{EACH} {{\ns += t * t;\nt = b[i];\n}}\nfree(b);"
    )
    named = suspects(tmp_path, squares, body)
    assert named and not any(line.startswith("for") for line in named)


def test_the_lines_that_led_there_are_named_when_no_small_change_mends_it(tmp_path):
    body = f"int s = 0;\n{EACH} {{\nif (a[i] == 77)\nbreak;\ns += a[i];\n}}"
    named = suspects(tmp_path, lambda numbers: squares(numbers) * 3 + 17, body)
    assert len(named) == 3 and any("s +=" in line or "s = s" in line for line in named)


def reasons(tmp_path, body, expected, above=""):
    course = Course(tmp_path, BATCH, {"cases/x.out": expected}, "file = p.c")
    source = program(body, above)
    named = failures(course.grade(source))[0].get("suspects", [])
    return [(source.split("\n")[each["line"] - 1], each["why"]) for each in named]


@pytest.mark.parametrize("before, expected", [("", "71\n"), ('puts("0");\n', "0\n71\n")])
def test_output_that_is_missing_leads_to_the_condition_that_kept_it(tmp_path, before, expected):
    body = f'{before}int n = 3 * 3;\nif (n % 5 > 40)\nprintf("%d\\n", n);'
    named = dict(reasons(tmp_path, body, expected))
    assert "from printing" in named["if (n % 5 > 40)"]
    assert "gap in the output" in named["int n = 3 * 3;"]


def test_a_printf_that_only_shows_a_value_is_not_the_first_suspect(tmp_path):
    named = reasons(tmp_path, 'int n = 4, s;\ns = n * n + n;\nprintf("%d\\n", s);', "977\n")
    assert named[0][0] == "s = n * n + n;"


def test_a_stray_statement_is_not_said_to_be_misplaced(tmp_path):
    named = reasons(tmp_path, 'int n = 4;\nprintf("%d", n);\nprintf("%d\\n", n);', "4\n")
    assert named[0][1].startswith("Without a call")


def test_output_that_a_memory_error_may_have_spoilt_leads_to_that(tmp_path):
    body = 'int a[2] = {0}, n = 9;\nint at = n * n * 7 % 100 / 33;\nprintf("%d\\n", a[at] * 0);'
    course = Course(tmp_path, BATCH, {"cases/x.out": "5\n"}, "file = p.c")
    checks = failures(course.grade(program(body)))
    named = [each["why"] for check in checks for each in check.get("suspects", [])]
    assert "memory error" in named[0]


def test_the_lines_that_led_there_are_those_of_the_run_that_was_judged(tmp_path):
    body = 'int n, s = 3 * 3;\nif (n)\ns = 5 * 5;\nprintf("%d\\n", s);'
    named = dict(reasons(tmp_path, body, "977\n"))
    assert "int n, s = 3 * 3;" in named and "s = 5 * 5;" not in named


@pytest.mark.parametrize(
    "body, words", [("putchar(0);", "code is 0"), ('printf("%f", 0.0 / 0.0);', "not a number")]
)
def test_strange_output_is_explained(tmp_path, body, words):
    assert words in Course(tmp_path, BATCH, {"cases/x.out": "7\n"}).message(body)


def test_a_condition_that_held_is_not_said_to_have_kept_anything_back(tmp_path):
    body = 'int n = 9;\nif (n > 1) {\nn++;\nexit(0);\nprintf("%d\\n", n);\n}'
    assert not [why for _, why in reasons(tmp_path, body, "71\n") if "kept line" in why]


def test_a_value_that_was_never_set_hides_no_other_slip(tmp_path):
    body = 'int n, sum;\nwhile (scanf("%d", &n) == 1)\nsum -= n;\nprintf("%d\\n", sum);'
    cases = {"cases/a.in": "3 4", "cases/a.out": "7\n", "cases/b.in": "9", "cases/b.out": "9\n"}
    answers, clean = failures(Course(tmp_path, BATCH, cases, "file = p.c").grade(program(body)))
    first = answers["suspects"][0]
    assert (first["code"], clean["cause"]) == ("sum -= n;", "uninitialised")
    assert "every visible case pass" in first["why"] and first["why"].endswith(" this check.")
