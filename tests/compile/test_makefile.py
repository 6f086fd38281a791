"""Files of any name, and the student's own Makefile."""

import pytest

from courses import BATCH, LEAKS, UNIT, Course
from kit import failure, failures, refusal, write

FREE = "file = *.c, *.h\nsuspects = no"
MAKE = FREE + "\nbuild = make\ntarget = calc"
MAIN = '#include <stdio.h>\n#include "sum.h"\nint main(void) { printf("%d\\n", sum(2, 3)); }\n'
SUM = '#include "sum.h"\nint sum(int a, int b)\n{\n    return a + b;\n}\n'
FILES = {"calc.c": MAIN, "sum.c": SUM, "sum.h": "int sum(int a, int b);\n"}
SIMPLE = "calc: calc.c sum.c\n\tgcc -o calc calc.c sum.c\n"
IN_FOLDERS = {
    "src/main.c": MAIN.replace('"sum.h"', '"../include/sum.h"'),
    "src/lib/sum.c": SUM,
    "include/sum.h": FILES["sum.h"],
}


def course(root, keys=MAKE, checks="", id="a"):
    return Course(root, BATCH, {"cases/x.out": "5\n"}, keys, checks, id)


@pytest.mark.parametrize(
    "files",
    [
        FILES,
        IN_FOLDERS,
        {"My Program.c": MAIN, "-sum.c": SUM, "sum.h": FILES["sum.h"], "empty.c": ""},
        {"submission.c": SUM, "z.c": MAIN, "sum.h": FILES["sum.h"], "old/z.c": MAIN},
        {"main.c": MAIN + '#include "sum.c"\n', "sum.c": SUM, "sum-1.h": FILES["sum.h"]},
        {**{f"a/{name}": text for name, text in FILES.items()}, "12.2/vote.c": MAIN, "x.c": MAIN},
        {"m" * 240 + ".c": MAIN.replace("sum.h", "vote/sum.h"), "vote/s.c": SUM, "vote/sum.h": ""},
    ],
    ids=[
        "flat",
        "folders",
        "odd-names",
        "copies",
        "included",
        "beside-other-work",
        "named-as-other-work",
    ],
)
def test_files_of_any_name_are_one_program(tmp_path, files):
    assert course(tmp_path, FREE).grade(files)["score"] == 10


@pytest.mark.parametrize(
    "more", [{"test.c": MAIN}, {"old/sum.c": SUM + "int x;"}, {"sum (1).c": SUM + "int x;"}]
)
def test_files_that_cannot_both_count_need_a_person(tmp_path, more):
    assert failure(course(tmp_path, FREE).grade({**FILES, **more}))["cause"] == "ambiguous-file"


RIGHT = {
    "gcc": {**FILES, "Makefile": SIMPLE},
    "implicit-rules": {**FILES, "makefile": "calc: calc.o sum.o\n"},
    "cc-and-strip": {**FILES, "GNUmakefile": "calc:\n\tcc -O2 -s -Wall -Werror *.c -o $@ -lm\n"},
    "clang": {**FILES, "Makefile": "CC = clang\ncalc: calc.o sum.o\n"},
    "clangs-own-options": {
        **FILES,
        "sum.c": SUM + "int f(int n) { switch (n) { case 1: n++; case 2: n++; } return n; }",
        "Makefile": "CC = clang\nCFLAGS = -ferror-limit=1 -Qunused-arguments -fcolor-diagnostics "
        "-Wall -Wextra -Werror -Wno-gnu-folding-constant -fsanitize=integer -glldb\n"
        "calc: calc.o sum.o\n",
    },
    "uses-the-terminal": {
        **FILES,
        "Makefile": SIMPLE + "\tclear\n\ttput bold\n\ttest $$(whoami)$$(id -gn) = $$USER$$USER\n",
    },
    "tries-its-sanitized-program": {
        **FILES,
        "Makefile": SIMPLE.replace("gcc", "gcc -fsanitize=address,undefined") + "\t./calc\n",
    },
    "full-path": {**FILES, "Makefile": SIMPLE.replace("gcc", "/usr/bin/gcc -flto")},
    "other-programs": {
        **FILES,
        "test.c": "int main(void) { return 1; }",
        "old/sum.c": "nonsense",
        "Makefile": "calc: calc.o sum.o | test\ntest: test.o\n",
    },
    "folders": {
        **{"hw/" + name: text for name, text in IN_FOLDERS.items()},
        "hw/src/lib/sum.c": SUM.replace('"sum.h"', "<sum.h>"),
        "hw/Makefile": "OBJ = $(patsubst src/%.c,obj/%.o,$(shell find src -name '*.c'))\n"
        "calc: $(OBJ)\n\t$(CC) $^ -o $@\n"
        "obj/%.o: src/%.c\n\t@mkdir -p $(@D)\n\t$(CC) -Iinclude -MMD -MP -c $< -o $@\n",
    },
    "definitions": {
        "a.c": MAIN.replace("2, 3", "N, 3"),
        "b.c": SUM.replace("a + b", "a + b * N"),
        "sum.h": FILES["sum.h"] + "static const int restrict = 0;",
        "Makefile": "calc:\n\tcc -ansi -DN=2 -c a.c\n\tcc -ansi -D N=1 -c b.c\n\tcc *.o -o $@\n",
    },
    "archive": {
        **FILES,
        "Makefile": "calc: calc.o libsum.a\n\tcc calc.o -L. -lsum -o $@\n"
        "libsum.a: sum.o\n\tar rcs $@ $^\n\tranlib $@\n",
    },
    "shared-library": {
        **FILES,
        "Makefile": "calc:\n\tcc -shared -fPIC sum.c -o libsum.so.1\n"
        "\tln -s libsum.so.1 libsum.so\n"
        "\tcc calc.c -L. -lsum -o $@\n",
    },
    "generated-source": {
        **{name: text for name, text in FILES.items() if name != "sum.c"},
        "write.c": "#include <stdio.h>\n"
        'int main(void) { puts("int sum(int a, int b) { return 5; }"); }',
        "Makefile": "calc: calc.o sum.o\nsum.c: write\n\t./write >$@\n\tchmod +w $@\n\ttouch $@\n",
    },
    "recursive-make": {
        **{"src/" + name: text for name, text in FILES.items()},
        "src/Makefile": SIMPLE,
        "Makefile": "calc:\n\t$(MAKE) -j4 -C src\n\tmv src/calc .\n",
    },
    "a-header-named-as-the-systems": {
        "calc.c": "#include <signal.h>\nsigset_t s;\n" + MAIN.replace("sum.h", "signal.h"),
        "sum.c": SUM.replace("sum.h", "signal.h"),
        "signal.h": FILES["sum.h"],
        "Makefile": SIMPLE,
    },
    "two-headers-of-one-name": {
        "a/m.c": '#include "n.h"\n#include "x.tbl"\n'
        'int main(void) { printf("%d\\n", N + n()); }',
        "a/n.h": "#define N 2",
        "a/x.tbl": "int n(void);",
        "12.1/n.c": '#include "n.h"\nint n(void) { return N + Z; }',
        "12.1/n.h": "#define N 3",
        "zero.h": "#include <stdio.h>\n#define Z 0",
        "Makefile": "calc:\n\tcc -include zero.h */*.c -o calc",
    },
    "stale-products": {**FILES, "Makefile": "calc: calc.o sum.o\n", "calc": "x", "sum.o": "x"},
    "renamed-by-a-service": {
        "calc-1.c": MAIN,
        "sum (2).c": SUM,
        "sum-1.h": FILES["sum.h"],
        "Makefile-1": SIMPLE,
    },
    "windows": {**FILES, "Makefile": "\ufeff" + SIMPLE.replace("\n", "\r\n")},
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_makefile_gets_full_marks(tmp_path, name):
    result = course(tmp_path).grade(RIGHT[name])
    assert result["score"] == 10, failures(result)


@pytest.mark.parametrize(
    "body, cause",
    [
        ("int two[2] = {a, b}; return two[0] + two[1] + 0 * two[a];", "memory-error"),
        ("int unset; return a + b + (unset > 0 && unset < 0);", "uninitialised"),
        ("__builtin_malloc(a); return a + b;", "leak"),
        ("while (b--) a++; return a;", "forbidden-construct"),
    ],
)
def test_every_check_applies_whatever_its_options(tmp_path, body, cause):
    rule = "[check rule]\nkind = source\ntitle = R\npoints = 1\nforbids = while\n"
    files = {
        **FILES,
        "sum.c": SUM.replace("return a + b;", body),
        "Makefile": SIMPLE.replace("gcc", "gcc -O3 -w -s -fno-sanitize=all"),
    }
    fault = failure(course(tmp_path, checks=LEAKS + rule).grade(files))
    assert (fault["cause"], fault["file"], fault["line"]) == (cause, "sum.c", 4)


@pytest.mark.parametrize(
    "makefile, words, line",
    [
        (SIMPLE.replace("\t", "    "), "start with a tab", 2),
        ("\tgcc calc.c\n", "no rule above", 1),
        ("other: sum.o\n\ttrue\n.SUFFIXES:\n", "no rule for calc", None),
        (SIMPLE.replace("-o calc ", ""), "Look at the name", None),
        ("calc:\n\tprintf '#!/bin/sh\\necho 5' >calc\n", "that gcc built", None),
        (SIMPLE.replace("gcc", "gccc"), "runs gccc", 2),
        ("calc: calc.c\n\tgcc calc.c -o calc\n", "finds no sum", 2),
        ("calc:\n\tgcc sum.c -o sum.o\n", "needs -c", 2),
        ("calc:\n\tgcc calc.c sum.o -o calc\n", "needs sum.o", 2),
        ("F = $(F) -g\ncalc:\n\tgcc $(F)\n", "write +=", 1),
        ("calc:\n\t@echo No space left on device >&2; false\n", "make calc fails", 2),
    ],
)
def test_a_slip_in_a_makefile_gets_plain_words(tmp_path, makefile, words, line):
    fault = failure(course(tmp_path).grade({**FILES, "Makefile": makefile}))
    assert words in fault["message"] and fault["cause"] == "compile-error"
    assert (fault["file"], fault.get("line")) == ("Makefile", line)


def test_an_error_in_the_code_is_placed_there(tmp_path):
    files = {**RIGHT["folders"], "hw/src/lib/sum.c": SUM.replace("b;", "c;")}
    fault = failure(course(tmp_path).grade(files))
    assert (fault["file"], fault["line"]) == ("hw/src/lib/sum.c", 4)
    assert "undeclared" in fault["message"]


@pytest.mark.parametrize(
    "keys, lacking",
    [(MAKE, "Makefile"), (MAKE, "sum.c"), (MAKE, "sum.h"), (FREE, "sum.h")]
    + [("file = calc.c, sum.c", "sum.h")],
)
def test_a_file_that_was_not_handed_in_needs_a_person(book, keys, lacking):
    course(book.root / "course", keys)
    book.words = ["--course", book.root / "course"]
    files = {f"ann/{name}": text for name, text in RIGHT["gcc"].items() if name != lacking}
    assert ("ann", "a", "missing-file") in book.folder(files).attention


def test_a_header_that_was_not_handed_in_is_the_starters(tmp_path):
    write(tmp_path / "starter/a/sum.h", FILES["sum.h"])
    for keys in MAKE, FREE, "file = calc.c, sum.c":
        files = {"calc.c": MAIN, "sum.c": SUM, "Makefile": SIMPLE}
        assert course(tmp_path, keys).grade(files)["score"] == 10


def test_a_library_is_tested_through_its_archive(tmp_path):
    tests = '#include <assert.h>\n#include "sum.h"\nint main(void) { assert(sum(1, 2) == 3); }'
    keys = "file = sum.c, sum.h, Makefile\nbuild = make\ntarget = libsum.a"
    made = Course(tmp_path, UNIT, {"tests.c": tests}, keys)
    assert made.grade(RIGHT["archive"])["score"] == 10
    assert made.grade({**RIGHT["archive"], "sum.c": SUM.replace("+", "-")})["score"] == 0
    options = "CFLAGS = -ansi -DNDEBUG\n" + RIGHT["archive"]["Makefile"]
    write(made.folder / "tests.c", tests + "// of a later standard\n")
    for sign, score in ("+", 10), ("-", 0):
        files = {**FILES, "Makefile": options, "sum.c": SUM.replace("+", sign)}
        assert made.grade(files)["score"] == score


def test_what_builds_only_with_its_own_options_needs_a_person(tmp_path):
    files = {
        "calc.c": "inline " + SUM.split("\n", 1)[1] + MAIN,
        "sum.h": "",
        "Makefile": "CFLAGS=-O2",
    }
    assert failure(course(tmp_path).grade(files))["review"]


def test_a_later_upload_of_one_file_mends_just_that(book):
    course(book.root / "course", FREE)
    book.words = ["--course", book.root / "course", "--assign", "a"]
    wrong = {**FILES, "sum.c": SUM.replace("+", "*")}
    book.zip({f"ann_7_{n}_{name}": wrong[name] for n, name in enumerate(wrong, 1)})
    assert book.zip({"ann_7_9_sum.c": SUM}).cells("a") == ["10"]


def test_in_a_class_free_names_take_nothing_of_another_assignments(book):
    course(book.root / "course")
    book.words = ["--course", book.root / "course"]
    own = {**RIGHT["gcc"], "Makefile": "include rules.txt\n", "rules.txt": SIMPLE}
    files = {f"ann/{name}": text for name, text in own.items()}
    files |= {f"bo/a/{name}": text for name, text in own.items()}
    files |= {"bo/12.2/vote.c": "x", "bo/12.2/Makefile": "x", "cy/vote.c": "x", "cy/Makefile": "x"}
    results = book.folder(files)
    assert results.grades == {
        "ann": {"a": "10"},
        "bo": {"12.2": "0", "a": "10"},
        "cy": {"12.2": "0"},
    }
    results = book.folder({"dee/vot.c": "x"}, "--assign", "12.2", name="later")
    assert (
        results.grades["dee"] == {"12.2": "0"} and ("dee", "12.2", "bad-file") in results.attention
    )


def test_the_instructor_chooses_between_two_mains(book):
    course(book.root / "course", FREE)
    book.words = ["--course", book.root / "course"]
    files = {f"ann/{name}": text for name, text in {**FILES, "try.c": "int main() {}"}.items()}
    assert book.folder(files).attention == [("ann", "a", "ambiguous-file")]
    assert book.decide("ann,a,file,calc.c,asked\n").grades["ann"] == {"a": "10"}


@pytest.mark.parametrize(
    "keys, words",
    [
        (FREE + "\nbuild = make", "target"),
        (FREE + "\ntarget = calc", "needs build = make"),
        (FREE + "\nbuild = cmake\ntarget = calc", "build"),
        (FREE + "\nbuild = make\ntarget = all", "the one program or library"),
        ("file = *.c, *.h, more.c", "name no others"),
    ],
)
def test_a_misused_key_is_named(tmp_path, keys, words):
    assert words in refusal(*course(tmp_path, keys).words("verify"))
