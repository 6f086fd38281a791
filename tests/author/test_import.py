"""rpskit new --from gives the share that the tests' own grader would. These sources are made up."""

import json

import pytest

from courses import program
from kit import failures, grade, refusal, rpskit, run, write, write_class

RIGHT = """#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
    int n = 0;
    if (count > 1)
        n = atoi(words[1]);
    else
        scanf("%d", &n);
    printf("Twice %d is %d\\n", n, 2 * n);
    return n < 0;
}
"""
SQUARES = RIGHT.replace("2 * n", "n * n")


class Imported:
    def __init__(self, folder, files, source, name="twice"):
        self.folder, self.own = folder, ["--course", folder / "course"]
        (folder / "course").mkdir()
        path = write_class(folder / "old", files) / source
        self.told = rpskit("new", "9", name, "--from", path, *self.own, status=0).stdout
        self.assignment = folder / "course/assignments/9"

    def grade(self, source, name="twice.c"):
        return grade("9", write(self.folder / "work" / name, source), *self.own)

    def share(self, *work):
        result = self.grade(*work)
        return result["score"], result["max_score"]


def classroom(*tests):
    return {".github/classroom/autograding.json": json.dumps({"tests": tests}, indent=1)}


def test_github_classroom(tmp_path):
    build = {"setup": "sudo apt-get install -y gcc && gcc -Wall lab.c -o lab -lm", "run": "./lab"}
    tests = [
        {"name": "Compiles", "run": "gcc -Wall lab.c -o lab", "points": 1},
        build | {"name": "Two", "input": "2", "output": "is 4", "points": 2},
        build
        | {
            "name": "Two",
            "input": "3",
            "output": " Twice 3 is 6 ",
            "comparison": "exact",
            "points": 4,
        },
        build
        | {
            "name": "Regex",
            "input": "4",
            "output": "^Twice.* 8$",
            "comparison": "regex",
            "points": 8,
        },
        build | {"name": "Script", "run": "sh check.sh", "points": 16},
        {"name": "Clone", "run": "git log", "points": 99},
    ]
    files = {"check.sh": "./lab 0 | grep 'is 0'", "lab.c": RIGHT, "solution/lab.c": RIGHT}
    made = Imported(tmp_path, classroom(*tests) | files, "")
    assert made.share(RIGHT, "lab.c") == (31, 31)
    assert made.share(RIGHT.replace("return n < 0", "return 1"), "lab.c") == (17, 31)
    wrong = made.grade(SQUARES, "lab.c")
    assert wrong["score"] == 19
    assert "json:10: installing packages" in made.told and "git cannot run" in made.told
    assert not [path for path in (tmp_path / "course").rglob("*.*") if "2 * n" in path.read_text()]


def test_a_classroom_repository_that_make_builds(tmp_path):
    files = {
        "Makefile": "test:\n\tgcc -Iinclude src/twice.c test.c -o t && ./t",
        "src/twice.c": "",
        "src/twice_2023.c": RIGHT,
        "include/twice.h": "int twice(int);",
        "test.c": '#include "twice.h"\nint main(void) { return twice(3) != 6; }',
    }
    made = Imported(tmp_path, classroom({"name": "all", "run": "make test"}) | files, "")
    assert made.share('#include "twice.h"\nint twice(int n) { return 2 * n; }') == (1, 1)
    assert made.share("int twice(int n) { return n * n; }") == (0, 1)
    assert "src/twice_2023.c, which the Makefile" in made.told
    assert not list(tmp_path.glob("course/**/twice_2023.c"))


@pytest.mark.parametrize(
    "commands",
    [
        ["make", "./made 0"],
        ["gcc grade.c -o a && ./a 0", "gcc other.c -o b && ./b 0"],
        ["gcc -Werror grade.c", "./a.out 0"],
    ],
)
def test_classroom_tests_may_build_as_they_like(tmp_path, commands):
    files = {"Makefile": "made: grade.c\n\tgcc grade.c -o made", "grade.c": ""}
    made = Imported(tmp_path, classroom(*({"run": each} for each in commands)) | files, "")
    write(tmp_path / "work/other.c", RIGHT)
    assert made.share(RIGHT, "grade.c") == (2, 2)


AUTOTEST = '''files=twice.c
word=Twice  # an f-string may use it
1 arguments=2 expected_stdout=f"{word} 2 is 4\\n"
2 stdin=['three.txt']
2 expected_stdout="""Twice 3 is 6
"""
piped command="echo 0 | twice" expected_stdout=b'Twice 0 is 0 \\x0a'
digits arguments=2 compare_only_characters=0123456789 expected_stdout="2, 4\\n"
kept command="twice 5 >o" expected_files={"o": "Twice 5 is 10\\n"} checkers=lint
other program=thrice files=thrice.c
'''


def test_autotest(tmp_path):
    made = Imported(tmp_path, {"tests.txt": AUTOTEST, "three.txt": "3"}, "tests.txt", "doubler")
    assert made.share(RIGHT) == (5, 5) and made.share(RIGHT.replace("\\n", "")) == (1, 5)
    found = failures(made.grade(SQUARES))[0]
    assert found["line"] == 9 and "expected: Twice 3 is 6" in found["message"]
    assert "exit status" not in str(made.grade(RIGHT.replace("n < 0", "n == 3")))
    assert "tests.txt:9: checkers" in made.told and "tests.txt:10: the test other" in made.told


VPL = """Case = Numbers
Input = 2
Output = 2 4
Grade reduction = 10%
case=Words
input=3
output=IS 6
output=/six/i
grade reduction=2
case=Exact
programarguments=0
output="Twice 0 is 0"
gradereduction=30%
case=Status
expectedexitcode=1
gradereduction=40%
input=-2
"""


def test_vpl(tmp_path):
    made = Imported(tmp_path, {"vpl_evaluate.cases": "\ufeff" + VPL.replace("\n", "\r\n")}, "")
    assert made.share(RIGHT) == (10, 10) and made.share(SQUARES) == (8, 10)
    assert made.share(program('puts("Six");')) == (2, 10) and "Not carried" not in made.told


@pytest.mark.parametrize(
    "answer, words",
    [
        ('"Six"', "Expected:\nSix\n"),
        ('*"Six"', "Expected at the end:\nSix\n"),
        ("/s.x/i", "this regular expression, in any letter case:\ns.x\n"),
        ("5 6", "these numbers, and no others:\n5 6\n"),
        ("is six", "these words at the end:\nis six\n"),
    ],
)
def test_vpls_marks_are_told_in_words(tmp_path, answer, words):
    made = Imported(tmp_path, {"a.cases": f"case=a\ninput=3\noutput={answer}\n"}, "a.cases")
    assert words in failures(made.grade(RIGHT))[0]["message"]


NEWER_VPL = """Grade reduction = 20%
Fail mark = no
Case = Slow
Input = 3
Output = is 6
Time limit = 2
Case = Told
Multiline end = END
Fail message = Double it.
case = closed END
Input = 2
Output = is 4
Pass message = Well
done.
"""


def test_any_key_of_either_evaluator_ends_a_value_and_the_first_keys_hold_for_all(tmp_path):
    made = Imported(tmp_path, {"a.cases": NEWER_VPL}, "a.cases")
    assert made.share(RIGHT) == (10, 10) and made.share(SQUARES) == (8, 10)
    assert "time = 2" in (made.assignment / "runs/slow.ini").read_text()
    assert "a.cases:2: failmark" in made.told and "a.cases:13: passmessage" in made.told


def test_ostep(tmp_path):
    runs = {
        1: ("./twice 2", "Twice 2 is 4\n", 0),
        2: ("cat tests/2.in | ./twice", "Twice -3 is -6\n", 1),
        3: ("./twice < tests/2.in", "stale", 1),
    }
    files = {
        "tests/2.in": "-3",
        "tests/3.pre": "echo Twice -3 is -6 > tests/3.out",
        "tests/5.run": "",
    }
    for number, parts in runs.items():
        for ending, text in zip(("run", "out", "rc", "err", "desc"), (*parts, "", "A test")):
            files[f"tests/{number}.{ending}"] = str(text)
    made = Imported(tmp_path, files, "tests")
    assert made.share(RIGHT) == (3, 3) and made.share(SQUARES) == (1, 3) and "5.run" in made.told
    assert made.share(RIGHT.replace("\\n", "")) == (0, 3)
    assert "given/tests/2.in" in rpskit("list", "--files", "9", *made.own).stdout
    assert not list(made.assignment.glob("given/**/*.out"))


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("autograding.json", '{"tests": [\n{"run": "a",}]}', "json:2: "),
        ("autograding.json", '{"tests": [{"name": "a"}]}', 'no "run"'),
        ("tests.txt", 'files=a.c\n\nt stdin="a', "txt:3: a quotation mark"),
        ("tests.txt", "t stdin=['../secret']", "txt:1: there is no file"),
        ("tests.txt", "t a=" + "[" * 9999, "txt:1: "),
        ("tests.txt", "#" * (17 << 20), "16 MB"),
        ("a.cases", "\ncase=a\ninput=1", "cases:2: this case has no output"),
        ("tests.yml", "", "give one of these files"),
    ],
    ids=range(8),
)
def test_a_broken_source_is_refused_and_nothing_is_written(tmp_path, name, text, words):
    write(tmp_path / "secret", "")
    (course := tmp_path / "course").mkdir()
    source = write(tmp_path / "old" / name, text)
    assert words in refusal("new", "9", "p", "--from", source, "--course", course)
    assert not list(course.iterdir())


def test_cases_that_a_browser_saved_as_text_are_still_vpls(tmp_path):
    name = "vpl_evaluate.cases.txt"
    made = Imported(tmp_path, {name: 'case = a\ninput = 3\noutput = "Twice 3 is 6"\n'}, name)
    assert made.share(RIGHT) == (1, 1)


def test_data_that_only_a_hidden_case_uses_is_not_handed_out(tmp_path):
    runs = {
        "shown": "./twice < data/both.in | diff - data/shown.want; sh data/more.sh",
        "hidden-diff": "cat data/both.in data/big.in data/more.in | ./twice | diff - data/big.want",
        "hidden-plain": "./twice < data/plain.in",
    }
    tests = [{"name": name, "run": run, "output": "is"} for name, run in runs.items()]
    names = "both.in shown.want big.in big.want plain.in more.in".split()
    files = {f"data/{name}": name for name in names}
    files["data/more.sh"] = "cat data/more.* # or data/big.in"
    made = Imported(tmp_path, classroom(*tests) | files, "")

    def listed(which):
        printed = rpskit("list", which, "9", *made.own, status=0).stdout
        return {name for name in names if f"given/data/{name}" in printed}

    assert listed("--files") == {"both.in", "shown.want", "more.in"}
    assert listed("--all-files") == set(names)


def test_a_visible_case_can_read_neither_hidden_data_nor_the_solution(tmp_path):
    runs = {"shown": "sh look.sh a", "hidden-big": "sh look.sh big", "hidden-c": "cat c.txt"}
    outputs = {"shown": "a.txt c.txt", "hidden-big": "a.txt big.txt c.txt", "hidden-c": "c"}
    tests = [
        {"name": name, "run": run, "output": outputs[name], "comparison": "exact"}
        for name, run in runs.items()
    ]
    files = {"look.sh": "echo $(ls | grep txt)", "a.txt": "", "big.txt": "", "c.txt": "c"}
    made = Imported(tmp_path, classroom(*tests) | files | {"old.txt": RIGHT}, "")
    write(tmp_path / "course/reference/9/twice.c", RIGHT)
    write(made.assignment / "README.md", "Your program may open `c.txt`.")
    assert made.share(RIGHT) == (3, 3)
    assert "old.txt" not in rpskit("list", "--all-files", "9", *made.own, status=0).stdout


def test_a_file_beside_autotests_tests_is_handed_out_only_if_a_test_uses_it(tmp_path):
    tests = """files=twice.c
a command="cat in/*.txt | ./twice; sh more.sh" expected_stdout="Twice 3 is 6\\n4\\n"
b command="make -s; cat sub/*; ls | grep -c ^note" expected_stdout="made\\nunder\\n1\\n"
"""
    used = {"in/a.txt": "3", "more.sh": "cat more.dat # see notes", "more.dat": "4\n"}
    used["sub/x"] = "under\n"
    used |= {"Makefile": "all:\n\t@echo made\n", "own.h": "void say(char *s, char *t);"}
    others = {"tests.txt.orig": tests, "notes": "", "marks.csv": "", "soln.txt": RIGHT}
    made = Imported(tmp_path, {"tests.txt": tests} | used | others, "tests.txt")
    assert made.share(RIGHT) == (2, 2)
    assert "given/: marks.csv, notes, soln.txt, tests.txt.orig\n" in made.told

    def listed(which):
        lines = rpskit("list", which, "9", *made.own, status=0).stdout.splitlines()
        return {line.split("given/")[1] for line in lines if "given/" in line}

    assert "Put your solution in" in rpskit("list", "--files", "9", *made.own, status=2).stderr
    write(tmp_path / "course/reference/9/twice.c", RIGHT)
    assert listed("--files") == set(used) == listed("--all-files") - {""}
    assert made.share(RIGHT) == (1, 2)


def test_verify_asks_for_a_reference(tmp_path):
    made = Imported(tmp_path, {"a.cases": "case=a\ninput=3\noutput=6\n"}, "a.cases")
    assert "put your solution in" in refusal("verify", "9", *made.own)


def test_record_keeps_what_was_imported(tmp_path):
    name = "vpl_evaluate.cases"
    made = Imported(tmp_path, {name: "case = a\ninput = 3\noutput = /is +6/\n"}, name)
    write(tmp_path / "course/reference/9/twice.c", RIGHT)
    write(made.assignment / "runs/more.in", "4\n")
    rpskit("record", "9", *made.own, status=0)
    assert (made.assignment / "runs/a.out").read_text().strip() == "/is +6/"
    assert "is 8" in (made.assignment / "runs/more.out").read_text()


def test_a_case_that_is_added_beside_a_pattern_is_compared_exactly(tmp_path):
    test = {"name": "Two", "setup": "gcc twice.c -o twice", "run": "./twice", "input": "2"}
    made = Imported(tmp_path, classroom(test | {"output": "is \\d", "comparison": "regex"}), "")
    write_class(made.assignment, {"runs/more.in": "3", "runs/more.out": "Twice 3 is 6\n"})
    assert made.share(RIGHT) == (1, 1)
    assert made.share(RIGHT.replace("return n", 'puts("more"); return n')) == (0.5, 1)


def test_no_form_of_the_solution_is_given_to_students(tmp_path):
    files = {"Makefile": "twice: twice.c\n", "twice.c": RIGHT, "data/twice.csv": "1"}
    files |= dict.fromkeys(["twice.c~", "twice.c.bak", "#twice.c#", "old/twice.c"], RIGHT)
    write_class(tmp_path / "old", files)
    for words in "-o twice", "-o ref", "-S", "-E -o twice.i":
        run("gcc", "twice.c", *words.split(), cwd=tmp_path / "old", status=0)
    test = {"name": "Two", "setup": "make", "run": "./twice 2", "output": "is 4"}
    made = Imported(tmp_path, classroom(test), "")
    given = sorted(path.name for path in (made.assignment / "given").rglob("*") if path.is_file())
    assert given == ["Makefile", "twice.csv"] and made.share(RIGHT) == (1, 1)
    assert "Makefile, data/twice.csv\n" in made.told and "ref, which may be a solution" in made.told
