"""Generated cases, and the edits of a reference that verify finds no case for."""

import re

import pytest

from courses import BATCH, CONSOLE, Course, program
from kit import failures, refusal, rpskit, write

WINNER = """int a, b;
if (scanf("%d %d", &a, &b) != 2)
    return 1;
if (a > b)
    puts("first");
else
    puts("second");"""
PAIRS = "echo $(($1 * 7 % 5)) $(($1 * $1 % 1013))\n"
ANY_PAIR = "echo $(($1 % 17)) $(($1 % 13))\n"


def course(root, script=PAIRS, count=12, body=WINNER, kind=BATCH, files=None, **options):
    keys = f"generator = sh generate.sh\ngenerated = {count}\n" if script else ""
    made = Course(root, kind + keys, {"generate.sh": script or "", **(files or {})}, **options)
    write(root / "reference/a/p.c", program(body))
    write(root / "starter/a/p.c", program(""))
    return made


def inputs(made):
    return [path.read_text() for path in sorted(made.folder.glob("cases/gen-*.in"))]


def snapshot(made):
    return {path: path.read_bytes() for path in made.folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("kind", [BATCH, CONSOLE])
def test_generated_cases_are_ordinary_and_the_smallest_that_fails_is_shown(tmp_path, kind):
    made = course(tmp_path, kind=kind)
    assert "12 generated cases" in rpskit(*made.words("record"), status=0).stdout
    kept = inputs(made)
    assert len(set(kept)) == 12 and kept == sorted(kept, key=len)
    before = snapshot(made)
    rpskit(*made.words("record"), status=0)
    assert snapshot(made) == before
    (made.folder / "generate.sh").unlink()
    assert made.score(WINNER) == 10
    first = 1 + next(i for i, text in enumerate(kept) if int(text.split()[1]) > 9)
    message = made.message(WINNER.replace("a > b", "a > b || b > 9"))
    assert f'"gen-{first:03}"' in message


def test_a_smaller_number_removes_only_generated_cases(tmp_path):
    rpskit(*course(tmp_path, files={"cases/gen-own.in": "1 2\n"}).words("record"), status=0)
    made = course(tmp_path, count=3)
    assert "run rpskit record a" in refusal(*made.words("verify"))
    rpskit(*made.words("record"), status=0)
    names = {path.stem for path in made.folder.glob("cases/*")}
    assert names == {"gen-001", "gen-002", "gen-003", "gen-own"}


def test_a_result_that_the_author_deleted_stays_deleted(tmp_path):
    made = course(tmp_path, body='fputs("working\\n", stderr);' + WINNER)
    rpskit(*made.words("record"), status=0)
    assert len([path.unlink() for path in made.folder.glob("cases/*.err")]) == 12
    rpskit(*made.words("record"), status=0)
    assert made.score(WINNER) == 10


def test_a_driver_suite_takes_scenarios_from_a_generator_in_c(tmp_path):
    rpskit("new", "d", "digits", "--kind", "driver", "--course", tmp_path, status=0)
    folder = tmp_path / "assignments/d"
    keys = "kind = driver\ngenerator = generate.c\ngenerated = 5"
    manifest = (folder / "manifest.ini").read_text().replace("kind = driver", keys)
    write(folder / "manifest.ini", manifest)
    write(folder / "generate.c", program('printf("%d\\n", 9000 / atoi(argv[1]) / atoi(argv[1]));'))
    rpskit("record", "d", "--course", tmp_path, status=0)
    assert re.match(r"> 562\n= \w+: 13\n", (folder / "cases/gen-001.txt").read_text())
    rpskit("verify", "d", "--course", tmp_path, status=0)
    assert "generate.c" not in rpskit("list", "--files", "d", "--course", tmp_path).stdout


@pytest.mark.parametrize(
    "fault",
    [
        "abort();",
        "char room[2]; strcpy(room, argv[0]); puts(room);",
        'int unset[2]; printf("%d", unset[a % 2]);',
    ],
)
def test_a_fault_of_the_reference_names_the_seed_and_changes_nothing(tmp_path, fault):
    rpskit(*course(tmp_path).words("record"), status=0)
    made = course(tmp_path, body=WINNER + f"if (b == 49) {{ {fault} }}")
    before = snapshot(made)
    assert 'seed 7 gave the input "4 49\\n"' in refusal(*made.words("record"))
    assert snapshot(made) == before


@pytest.mark.parametrize(
    "script, words",
    [
        ("echo 1 2", "only 1 different input"),
        ("echo broken >&2; exit 3", "failed with the seed 1: broken"),
        ("exec yes", "printed more than 16 MB"),
    ],
)
def test_a_bad_generator_is_named(tmp_path, script, words):
    assert words in refusal(*course(tmp_path, script).words("record"))


@pytest.mark.parametrize(
    "keys, words",
    [
        ("generated = 3\n", "needs a generator"),
        ("generator = sh x\n", "generated"),
        ("generator = sh x\ngenerated = lots\n", "from 0 to 9999"),
        ("generator = no-such-program\ngenerated = 1\n", "Name a C file"),
    ],
)
def test_a_misused_key_is_named(tmp_path, keys, words):
    assert words in refusal(*course(tmp_path, None, kind=BATCH + keys).words("record"))


WEAK = {"cases/less.in": "1 2\n", "cases/more.in": "2 1\n"}


def test_verify_lists_the_edit_that_no_case_catches(tmp_path):
    highest = "int most = a;\nif (b > most)\n most = b;\nfflush(stdout);"
    made = course(tmp_path, None, files=WEAK, body=WINNER + highest + 'printf("%d", most);')
    rpskit(*made.words("record"), status=0)
    printed = rpskit(*made.words("verify"), status=0).stdout
    assert re.findall(r"p\.c:\d+: (.*)\n +Not caught: (.*)", printed) == [
        ("if (a > b)", "> becomes >=.")
    ]
    assert "single edits" not in rpskit(*made.words("verify", "--quick"), status=0).stdout


def test_verify_says_which_of_a_lines_like_tokens_it_changed(tmp_path):
    body = 'int sum = 0, most = 0;\nif (a > most)\n most = a;\nprintf("%d", sum + most);'
    made = course(tmp_path, None, files={"cases/more.in": "2 1\n"}, body=WINNER + body)
    rpskit(*made.words("record"), status=0)
    assert "the second 0 becomes 1" in rpskit(*made.words("verify"), status=0).stdout


def test_verify_finds_an_input_and_says_how_to_keep_it(tmp_path):
    made = course(tmp_path, ANY_PAIR, 0, files=WEAK)
    rpskit(*made.words("record"), status=0)
    tie_goes_first = program(WINNER.replace("a > b", "a >= b"))
    assert made.grade(tie_goes_first)["score"] == 10
    printed = rpskit(*made.words("verify"), status=0).stdout
    assert 'The input "1 1\\n" catches it' in printed
    command = re.search("rpskit (record .*)", printed)[1].split()
    rpskit(*command, "--course", tmp_path, status=0)
    assert '"seed-1"' in failures(made.grade(tie_goes_first))[0]["message"]
    assert "Not caught" not in rpskit(*made.words("verify"), status=0).stdout


def test_an_edit_that_only_the_added_checks_catch_is_not_listed(tmp_path):
    fill = "struct { int two[2], after; } s;\nfor (int i = 0; i < 2; i++)\n s.two[i] = a - a;\n"
    cases = {**WEAK, "cases/tie.in": "1 1\n"}
    made = course(tmp_path, None, files=cases, body=WINNER + fill + "return s.two[0] * s.two[1];")
    rpskit(*made.words("record"), status=0)
    assert "i < 2" not in rpskit(*made.words("verify"), status=0).stdout


@pytest.mark.parametrize("script", [None, PAIRS])
def test_where_some_cases_must_fail_a_program_that_always_does_loses_points(tmp_path, script):
    body = 'int a; scanf("%d", &a); puts("read"); if (a == 2) return 1;'
    made = course(tmp_path, script, body=body, files={} if script else WEAK)
    rpskit(*made.words("record"), status=0)
    assert made.score(body) == 10 and made.score('puts("read"); return 1;') < 7
