"""The grader's folders keep to the order, and the jobs, that docs/architecture.md gives."""

import graphlib
import re

from kit import ROOT

GRADER = ROOT / "grader"
TABLE = (ROOT / "docs" / "architecture.md").read_text().split("## ")[0]
FOLDERS = re.findall(r"^\| `(\w+)` \|", TABLE, re.M)
SOURCES = [(path.relative_to(GRADER), path.read_text()) for path in GRADER.glob("*/**/*.[ch]")]
GAME = (
    r"(?i)rock|paper|scissors|\brps(?!kit)|strateg|tournament|player|opponent|\bbots?\b|referee|"
    r"entrant|league|illegal.move|ignores.history"
)


def test_each_folder_includes_only_those_above_it():
    for path, text in SOURCES:
        if path.parts[0] != "templates":
            above = FOLDERS[: FOLDERS.index(path.parts[0]) + 1]
            assert set(re.findall(r'#include "(\w+)/', text)) <= set(above), path


def test_each_part_of_the_book_includes_only_those_before_it():
    parts = ["store", "people", "grades", "export"]
    for path, text in SOURCES:
        if path.parts[0] == "book":
            before = parts[: parts.index(path.parts[1]) + 1]
            assert set(re.findall(r'#include "book/(\w+)', text)) <= set(before), path


def test_the_core_knows_nothing_of_the_game():
    core = [(path, text) for path, text in SOURCES if path.parts[0] not in ("rps", "cli")]
    assert len(core) > 50
    assert [(str(path), word) for path, text in core for word in re.findall(GAME, text)] == []


def test_no_module_includes_another_that_includes_it():
    """A header with no C file of its own name is shared by the files of one module."""
    needs = {}
    for path, text in SOURCES:
        needs.setdefault(str(path.with_suffix("")), set()).update(
            re.findall(r'#include "(\w+/[\w/]+)\.h"', text)
        )
    for module, others in needs.items():
        private = {other for other in others if not (GRADER / f"{other}.c").exists()}
        others -= {module} | {other for other in private if module in needs.get(other, ())}
    graphlib.TopologicalSorter(needs).prepare()
    assert "compile/run_built_program" in needs["score/grade"]


def test_each_module_starts_with_a_comment_on_its_job():
    opened = {path.with_suffix("") for path, text in SOURCES if text.startswith("/*")}
    modules = {path.with_suffix("") for path, _ in SOURCES if path.parts[0] != "templates"}
    assert modules - opened == set()


def stems(name):
    return {word[:5].rstrip("s") for word in re.split("[_/]", name)}


def test_most_of_a_modules_functions_carry_its_name_or_that_of_its_type():
    """The parser's are its grammar's verbs, and are for the files of `syntax` alone."""
    checked = 0
    for path, text in SOURCES:
        if path.suffix != ".h" or not (GRADER / path).with_suffix(".c").exists():
            continue
        names = re.findall(r"(?m)^(?!typedef|static)[a-zG][\w *]*?\b([a-z]\w+)\(", text)
        types = tuple(f"{name}_" for name in re.findall(r"(?m)^(?:typedef .*|\}) (\w+);", text))
        own = stems("/".join(path.with_suffix("").parts[-2:]))
        fitting = [name for name in names if stems(name) & own or name.startswith(types)]
        assert 2 * len(fitting) >= len(names) or path.name == "parser.h", path
        checked += len(names)
    assert checked > 500
