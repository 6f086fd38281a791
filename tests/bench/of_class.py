"""Whole classes, their book and their page."""

import itertools
import json
import os
import re

from selenium.webdriver import ActionChains

from browsers import chromium
from kit import (
    FILES,
    GRADER,
    HEADER,
    ROOT,
    edited,
    mistake,
    reference,
    rpskit,
    run,
    write,
    write_class,
    write_zip,
)
from measure import CHEAP, FULL, RECOUNT, cpu_seconds, report, seconds, watched


def make_class(folder, size, wrong_share=0):
    """With five assignments each, and no two files the same."""
    for number, (assignment, name) in itertools.product(range(size), FILES.items()):
        source = reference(assignment)
        mistakes = sorted(ROOT.glob(f"reference/mistakes/{assignment}/*.c"))
        if assignment == "14.1":
            source = [*CHEAP, RECOUNT][number % 5].read_text()
        if number < size * wrong_share:
            source = mistakes[number % len(mistakes)].read_text()
        write(folder / f"s{number}" / name, f"{source}/* {number} */\n")
    return folder


def classes(scratch):
    """Whole classes in CPU time, against AGAINST=COMMIT if one is given"""
    against = os.environ.get("AGAINST")
    old_grader = scratch / "old/build/rpskit"
    if against:
        run("git", "clone", "-q", ROOT, scratch / "old", status=0)
        run("git", "checkout", "-q", against, cwd=scratch / "old", status=0)
        run(scratch / "old/grader/rpskit", "verify", "--help", status=0)

    def timed(grader, command, folder):
        out = scratch / f"out-{len(os.listdir(scratch))}"
        words = grader, command, folder, "--out", out
        return cpu_seconds(lambda: run(*words, status=0, timeout=None))

    def compare(what, command, folder, target):
        now = timed(GRADER, command, folder)
        if not against:
            return report(what, f"{now:.1f} s")
        before = timed(old_grader, command, folder)
        figure = f"{now / before:.2f}x"
        report(f"{what}: {now:.1f} s, was {before:.1f}", figure, target, now <= target * before)

    for grader in (GRADER, old_grader) if against else (GRADER,):
        timed(grader, "tournament", make_class(scratch / "warming", 1))
    size = 300 if FULL else 20
    compare(f"{size} students, all right", "class", make_class(scratch / "right", size), 0.8)
    compare("half of them wrong", "class", make_class(scratch / "half", size, 0.5), 0.55)
    compare("a new tournament of 7", "tournament", ROOT / "examples/class", 0.33)


def page(scratch):
    """The class page, with 300 students and five assignments"""
    for number, (assignment, name) in itertools.product(range(300), FILES.items()):
        write(scratch / f"class/s{number}" / name, reference(assignment))
    rpskit("class", scratch / "class", "--out", scratch / "out", status=0)
    # Equal files are graded once, and the page holds them once. A real class has 1,500 sources.
    path = scratch / "out/class.html"
    padding = "".join(
        f'"{number}-{assignment}":{json.dumps(reference(assignment))},'.replace("<", "\\u003c")
        for number, assignment in itertools.product(range(300), FILES)
    )
    write(path, edited(path.read_text(), ('"sources":{', '"sources":{' + padding)))
    with chromium() as browser:
        browser.get("about:blank")
        opening = seconds(lambda: browser.get(path.as_uri()))
        browser.get(f"{path.as_uri()}#student/s0/12.2")
        stepping = seconds(lambda: ActionChains(browser).send_keys("n" * 20).perform()) / 20
    size = path.stat().st_size / 1e6
    report(f"opening it ({size:.1f} MB)", f"{opening:.2f} s", "1", opening <= 1)
    report("showing the next submission", f"{1000 * stepping:.0f} ms")


def course(scratch):
    """Whole classes, with five assignments each"""

    def grade_class(size, jobs):
        taken, megabytes = watched(
            GRADER,
            "tournament",
            scratch / str(size),
            "--jobs",
            jobs,
            "--out",
            scratch / f"out-{size}-{jobs}",
            output=scratch / "printed",
        )
        grading = float(re.search(r"Graded .* in ([\d.]+) s", (scratch / "printed").read_text())[1])
        return taken, grading, megabytes

    make_class(scratch / "30", 30)
    make_class(scratch / "300", 300)
    _, small_grading, small_memory = grade_class(30, 2)
    alone, _, _ = grade_class(300, 1)
    taken, grading, memory = grade_class(300, 2)
    write(scratch / "300" / "s7" / "rps.c", mistake("12.1", "missing_space").read_text())
    _, regrading, _ = grade_class(300, 2)
    report(
        f"300 students on 2 cores: {taken:.0f} s",
        f"{taken / alone:.2f}x --jobs 1",
        "0.65",
        taken <= 0.65 * alone,
    )
    report(f"memory ({small_memory:.0f} MB for 30)", f"{memory:.0f} MB", "1,024", memory < 1024)
    report(
        "grading in a rerun with one changed file",
        f"{regrading / taken:.1%} of that",
        "5%",
        regrading < 0.05 * taken,
    )
    report("grading time for each student", f"{grading / small_grading / 10:.2f}x that at 30")


def term(scratch):
    """The class book"""
    own = ["--course", scratch / "course"]

    def timed(out, *words):
        return seconds(
            lambda: rpskit("class", *words, "--out", scratch / out, status=0, timeout=None)
        )

    whole = 0
    for week in range(15):
        rpskit("new", f"w{week}", f"week{week}", *own, status=0)
        rpskit("record", f"w{week}", *own, status=0)
        answer = (scratch / f"course/reference/w{week}/week{week}.c").read_text()
        work = {f"s{n}_{n}_{week + 1}_week{week}.c": f"{answer}// {n}" for n in range(300)}
        whole += timed("term", write_zip(scratch / "submissions.zip", work), *own)
    late = timed("term", write_class(scratch / "late", {"7/week14.c": answer}), *own)
    report(
        f"one late file, after 15 weeks of 300 ({whole:.0f} s)",
        f"{late / whole:.2%} of that",
        "2%",
        late < 0.02 * whole,
    )


def roster(scratch):
    """The class book with ten times the students, in CPU time"""

    def decide_for(size):
        """All hand in the same file, so that it is the book that is timed."""
        folder = write_class(
            scratch / str(size), {f"s{n}/rps.c": reference("12.1") for n in range(size)}
        )
        rows = "".join(f"S{n},12.1,score,9,why\n" for n in range(size))
        overrides = write(scratch / "rows.csv", HEADER + rows)
        names = "id,name\n" + "".join(f"s{n},First{n} Last{n}\n" for n in range(size))
        words = folder, "--overrides", overrides, "--roster", write(scratch / "roster.csv", names)
        out = scratch / f"out-{size}"
        return cpu_seconds(lambda: rpskit("class", *words, "--out", out, status=0, timeout=None))

    ratio = decide_for(3000) / decide_for(300)
    report(
        "3,000 with a roster and a decision each", f"{ratio:.1f}x that of 300", "12", ratio <= 12
    )
