"""A student's folders are kept as they are."""

import pytest

from courses import BATCH, Course
from kit import failure

FREE = "file = *.c, *.h\nsuspects = no"
MAIN = '#include <stdio.h>\n#include "%s"\nint main(void) { printf("%%d\\n", five()); }\n'
FIVE = "static int five(void) { return 5; }\n"


def course(folder, keys=FREE):
    return Course(folder, BATCH, {"cases/a.out": "5\n", "given.h": FIVE}, keys)


@pytest.mark.parametrize(
    "files",
    [
        {"src/p.c": MAIN % "../include/given.h", "include/given.h": "#error an old copy"},
        {"p.c": MAIN % "../../given.h"},
        {"a/b/c/p.c": MAIN % "../../../x/five.h", "x/five.h": FIVE},
        {"src/p.c": MAIN % "../src/./five.h", "src/five.h": FIVE},
        {"p.c": MAIN % "../include/five.h", "five.h": FIVE},
        {"p.c": MAIN % "My Headers/five (1).h", "My Headers/five (1).h": FIVE},
        {
            "p.c": '#include "lib/a.h"\n' + MAIN % "lib/../lib/five.h",
            "lib/a.h": '#include "five.h"\n',
            "lib/five.h": "#pragma once\n" + FIVE,
        },
    ],
)
def test_an_include_finds_its_file(tmp_path, files):
    assert course(tmp_path, "file = p.c").grade(files)["score"] == 10


@pytest.mark.parametrize("path", ["../kit/five.h", "checked.i/five.h", "five.h/five.h"])
def test_no_path_of_a_students_reaches_the_graders_own_files(tmp_path, path):
    files = {"p.c": '#include "five.h"\n' + MAIN % path, "five.h": "#pragma once\n" + FIVE}
    assert course(tmp_path).grade(files)["score"] == 0


@pytest.mark.parametrize(
    "body, cause",
    [("int *none = 0;\nreturn *none;", "crash"), ("\nreturn unknown;", "compile-error")],
)
def test_a_report_names_a_file_with_its_folder(tmp_path, body, cause):
    files = {
        "app/main.c": MAIN % "../lib/five.h",
        "lib/five.h": "int five(void);\n",
        "lib/five.c": "int five(void) {\n" + body + "\n}\n",
    }
    check = failure(course(tmp_path).grade(files))
    assert (check["cause"], check["file"], check["line"]) == (cause, "lib/five.c", 3)
