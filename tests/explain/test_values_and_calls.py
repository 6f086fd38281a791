"""The values, the calls and the lines that a report tells of."""

import json

import pytest
from courses import BATCH, CONSOLE, NO_SUSPECTS, Course, program
from kit import failure, failures

NODE = "struct node { int value; struct node *next; };"


def failed(tmp_path, body, above="", cases=None, keys=NO_SUSPECTS):
    source = program(body, above)
    course = Course(tmp_path, BATCH, cases or {"cases/x.out": "6\n"}, keys)
    checks = failures(course.grade(source))
    return checks, [None, *source.split("\n")]


def values_of(check):
    return {each["name"]: each["value"] for each in check["values"]}


@pytest.mark.parametrize(
    "body, above, values",
    [
        (
            "int marks[3] = {7, 8, 9}, at = argc + 3;\nmarks[at] = 1;",
            "",
            {"marks": "{7, 8, 9} (3 elements)", "at": "4"},
        ),
        (
            "int sum = 12, count = argc - 1;\nsum = sum / count;",
            "",
            {"sum": "12", "count": "0"},
        ),
        (
            "struct node one = {5, NULL}, *at = &one;\nat->next->value = 1;",
            NODE,
            {"at": "a pointer to one, which is {value: 5, next: NULL}"},
        ),
        (
            'char name[4] = "Al";\nconst char *more = "exander";\nstrcat(name, more);',
            "",
            {"name": '"Al" (4 elements)', "more": '"exander"'},
        ),
        (
            "int total, step = 2;\ntotal += step;",
            "",
            {"total": "not set", "step": "2"},
        ),
    ],
)
def test_a_fault_comes_with_the_values_on_its_line(tmp_path, body, above, values):
    checks, lines = failed(tmp_path, body + '\nputs("6");', above)
    assert values_of(checks[-1]) == values
    assert lines[checks[-1]["line"]] == body.split("\n")[-1]


def test_the_calls_lead_from_the_fault_to_main(tmp_path):
    above = "int share(int n) { return 6 / n; }\nint half(int n) {\nreturn share(n - 1);\n}"
    checks, lines = failed(tmp_path, 'printf("%d\\n", half(argc));', above)
    calls = checks[-1]["calls"]
    assert [call["function"] for call in calls] == ["share", "half", "main"]
    assert lines[calls[1]["line"]] == "return share(n - 1);"
    assert values_of(checks[-1]) == {"n": "0"}


def test_an_endless_loop_is_named_and_not_the_one_inside_it(tmp_path):
    body = "int left = 3, n = 0;\nwhile (left > 0) {\nfor (int i = 0; i < 50; i++)\nn ^= i;\n}"
    [check], lines = failed(tmp_path, body)
    assert lines[check["line"]] == "while (left > 0) {"
    assert "`left` did not change" in check["message"]
    assert f"last set on line {check['line'] - 1}, before the loop" in check["message"]


def test_a_loop_whose_variable_changes_is_not_said_to_stand_still(tmp_path):
    [check], lines = failed(tmp_path, "unsigned left = 3;\nwhile (left != 0)\nleft -= 2;")
    assert lines[check["line"]] == "while (left != 0)"
    assert "did not change" not in check["message"]


def test_a_wrong_value_is_traced_to_the_line_that_set_it(tmp_path):
    body = 'int sum = 0;\nfor (int i = 1; i < 3; i++)\nsum += i;\nprintf("%d\\n", sum);'
    [check], lines = failed(tmp_path, body)
    assert f"It got that value on line {lines.index('sum += i;')}" in check["message"]
    assert check["trace"] == "make trace ASSIGN=a CASE=x"


@pytest.mark.parametrize(
    "body",
    [
        'int n = 0, a[2] = {0};\nscanf("%d", &n);\nprintf("%d\\n", n < 9 ? 6 : a[n]);',
        'int n = 0;\nscanf("%d", &n);\nint m = n + 1;\nprintf("%d\\n", n < 9 ? 6 : m);',
        'int n = 0;\nscanf("%d", &n);\nwhile (n > 9);\nputs("6");',
    ],
)
def test_a_hidden_case_gives_away_no_value(tmp_path, body):
    cases = {"cases/x.in": "1\n", "cases/x.out": "6\n"}
    cases |= {"cases/hidden-y.in": "48271\n", "cases/hidden-y.out": "6\n"}
    course = Course(tmp_path, BATCH, cases, "file = p.c\nhidden = hidden-*")
    result = course.grade(program(body))
    assert failures(result)
    for check in result["checks"]:
        assert not {"values", "calls", "trace", "suspects"} & {k for k in check if check[k]}
        assert "4827" not in json.dumps(check.get("message"))


def report_on(tmp_path, expected, body, compare="words"):
    course = Course(
        tmp_path, f"{BATCH}compare = {compare}\n", {"cases/x.out": expected}, "file = p.c"
    )
    return failures(course.grade(program(body)))[0]


@pytest.mark.parametrize("compare", ["words", "exact"])
def test_a_string_names_the_line_that_set_its_first_wrong_element(tmp_path, compare):
    body = "char s[4] = \"abc\";\ns[0] = 'c';\ns[2] = s[0];\nputs(s);"
    message = report_on(tmp_path, "cba\n", body, compare)["message"]
    assert "its element 2" in message and "s[2] = s[0];" in message


def test_extra_text_at_the_very_end_is_shown_beside_the_last_line(tmp_path):
    message = report_on(tmp_path, "it is zero\n", 'printf("it is zero.");')["message"]
    assert "expected: it is zero" in message


def test_a_declaration_is_not_said_to_give_a_value(tmp_path):
    check = report_on(tmp_path, "77\n", 'int x;\nprintf("%d\\n", x);')
    assert "without a proper value" in check["suspects"][1]["why"]


def test_a_wrong_word_leads_to_the_condition_that_chose_it(tmp_path):
    body = 'int a = 6, b = 4;\nif (a / 4 == b / 3 && a % 5 == b % 3)\nputs("Yes");\n'
    body += 'else if (a * b == 77)\nputs("No");'
    reasons = [each["why"] for each in report_on(tmp_path, "No\n", body)["suspects"]]
    assert any(why.startswith("Its condition decides whether line") for why in reasons)


def test_the_line_that_set_a_wrong_value_comes_before_the_loop_around_it(tmp_path):
    body = 'int sum = 0;\nfor (int i = 1; i < 3; i++)\nsum = abs(i);\nprintf("%d\\n", sum);'
    course = Course(tmp_path, BATCH, {"cases/x.out": "4242\n"}, "file = p.c")
    assert failure(course.grade(program(body)))["suspects"][0]["code"] == "sum = abs(i);"


def test_a_space_that_is_typed_at_the_edge_of_a_line_is_shown(tmp_path):
    course = Course(tmp_path, CONSOLE, {"cases/x.txt": "? {{ a b }}\nyes\n"})
    assert "type: ·a b·↵" in course.message('printf("? "); getchar(); puts("no");')


def test_an_array_that_is_not_set_leads_to_its_declaration(tmp_path):
    source = program('int a[2][sizeof "a"[0] + 1];\nprintf("%d\\n", 5 + a[1][argc]);')
    told = failure(Course(tmp_path, BATCH, {"cases/x.out": "5\n"}).grade(source))
    assert f"Line {told['line'] - 1} declares `a` without one" in told["message"]


def test_a_change_that_is_lost_is_a_suspect_though_nothing_depends_on_it(tmp_path):
    above = "void add(int count)\n{\ncount = count + 4242;\n}"
    source = program('int a = 0;\nadd(a);\nprintf("%d\\n", a);', above)
    check = failure(Course(tmp_path, BATCH, {"cases/x.out": "4242\n"}, "file = p.c").grade(source))
    assert check["suspects"][0]["code"] == "count = count + 4242;"
    assert "own copy" in check["message"]
