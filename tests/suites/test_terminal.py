"""A real terminal is the judge of what a transcript is."""
import os
import re
import time
from pathlib import Path

import pexpect
import pytest

from kit import (
    FILES,
    GRADER,
    ROOT,
    edited,
    mistake,
    reference,
    rpskit,
    run,
    strategy,
    write,
    write_class,
)


def wait_until_it_reads(child):
    while child.isalive() and Path(f"/proc/{child.pid}/stat").read_text().split()[2] != "S":
        time.sleep(0.001)


def on_a_terminal(source, lines, folder):
    run("gcc", "-w", source, "-o", folder / "program", status=0)
    child = pexpect.spawn(str(folder / "program"), encoding="utf-8", timeout=60)
    child.delaybeforesend = None
    shown = ""
    for line in lines:
        wait_until_it_reads(child)
        if not child.isalive():
            break
        child.sendline(line)
        child.expect_exact(line + "\r\n" if line else "\r\n")
        shown += child.before + child.after
        time.sleep(0.02)  # the echo can come before the program is woken
    return (shown + child.read()).replace("\r\n", "\n")


def sample(assignment):
    marked = (ROOT / "assignments" / assignment / "cases" / "sample.txt").read_text()
    return re.findall(r"\{\{(.*)\}\}", marked), re.sub(r"\{\{|\}\}", "", marked)


@pytest.mark.parametrize("assignment", ["12.1", "12.2"])
def test_the_reference_gives_the_sample(assignment, tmp_path):
    lines, shown = sample(assignment)
    source = ROOT / "reference" / assignment / FILES[assignment]
    assert on_a_terminal(source, lines, tmp_path) == shown


@pytest.mark.parametrize(
    "assignment, name",
    [
        ("12.1", "reads_before_prompt"),
        ("12.1", "missing_space"),
        ("12.2", "bare_percent_c"),
        ("12.2", "relies_on_fflush"),
    ],
)
def test_the_graders_transcript_is_what_a_terminal_shows(assignment, name, tmp_path):
    lines, _ = sample(assignment)
    rpskit("new", "1", "probe", "--course", tmp_path, status=0)
    cases = tmp_path / "assignments" / "1" / "cases"
    for path in cases.iterdir():
        path.unlink()
    write(cases / "only.in", "\n".join(lines))
    write(tmp_path / "reference" / "1" / "probe.c", mistake(assignment, name).read_text())
    rpskit("record", "1", "--course", tmp_path, status=0)
    recorded = re.sub(r"\{\{|\}\}", "", (cases / "only.txt").read_text())
    assert recorded == on_a_terminal(mistake(assignment, name), lines, tmp_path)


def test_the_reference_copes_with_what_is_not_graded():
    done = rpskit(
        "run",
        "12.1",
        ROOT / "reference" / "12.1",
        status=0,
        input="Ann Lee\n" + "B" * 500 + "\nlizard\nPAPER\nrock\n",
    )
    assert done.stdout.count('Ann Lee, enter "Rock"') == 2
    assert "Ann Lee wins!" in done.stdout and done.stdout.endswith("Thanks for playing!\n")


@pytest.mark.parametrize("settings, coloured", [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_terminals_that_want_it(settings, coloured, tmp_path):
    source = write(tmp_path / "rps.c", edited(reference("12.1"), ("Let's", r"\033[2J\xff Let's")))
    env = {**os.environ, "NO_COLOR": "", "TERM": "xterm", **settings}
    shown = pexpect.run(f"{GRADER} grade 12.1 {source}", env=env, timeout=120).decode()
    assert ("\033[" in shown) == coloured
    assert "\033[2J" not in shown and r"\x1b[2J\xff" in shown
    assert "\033" not in rpskit("grade", "12.1", source).stdout


def test_a_class_run_shows_progress_and_stops_cleanly_on_ctrl_c(tmp_path):
    folder = write_class(
        tmp_path / "class", {f"rps_{i}.c": strategy(name=str(i)) for i in range(6)}
    )
    (tmp_path / "tmp").mkdir()
    words = ["tournament", str(folder), "--out", str(tmp_path / "out"), "--repeat", "3000"]
    child = pexpect.spawn(
        str(GRADER),
        words,
        encoding="utf-8",
        timeout=300,
        env={**os.environ, "TMPDIR": str(tmp_path / "tmp")},
    )
    child.expect(r"Playing \[[# ]+\] +\d+% +\d+:\d\d left")
    child.sendintr()
    child.expect("stopped")
    child.expect(pexpect.EOF)
    assert child.wait() == 130
    assert list((tmp_path / "tmp").iterdir()) == []
    assert not (tmp_path / "out" / "standings.csv").exists()
