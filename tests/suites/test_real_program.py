"""Under the grader, a program does just what its plain build does."""

from pathlib import Path

import pytest

import plainly
from courses import CONSOLE, LEAKS, Course
from kit import write
from own_programs import PROGRAMS

FOLDER = Path(__file__).parent / "programs"
EVERY = PROGRAMS | {
    path.stem: (path.read_text(), "".join(p.read_text() for p in FOLDER.glob(f"*/{path.stem}.in")))
    for path in sorted(FOLDER.glob("*/*.c"))
}
FROM_A_FILE = """
[suite files]
kind = batch
cases = files/*.out
[check from-a-file]
kind = output
title = From a file
points = 1
suite = files
"""


def test_there_are_enough_programs_and_most_were_written_without_sight_of_the_runtime():
    assert len(EVERY) >= 150 and len(EVERY) >= 2 * len(PROGRAMS)


def course_of_plain_runs(folder, source, text):
    program = plainly.build(write(folder / "p.c", source), folder / "na")
    runs = {
        "cases": plainly.at_a_terminal(program, text, folder / "typed"),
        "files": plainly.with_files(program, text, folder / "given"),
    }
    files = {f"{suite}/x.{end}": held for suite in runs for end, held in runs[suite].items()}
    return Course(folder, CONSOLE, files, checks=FROM_A_FILE + LEAKS)


@pytest.mark.parametrize("source, text", EVERY.values(), ids=EVERY)
def test_output_status_and_files_are_those_of_a_plain_build(tmp_path, source, text):
    result = course_of_plain_runs(tmp_path, source, text).grade(source)
    assert [check for check in result["checks"] if check["status"] != "pass"] == []
    assert result["score"] == 12
    assert "refused" not in result
