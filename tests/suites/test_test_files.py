"""What a test file does around its tests: its main, its fixtures and its includes."""

import re

import pytest

from courses import HEADERS, LEAKS, UNIT, Course
from kit import failure, failures, rpskit, write
from suites.test_frameworks import UNITY

MODULE = HEADERS + """
int *make(void) { return calloc(1, sizeof(int)); }
int pop(int *p) { if (!*p) exit(1); return (*p)--; }
void release(int *p) {
    *p = 0; free(p);
}"""
KEEPS = MODULE.replace("free(p);", "")
DECLARED = "int *make(void), pop(int *), *kept; void release(int *);\n"


def with_check(body, adds):
    return f"""#include <check.h>\n{DECLARED}
        START_TEST(first) {{ release(make()); }} END_TEST
        START_TEST(second) {{ {body} }} END_TEST
        int main(void) {{
            TCase *tests = tcase_create("a"); tcase_add_test(tests, first); {adds};
            Suite *all = suite_create("all"); suite_add_tcase(all, tests);
            srunner_run_all(srunner_create(all), CK_NORMAL);
        }}"""


def with_cmocka(body, second="cmocka_unit_test(second)", fixtures="0, 0", then=""):
    head = "".join(f"#include <{name}.h>\n" for name in "setjmp stdarg stddef cmocka".split())
    return f"""{head}{DECLARED}
        int up(void **state) {{ kept = make(); return 0; }}
        int down(void **state) {{ release(kept); return 0; }}
        void first(void **state) {{}}
        void second(void **state) {{ {body} }}
        int main(void) {{
            struct CMUnitTest all[] = {{cmocka_unit_test(first), {second}}};
            cmocka_run_group_tests(all, {fixtures}); {then}
        }}"""


def with_unity(first, main, head=DECLARED):
    return f"""#include "unity.h"\n{head}
        void first(void) {{ {first} }}
        void second(void) {{ TEST_ASSERT(pop(&(int){{2}}) == 2); }}
        int main(void) {{ {main} }}"""


def course_with(folder, tests):
    return Course(folder, UNIT + "time = 0.2", {"tests.c": tests, **UNITY}, checks=LEAKS)


def grade(folder, tests, source):
    return course_with(folder, tests).grade(source)


USES_BETWEEN = with_unity("kept = make();", "RUN_TEST(first); release(kept); RUN_TEST(second);")
MAKES_IN_MAIN = with_unity("", "kept = make(); RUN_TEST(first); RUN_TEST(second); release(kept);")


@pytest.mark.parametrize(
    "tests, cases",
    [
        (USES_BETWEEN, 2),
        (MAKES_IN_MAIN, 2),
        (with_cmocka("", fixtures="up, 0", then="release(kept);"), 2),
        (with_cmocka("int *p = make(); skip(); release(p);"), 1),
        (with_check("pop(make());", "tcase_add_exit_test(tests, second, 1)"), 2),
    ],
    ids=["between", "before", "after", "skip", "exit-test"],
)
def test_a_right_module_passes_every_test(tmp_path, tests, cases):
    done = rpskit(*course_with(tmp_path, tests).words("check"), write(tmp_path / "p.c", MODULE))
    assert done.returncode == 0 and len(re.findall("(?m)^ok ", done.stdout)) == cases


def test_what_the_module_made_for_main_must_be_freed(tmp_path):
    found = failure(grade(tmp_path, MAKES_IN_MAIN, KEEPS))
    assert found["cause"] == "leak" and "calloc" in found["code"]


@pytest.mark.parametrize("slip, cause", [("*(int *)0 = 1;", "crash"), ("for (;;);", "timeout")])
@pytest.mark.parametrize(
    "how",
    [{"fixtures": "up, down"}, {"second": "cmocka_unit_test_setup_teardown(second, up, down)"}],
)
def test_a_teardown_that_fails_costs_one_test(tmp_path, how, slip, cause):
    found = failure(
        grade(tmp_path, with_cmocka("", **how), MODULE.replace("*p = 0; free(p);", slip))
    )
    assert (found["cause"], found["code"], found["cases_failed"]) == (cause, slip, 1)


def test_an_included_source_that_exits_costs_as_a_linked_one_does(tmp_path):
    tests = with_unity("pop(&(int){0});", "RUN_TEST(first); RUN_TEST(second);", '#include "p.c"\n')
    found = failure(grade(tmp_path, tests, MODULE))
    assert found["cases_failed"] == 1 and "ended the whole program" in found["message"]


@pytest.mark.parametrize(
    "source", ["int one(void) { exit(0); }", "#define NDEBUG\nint one(void) { return 2; }"]
)
def test_an_included_source_cannot_pass_by_stopping_the_asserts(tmp_path, source):
    tests = '#include "p.c"\n#include <assert.h>\nint main(void) { assert(one() == 1); exit(0); }'
    assert grade(tmp_path, tests, HEADERS + source)["score"] == 0
    assert failures(grade(tmp_path, tests, HEADERS + "int one(void) { return 1; }")) == []
