"""A wrong program is told what is wrong, and where."""
import json
import os
import xml.etree.ElementTree as ElementTree

import pytest

from courses import CONSOLE, NO_SUSPECTS, Course, program
from kit import (
    BEAT_LAST,
    ROOT,
    edited,
    failure,
    grade,
    mistake,
    reference,
    refusal,
    rpskit,
    run,
    strategy,
    write,
)


@pytest.mark.parametrize(
    "assignment, name, cause, words, code",
    [
        (
            "12.1",
            "reads_before_prompt",
            "wrong-output",
            "before it has printed",
            'scanf("%s", name1)',
        ),
        ("12.1", "missing_space", "wrong-output", "A space (·) is missing", "Player two"),
        ("12.1", "loop_at_end_of_input", "wants-input", "waits for more input", "Round"),
        (
            "12.1",
            "eight_bytes_for_scissors",
            "memory-error",
            "move1, which has 8 byte(s)",
            'scanf("%s", move1)',
        ),
        ("12.1", "endless_output", "output-flood", "loop that never ends", "while (again"),
        ("12.1", "segfault", "crash", "segmentation fault", 'scanf(" %c", again)'),
        ("12.1", "reads_after_goodbye", "wants-input", "should end", "getchar"),
        ("12.2", "counters_never_set", "uninitialised", "a value. Line 9 declares", "Ada: %d"),
        ("13.1", "calls_exit", "interface", "must return", "exit(0)"),
        ("14.1", "empty_history", "memory-error", "count is 0", "prev[count - 1]"),
        ("14.1", "divides_by_count", "crash", "divided by zero", "% count"),
        ("14.2", "room_for_1000", "memory-error", "4000 bytes", "moves1[i]"),
    ],
)
def test_a_fault_gets_its_cause_and_line(assignment, name, cause, words, code):
    path = mistake(assignment, name)
    check = failure(grade(assignment, path))
    assert (check["cause"], check["file"]) == (cause, path.name)
    assert words in check["message"] and "Sanitizer" not in json.dumps(check)
    assert code in path.read_text().splitlines()[check["line"] - 1]


@pytest.mark.parametrize(
    "statement, cause, words",
    [
        ("int a[3]; a[round + 2] = 1;", "memory-error", "index 3"),
        ("int a[3], i; a[i] = 1;", "uninitialised", "`i` is used"),
        ("char *p = malloc(1); free(p); *p = 1;", "memory-error", "after freeing"),
        ("char *p = malloc(1); free(p); free(p);", "memory-error", "twice"),
        ('char c; sscanf("7", "%d", &c);', "memory-error", "c, which has 1 byte(s)"),
        ("assert(round == 2);", "crash", "assert(round == 2)"),
        ("abort();", "crash", "aborted"),
        ("void (*f)(void) = 0; f();", "crash", "NULL pointer"),
        ("raise(SIGTERM);", "crash", "Terminated"),
        ("pause();", "timeout", "waits for a signal"),
        ("raise(SIGSEGV);", "crash", "segmentation fault"),
        ("char *p; *p = 1;", "uninitialised", "`p` is used"),
        ("void again(void) { again(); } again();", "crash", "ran out of stack"),
        ("for (;;) memset(malloc(1 << 20), 1, 1 << 20);", "memory-limit", "more memory"),
    ],
)
def test_each_kind_of_crash_is_told_in_plain_words(tmp_path, statement, cause, words):
    course = Course(tmp_path, CONSOLE, {"cases/x.txt": "end\n"}, NO_SUSPECTS)
    headers = "#include <assert.h>\n#include <signal.h>"
    check = failure(course.grade(program(f'int round = 1; {statement} puts("end");', headers)))
    assert check["cause"] == cause and words in check["message"]


def test_a_hang_is_placed_at_its_loop(tmp_path):
    course = Course(tmp_path, CONSOLE + "time = 0.2", {"cases/x.txt": "end\n"}, NO_SUSPECTS)
    check = failure(course.grade(program("int n = 0;\nwhile (n < 5)\nn *= 2;")))
    assert (check["cause"], check["code"]) == ("timeout", "while (n < 5)")
    assert "ran out of time" in check["message"]


def test_a_difference_is_told_once_with_a_caret_and_the_input():
    lines = rpskit("grade", "12.1", mistake("12.1", "misspelt_branch")).stdout.splitlines()
    [at] = [i for i, line in enumerate(lines) if "yours:" in line]
    caret = lines[at + 1].index("^")
    assert lines[at][caret:] == "ors!"
    assert "type: Gus↵ Hana↵ Scissors↵ Rock↵" in "\n".join(lines)
    assert (
        len(rpskit("grade", "12.1", mistake("12.1", "misspelt_prompt")).stdout.splitlines()) <= 40
    )


def test_a_wrong_game_is_told_round_by_round():
    message = failure(grade("13.1", mistake("13.1", "wrong_player_paid")))["message"]
    assert "max_rounds is 1." in message and "P1 +2" in message


def test_the_sanitizers_words_are_there_when_asked_for():
    assert (
        "AddressSanitizer"
        in rpskit("grade", "12.1", mistake("12.1", "segfault"), "--verbose").stdout
    )


@pytest.mark.parametrize(
    "source, words",
    [
        ("#include <conio.h>\n", "only on Windows"),
        ('int main() {\nint n; scanf_s("%d", &n); }', "Microsoft"),
        ("int main() {\nputs(“hi”); }", "curly quote"),
        ("int main() {\nreturn getch(); }", "only on Windows"),
        ("#include <iostream>\n", "C++"),
        ("public class RPS {\n}", "Java"),
        ("int main() {\nint a = 1\nreturn a; }", "semicolon"),
        ("int main() {\nbool a; }", "stdbool"),
        ("int mian() { return 0; }", "does not define main"),
    ],
)
def test_a_compile_error_gets_a_hint(grade_source, source, words):
    result = grade_source("12.1", source)
    check = failure(result)
    assert result["score"] == 0 and words in check["message"]
    assert check["cause"] == "interface" or check["line"] >= 1


@pytest.mark.parametrize(
    "name, content, cause, words",
    [
        ("rps.c", "int main() {}".encode("utf-16"), "bad-file", "UTF-16"),
        ("rps.c", "int main() {}".encode("utf-16-le"), "bad-file", "UTF-16"),
        ("rps.c", rb"{\rtf1 int main}", "bad-file", "word processor"),
        ("rps.c", b"PK\3\4", "bad-file", "word-processor"),
        ("rps.c", b"\n", "bad-file", "empty"),
        ("rps.c", b"x" * (5 << 20), "bad-file", "4 MB"),
        ("rps.c.txt", b"int main() {}", "bad-file", "wrong name"),
        ("RPS.java", b"class RPS {}", "bad-file", "wrong name"),
        ("work.zip", b"PK\3\4", "bad-file", "zip"),
        ("main.c", b"int main() {}", "missing-file", "main.c"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_source_gets_one_message(tmp_path, name, content, cause, words):
    check = failure(grade("12.1", write(tmp_path / name, content).parent))
    assert check["cause"] == cause and words in check["message"]


@pytest.mark.parametrize(
    "words, reason",
    [
        (["grade", "99.9", "."], "unknown assignment"),
        (["grade", "rps", "/no/such"], "no such file"),
        (["grade", "rps", ".", "--format", "xml"], "--format"),
        (["grade"], "usage"),
        (["tournament", "/no/such"], "no such file"),
        (["tournament", ".", "--jobs", "0"], "--jobs"),
        (["tournament", ".", "--bogus"], "--bogus"),
        (["frobnicate"], "unknown command"),
    ],
)
def test_bad_input_gets_one_line(words, reason):
    assert reason in refusal(*words)


def test_a_broken_compiler_is_not_a_students_zero(tmp_path):
    compiler = write(
        tmp_path / "bin" / "gcc",
        '#!/bin/sh\ncase "$*" in *submission.c*) exit 1;; ' 'esac\nexec /usr/bin/gcc "$@"\n',
    )
    compiler.chmod(0o755)
    env = {**os.environ, "RPSKIT_CC": str(compiler), "XDG_CACHE_HOME": str(tmp_path)}
    assert "cannot build" in refusal("grade", "rps", ROOT / "reference" / "12.1", env=env)


@pytest.mark.parametrize("launcher", ["grade", "tournament"])
def test_the_launchers_work_from_anywhere(launcher, tmp_path):
    (tmp_path / "link").symlink_to(ROOT / "grader" / launcher)
    assert run(tmp_path / "link", "--version", cwd="/", status=0).stdout.startswith("rpskit 1.")


def test_every_command_has_help():
    commands = [
        line.split()[0] for line in rpskit("--help").stdout.splitlines() if line[:2] == "  "
    ]
    assert len(commands) == 16
    for command in commands:
        assert f"rpskit {command}" in rpskit(command, "--help", status=0).stdout


@pytest.mark.parametrize("form", ["text", "json", "junit", "gradescope", "github"])
def test_a_hidden_case_stays_hidden_until_revealed(tmp_path, form):
    source = write(
        tmp_path / "rps.c",
        edited(
            reference("12.1"),
            (
                'printf("%s wins!\\n", name);',
                'if (name[1] == 39 || *name < 0) puts(name); else printf("%s wins!\\n", name);',
            ),
        ),
    )
    words = ["grade", "12.1", source, "--format", form, "--verbose"]
    printed = rpskit(*words, status=1).stdout
    assert "hidden case" in printed and "R2-D2" not in printed and "Zoë" not in printed
    assert "hidden-names" in rpskit(*words, "--reveal").stdout


def test_a_hidden_opponent_stays_hidden(grade_source):
    body = 'if (count == 7 && !memcmp(prev, (int[]){2, 2, 1, 0, 1, 0, 0}, 28)) assert(!"seen");'
    check = failure(grade_source("14.1", strategy(body + BEAT_LAST)))
    assert check["cause"] == "crash" and "scissors" not in check["message"]


def test_what_a_student_prints_stays_text_in_every_format(tmp_path):
    source = write(
        tmp_path / "a,b" / "rps.c",
        edited(reference("12.1"), ("Let's", r"::error::]]></pre><b>\001\377%0A\n::add-mask::")),
    )
    summary = tmp_path / "summary"

    def printed(form):
        return rpskit(
            "grade",
            "rps",
            "a,b",
            "--format",
            form,
            cwd=tmp_path,
            status=1,
            env={**os.environ, "GITHUB_STEP_SUMMARY": str(summary)},
        ).stdout

    suite = ElementTree.fromstring(printed("junit"))[0]
    assert suite.get("failures") == "1" and "]]></pre>" in suite.find("*/failure").text
    gradescope = json.loads(printed("gradescope"))
    assert gradescope["score"] == sum(test["score"] for test in gradescope["tests"]) == 9
    assert {gradescope["output_format"], *(t["output_format"] for t in gradescope["tests"])} == {
        "text"
    }
    commands = [line for line in printed("github").splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == 3 and commands[0].startswith("::stop-commands::")
    line = 1 + source.read_text().split("::error")[0].count("\n")
    assert f"file=a%2Cb/rps.c,line={line}::" in commands[2] and "%250A" in commands[2]
    assert "<b>" not in summary.read_text() and "9/10" in summary.read_text()


def test_a_blank_line_too_many_may_come_from_the_line_before(tmp_path):
    course = Course(tmp_path, CONSOLE, {"cases/x.txt": "a\n\nb\n"})
    assert "just before" in course.message('printf("a\\n\\n"); puts("\\nb");')


def test_a_check_that_is_the_instructors_is_not_said_to_wait_for_a_mend(tmp_path):
    secret = "[suite secret]\nkind = batch\ncases = secret/*.out\n"
    secret += "[check secret]\nkind = output\ntitle = Secret\npoints = 3\nsuite = secret\n"
    files = {"cases/x.txt": "a\n", "cases/y.txt": "b\n"}
    files[".starter/p.c"] = ""  # as in a handout
    course = Course(tmp_path, CONSOLE, files, checks=secret)
    told = rpskit(*course.words("grade"), write(tmp_path / "p.c", program('puts("a");'))).stdout
    assert "FAIL" in told and "only your instructor" in told and "once you mend" not in told
