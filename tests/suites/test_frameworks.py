"""A unit test passes exactly when its real framework says so."""
import os
import re
from pathlib import Path

import pytest

import plainly
from courses import HEADERS, LEAKS, NO_SUSPECTS, UNIT, Course
from kit import failure, failures, refusal, rpskit, run, write

FILES = Path(__file__).parent / "frameworks"
TEST_FILES = sorted(FILES.glob("c*_*.c"))
MODULES = ["module", "wrong_values", "wrong_crashes", "wrong_exits"]
TWICE = "int twice(int n) { return 2 * n; }\n"


def own_verdicts(tests, module, folder):
    """Each test that the framework got to, in order, and whether it passed."""
    framework = tests.name.split("_")[0]
    libraries = run("pkg-config", "--libs", framework, status=0).stdout.split()
    program = plainly.build(tests, folder / "real", module, *libraries)
    printed = run(program, cwd=folder, env={"CK_VERBOSITY": "silent", "CK_TAP_LOG_FILE_NAME": "-"})
    if framework == "cmocka":
        passed = re.findall(r"\[       OK \] (.*)", printed.stdout)
        skipped = re.findall(r"\[  SKIPPED \] (.*)", printed.stdout)
        begun = re.findall(r"\[ RUN      \] (.*)", printed.stdout)
        return {name: None if name in skipped else name in passed for name in begun}
    verdicts = {}
    for failed, name in re.findall(r"^(not )?ok \d+ - .*?:.*?:(\w+): ", printed.stdout, re.M):
        verdicts[name] = verdicts.get(name, True) and not failed
    return verdicts


@pytest.mark.parametrize("module", MODULES)
@pytest.mark.parametrize("tests", TEST_FILES, ids=lambda path: path.stem)
def test_each_verdict_is_the_frameworks_own(tmp_path, tests, module):
    expected = own_verdicts(tests, FILES / f"{module}.c", tmp_path)
    files = {"tests.c": tests.read_text(), "module.h": (FILES / "module.h").read_text()}
    course = Course(tmp_path, UNIT, files, NO_SUSPECTS, LEAKS * (module == "module"))
    done = rpskit(*course.words("check"), FILES / f"{module}.c")
    verdicts = {}
    for word, name in re.findall(r"^(ok|FAIL) +(.*)", done.stdout, re.M):
        verdicts[name] = verdicts.get(name, True) and word == "ok"
    fixtures = {"checked_setup", "unchecked_setup"} & set(expected)
    assert {name: verdicts.get(name) for name in expected.keys() - fixtures} == {
        name: expected[name] for name in expected.keys() - fixtures
    }
    assert expected and done.returncode == (module != "module"), done.stdout


# Just enough of Unity's interface, since courses bring their own copy.
UNITY = {
    "unity.h": """
        void UnityBegin(const char *file), UnityDefaultTestRun(void (*)(void), const char *, int);
        int UnityEnd(void);
        extern int failed_at, is_ignored;
        #define UNITY_BEGIN() UnityBegin(__FILE__)
        #define UNITY_END() UnityEnd()
        #define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)
        #define TEST_IGNORE() do { is_ignored = 1; return; } while (0)
        #define TEST_ASSERT(holds) do { if (!(holds)) failed_at = __LINE__; } while (0)
        """,
    "unity.c": r"""
        #include <stdio.h>
        int failed_at, is_ignored;
        static int failures;
        void UnityBegin(const char *file) { failures = 0; }
        void UnityDefaultTestRun(void (*test)(void), const char *name, int line) {
            failed_at = is_ignored = 0;
            test();
            failures += failed_at > 0;
            printf("t.c:%d:%s:%s\n", failed_at, name,
                   is_ignored ? "IGNORE" : failed_at ? "FAIL: It is false" : "PASS");
        }
        int UnityEnd(void) { return failures; }
        """,
}


def four_tests(head, test, main):
    return head + "int twice(int);\n" + "".join(test.replace("#", str(n)) for n in range(4)) + main


FOUR = {
    "check": four_tests(
        "#include <check.h>\n", "START_TEST(t#) { ck_assert_int_eq(twice(#), #+#); } END_TEST\n", ""
    ),
    "cmocka": four_tests(
        "".join(f"#include <{name}.h>\n" for name in "setjmp stdarg stddef cmocka".split()),
        "void t#(void **state) { assert_int_equal(twice(#), #+#); }\n",
        "int main(void) { struct CMUnitTest all[] = {"
        + "".join(f"cmocka_unit_test(t{n})," for n in range(4))
        + "}; return cmocka_run_group_tests(all, 0, 0); }",
    ),
    "unity": four_tests(
        '#include "unity.h"\nstatic void test_helper(void) { TEST_ASSERT(0); }\n'
        "void test_later(void) { TEST_IGNORE(); }\n",
        "void test#(void) { TEST_ASSERT(twice(#) == #+#); }\n",
        "",
    ),
}


def with_slip(slip):
    return HEADERS + f"int twice(int n) {{ if (n == 1) {{\n{slip}\n}} return 2 * n; }}"


def unit_course(folder, tests, suite=UNIT, **more):
    return Course(folder, suite, {"tests.c": tests, **UNITY}, NO_SUSPECTS, **more)


@pytest.mark.parametrize("framework", FOUR)
@pytest.mark.parametrize(
    "slip, cause, words",
    [
        ("return 5;", "wrong-result", "twice(1)"),
        ("return *(int *)0;", "crash", "segmentation fault"),
        ("for (;;);", "timeout", "out of time"),
        ("_exit(3);", None, None),
        ("return fork();", "not-allowed", "fork"),
    ],
)
def test_one_test_costs_that_test_alone(tmp_path, framework, slip, cause, words):
    result = unit_course(tmp_path, FOUR[framework], UNIT + "time = 0.2").grade(with_slip(slip))
    found = failure(result)
    assert (result["score"], found["cases"], found["cases_failed"]) == (8, 4, 1)
    assert not cause or (found["cause"] == cause and words in found["message"])
    assert cause in (None, "wrong-result") or found["code"] == slip


@pytest.mark.parametrize("framework", FOUR)
@pytest.mark.parametrize(
    "slip, cause",
    [("((char *)malloc(1))[1] = 0;", "memory-error"), ('fopen("f", "w");', "leak")],
)
def test_memory_is_checked_in_every_framework(tmp_path, framework, slip, cause):
    result = unit_course(tmp_path, FOUR[framework], checks=LEAKS).grade(with_slip(slip))
    assert (failures(result)[0]["cause"], failures(result)[0]["code"]) == (cause, slip)
    assert result["checks"][0]["score"] == 8


@pytest.mark.parametrize("framework", ["cmocka", "unity"])
def test_ending_the_run_with_a_forged_report_passes_nothing(tmp_path, framework):
    forged = r'puts("t.c:1:test1:PASS\n[       OK ] t1"); exit(0);'
    result = unit_course(tmp_path, FOUR[framework]).grade(with_slip(forged))
    assert result["score"] == 8 and "ended the whole program" in failure(result)["message"]


ASSERTS = "#include <assert.h>\nint twice(int);\nint main(void) { assert(twice(1) == 2); }\n"


@pytest.mark.parametrize(
    "slip, words",
    [("", None), ("return 5;", "assert(twice(1) == 2)"), ("exit(0);", "ended the whole program")],
)
def test_a_main_with_asserts_is_one_case(tmp_path, slip, words):
    result = unit_course(tmp_path, ASSERTS).grade(with_slip(slip))
    assert result["score"] == (0 if words else 10)
    assert not words or words in failure(result)["message"]


@pytest.mark.parametrize(
    "source, words",
    [
        ("int other;", "does not define twice"),
        (TWICE + "int helper(void) { return 1; }", "by you and by the course"),
        (TWICE + "int unused(void) { return nowhere(); }", "nowhere does not exist"),
    ],
)
def test_what_gcc_will_not_link_with_the_tests_gets_nothing(tmp_path, source, words):
    result = unit_course(tmp_path, ASSERTS + "int helper(void) { return 0; }").grade(source)
    assert result["score"] == 0 and words in failure(result)["message"]


def test_a_leftover_main_and_an_included_source_link(tmp_path):
    course = unit_course(tmp_path, ASSERTS)
    assert course.grade(TWICE + "int main(void) { return nowhere(); }")["score"] == 10
    write(course.folder / "tests.c", '#include "p.c"\n' + ASSERTS)
    assert course.grade("static " + TWICE + "int kept; int main(void) {}")["score"] == 10


def test_a_fixture_that_crashes_fails_its_own_group(tmp_path):
    tests = FOUR["check"] + """
        static void set_up(void) { twice(1); }
        int main(void) {
            TCase *a = tcase_create("a"), *b = tcase_create("b");
            tcase_add_unchecked_fixture(a, set_up, 0);
            tcase_add_test(a, t0); tcase_add_test(b, t2); tcase_add_test(b, t3);
            Suite *all = suite_create("all");
            suite_add_tcase(all, a); suite_add_tcase(all, b);
            srunner_run_all(srunner_create(all), CK_NORMAL);
        }"""
    found = failure(unit_course(tmp_path, tests).grade(with_slip("abort();")))
    assert (found["cause"], found["cases"], found["cases_failed"]) == ("crash", 3, 1)


def test_one_test_can_be_run_by_its_name(tmp_path):
    words = unit_course(tmp_path, FOUR["check"]).words("run")
    source = write(tmp_path / "p.c", with_slip("return 5;"))
    assert rpskit(*words, source, "--case", "t1", status=1).stdout.startswith("FAIL  t1\n\n")
    assert "no case named t9" in refusal(*words, source, "--case", "t9")


@pytest.mark.parametrize("framework, package", [("check", "check"), ("cmocka", "libcmocka-dev")])
def test_a_missing_framework_is_no_grade(tmp_path, framework, package):
    words = unit_course(tmp_path, FOUR[framework]).words("grade")
    env = {**os.environ, "PKG_CONFIG_LIBDIR": str(tmp_path)}
    told = refusal(*words, write(tmp_path / "p.c", TWICE), env=env)
    assert f"apt-get install pkg-config {package}" in told
