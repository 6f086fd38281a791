"""Plays a random term through the grader and through a small model of the guide's rules.

python3 tests/terms.py FIRST LAST plays those seeds.
"""

import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from math import ceil
from pathlib import Path

from kit import GRADER, read_csv, rpskit, write, write_class, write_zip

STUDENTS, TASKS = ["101", "102"], ["one", "two"]
POINTS = {"a": 2, "b": 3, "c": 4}
# What each program prints on the lines a, b and c. One does not compile.
PROGRAMS = ["111", "110", "211", "100", None]
MANIFEST = """\
[assignment]
format = 1
name = {0}
title = {0}
file = {0}.c
[suite runs]
kind = console
cases = cases/*.txt
[check a]
kind = output
title = a
points = 2
suite = runs
[check b]
kind = output
title = b
points = 3
suite = runs
lines = ^b
[check c]
kind = output
title = c
points = 4
suite = runs
lines = ^c
[check clean]
kind = clean-run
title = clean
points = 1
[check style]
kind = manual
title = style
points = 2
"""
DECISIONS = {
    "score": ["0", "7", "12"],
    "adjust": ["-3", "1"],
    "style": ["0", "2"],
    "attempt": None,
    "excuse": ["yes"],
    "withdraw": ["yes"],
    "extend": ["2026-09-06 12:00"],
    "handed-in": ["2026-09-04 12:10", "2026-09-04 14:30", "2026-09-06 09:00", "2026-09-12 09:00"],
}
# Free late days go to the one that is due first, which is the second by name.
DUE = {"one": "2026-09-04 12:00", "two": "2026-09-03 12:00"}
CUTOFF = "2026-09-11 12:00"


def minutes(text):
    return int(datetime.fromisoformat(text + "+00:00").timestamp()) // 60


def lines(digits):
    return "".join(f"{name}={digit}\n" for name, digit in zip(POINTS, digits))


def source(program):
    if program is None:
        return "oops"
    text = lines(program).replace("\n", "\\n")
    return f'int printf(const char *, ...); int main(void) {{ printf("{text}"); }}'


class Model:
    def __init__(self):
        self.seen = []  # student, task, program, rank, late, place, run
        self.runs = 0
        self.decisions, self.decided_in, self.last_rows = {}, {}, []
        self.given_for = {}  # the assignments that a Canvas download is work for
        self.best, self.penalty, self.unit, self.grace = False, 0, 1440, 0
        self.has_due, self.cutoff, self.late_days = False, False, 0
        self.answers = {task: "111" for task in TASKS}
        self.covered = {task: (0, None) for task in TASKS}  # how much of `seen`, by which answers

    def attempts(self, student, task, upto=None):
        """Oldest first, each a number, a program, a rank and whether it was late."""
        held, folders = [], {}
        for who, what, program, rank, late, place, run in self.seen[:upto]:
            if (who, what) != (student, task):
                continue
            before = folders.setdefault(place, []) if place else []
            changed_back = program in before and before[-1] != program
            before.append(program)
            same = [a for a in held if a[1] == program and (not rank or a[2] in (0, rank))]
            if same and not changed_back:
                newest = max(same, key=lambda attempt: attempt[4])
                newest[2] = newest[2] or rank
                continue
            later = [i for i, attempt in enumerate(held) if rank and attempt[2] > rank]
            held.insert(
                min(later, default=len(held)),
                [len(held) + 1, program, rank, late, len(held), run, bool(rank)],
            )
        return held

    def has_new(self, task):
        return any(
            len(self.attempts(student, task))
            > len(self.attempts(student, task, self.covered[task][0]))
            for student in STUDENTS
        )

    def run(self, work, assign, rows):
        self.runs += 1
        is_download = bool(work)
        if work and work[0][3]:
            tasks = self.given_for.setdefault(work[0], set() if assign else set(TASKS))
            tasks |= {assign}
            work = [each for each in work if each[1] in tasks]
        self.seen += [(*each, self.runs) for each in work]
        for row in rows:
            value = None if row[3] == "none" else row[3]
            if row not in self.last_rows and value != self.decisions.get(row[:3]):
                self.decisions[row[:3]], self.decided_in[row[:3]] = value, self.runs
        self.last_rows = rows or self.last_rows
        for task in TASKS:
            has_work = any(self.attempts(student, task) for student in STUDENTS)
            mended = has_work and self.covered[task][1] not in (None, self.answers[task])
            if assign:
                covers = task == assign
            elif is_download:
                covers = mended or any(each[1] == task for each in work) and self.has_new(task)
            else:
                covers = has_work
            if covers:
                self.covered[task] = (len(self.seen), self.answers[task])
            elif self.covered[task][1] is None and any(
                key[1] == task and value for key, value in self.decisions.items()
            ):
                self.covered[task] = (0, self.answers[task])

    def lateness(self, student, task, attempt, free_days):
        """Whether it is past the cutoff, the free days that it uses, and the percent it loses."""
        extended, stated = (self.decisions.get((student, task, w)) for w in ("extend", "handed-in"))
        due = extended or self.has_due and DUE[task]
        if stated:
            then = self.decided_in[student, task, "handed-in"]
            held = self.attempts(student, task, self.covered[task][0])
            meant = ([each for each in held if each[5] <= then] or held[:1])[-1]
            stated = stated if attempt == meant or attempt[5] > then and not attempt[6] else None
        if stated and due:
            late = minutes(stated) - minutes(due)
            late = late if late > self.grace else 0
        else:
            late = 1440 if attempt[3] and not extended else 0
        used = min(free_days, ceil(late / 1440)) if self.penalty else 0
        units = ceil(max(late - 1440 * used, 0) / self.unit)
        return self.cutoff and stated and stated > CUTOFF, used, min(units * self.penalty, 100)

    def cells(self, student):
        free_days, cells = self.late_days, {}
        for task in sorted(TASKS, key=DUE.get) if self.has_due else TASKS:
            cells[task], used = self.cell(student, task, free_days)
            free_days -= used
        return cells

    def cell(self, student, task, free_days):
        """And the free late days that it uses."""
        decided = {word: self.decisions.get((student, task, word)) for word in DECISIONS}
        upto, answers = self.covered[task]

        def earns(attempt):
            if attempt[1] is None:
                return 0
            return 1 + sum(p for p, x, y in zip(POINTS.values(), attempt[1], answers) if x == y)

        def lost(attempt, most):
            return self.lateness(student, task, attempt, free_days)[2] * most / 100

        def net(attempt):
            return max(earns(attempt) - lost(attempt, 10), 0)

        counts = None
        for attempt in self.attempts(student, task, upto):
            if self.lateness(student, task, attempt, free_days)[0]:
                continue
            if counts is None:
                counts = attempt
            elif self.best:
                counts = max(attempt, counts, key=net)
            elif net(attempt) > 1 or net(attempt) >= net(counts):
                counts = attempt
        for attempt in self.attempts(student, task, upto):
            counts = attempt if str(attempt[0]) == decided["attempt"] else counts

        if decided["excuse"]:
            return "EX", 0
        if decided["withdraw"] or not (
            self.attempts(student, task, upto) or decided["score"] or decided["style"]
        ):
            return "", 0
        most = 12 if decided["style"] or decided["score"] == "12" else 10
        if decided["score"]:
            total = float(decided["score"])
        else:
            total = float(decided["style"] or 0) + (
                counts and earns(counts) - lost(counts, most) or 0
            )
        total = min(max(total + float(decided["adjust"] or 0), 0), most)
        is_free = not counts or decided["score"]
        return f"{round(total, 2):g}", (
            0 if is_free else self.lateness(student, task, counts, free_days)[1]
        )


class Term:
    def __init__(self, seed, folder):
        self.random, self.folder, self.model = random.Random(seed), folder, Model()
        self.downloads, self.log = [], []
        self.ranks = self.random.sample(range(1, 999), 200)
        for task in TASKS:
            write(folder / "course/assignments" / task / "manifest.ini", MANIFEST.format(task))
            self.set_answers(task, "111")

    def set_answers(self, task, digits):
        self.model.answers[task] = digits
        write(self.folder / "course/assignments" / task / "cases/only.txt", lines(digits))

    def invent_download(self):
        kind = self.random.choice(["canvas", "zip", "folder", "late"])
        pairs = [(student, task) for student in STUDENTS for task in TASKS]
        late = {student: self.random.random() < 0.3 for student in STUDENTS}
        return kind, [
            (student, task, self.random.choice(PROGRAMS))
            + ((self.ranks.pop(), late[student]) if kind == "canvas" else (0, False))
            + (kind if kind in ("folder", "late") else None,)
            for student, task in sorted(self.random.sample(pairs, self.random.randint(1, 3)))
        ]

    def write_download(self, kind, work):
        files = {
            (
                f"s{student}_{'LATE_' * late}{student}_{rank}_{task}.c"
                if rank
                else f"{student}/{task}.c"
            ): source(program)
            for student, task, program, rank, late, _ in work
        }
        if kind in ("canvas", "zip"):
            return write_zip(self.folder / "submissions.zip", files)
        shutil.rmtree(self.folder / kind, ignore_errors=True)
        return write_class(self.folder / kind, files)

    def invent_rows(self):
        rows = {}
        for _ in range(self.random.randint(1, 3)):
            student, task = self.random.choice(self.model.seen)[0], self.random.choice(TASKS)
            word = self.random.choice(list(DECISIONS))
            count = len(self.model.attempts(student, task, self.model.covered[task][0]))
            values = DECISIONS[word] or [str(number + 1) for number in range(count)]
            rows[student, task, word] = self.random.choice([*values, "none"])
        in_force = [key for key, value in self.model.decisions.items() if value]
        if in_force and self.random.random() < 0.5:
            rows[self.random.choice(in_force)] = "none"
        return [(*key, value) for key, value in rows.items()]

    def invent_policy(self):
        model, pick = self.model, self.random.choice
        model.best, model.has_due, model.cutoff = (pick([True, True, False]) for _ in range(3))
        model.penalty, model.unit = pick([0, 10, 50]), pick([1440, 1440, 60])
        model.grace, model.late_days = pick([0, 15]), pick([0, 1, 3])
        return f"[term]\nlate_days={model.late_days}\n" + "".join(
            f"[{task}]\ncounts={'best' if model.best else 'newest'}\n"
            f"late_penalty={model.penalty}\ngrace={model.grace}\n"
            f"late_unit={'hour' if model.unit == 60 else 'day'}\n"
            + f"due={DUE[task]}\n" * model.has_due
            + f"cutoff={CUTOFF}\n" * model.cutoff
            for task in TASKS
        )

    def step(self):
        def chance(odds):
            return self.random.random() < odds

        words, work, rows = [], [], []
        if not self.downloads or chance(0.75):
            again = self.downloads and chance(0.4)
            kind, work = self.random.choice(self.downloads) if again else self.invent_download()
            self.downloads.append((kind, work))
            words.append(self.write_download(kind, work))
        if self.model.seen and chance(0.4):
            is_stale = self.model.last_rows and chance(0.3)
            rows = self.invent_rows() + [row for row in self.model.last_rows if is_stale]
            rows = list({row[:3]: row for row in rows}.values())
            text = "".join(",".join(row) + ",why\n" for row in rows)
            header = "student,assignment,decision,value,reason\n"
            words += ["--overrides", write(self.folder / "rows.csv", header + text)]
        if chance(0.3):
            words += ["--policy", write(self.folder / "policy.ini", self.invent_policy())]
        if chance(0.15):
            self.set_answers(self.random.choice(TASKS), self.random.choice(["111", "211", "110"]))
        if chance(0.15):
            shutil.rmtree(self.folder / "out/.rpskit/cache", ignore_errors=True)
        assign = self.random.choice(TASKS) if chance(0.25) else None
        words += ["--assign", assign] if assign else []
        words += ["--course", self.folder / "course", "--out", self.folder / "out"]
        delay = self.random.random() / 5
        if chance(0.15):
            self.kill_after(delay, words)
        rpskit("class", *words, status=0)
        self.model.run(work, assign, rows)
        self.log.append((work, rows, assign, dict(self.model.answers)))

    def kill_after(self, delay, words):
        (self.folder / "tmp").mkdir(exist_ok=True)
        env = {"PATH": "/usr/bin:/bin", "HOME": Path.home(), "TMPDIR": self.folder / "tmp"}
        process = subprocess.Popen([GRADER, "class", *words], stdout=subprocess.DEVNULL, env=env)
        time.sleep(delay)
        process.send_signal(signal.SIGKILL)
        process.wait()

    def check(self):
        rows = {row["id"]: row for row in read_csv(self.folder / "out/grades.csv")}
        for student in STUDENTS:
            for task in TASKS:
                cell = rows.get(student, {}).get(task, "")
                expected = self.model.cells(student)[task]
                assert cell == expected, (student, task, cell, expected, self.log)

    def check_rebuild(self):
        """Mended cases would be a reason to regrade."""
        if any(self.model.covered[t][1] not in (None, self.model.answers[t]) for t in TASKS):
            return
        out = self.folder / "out"
        files = [path for path in out.rglob("*") if path.is_file() and ".rpskit" not in path.parts]
        # A run that was killed may have left one half written, under another name.
        files = [
            path
            for path in files
            if path.suffix in (".c", ".csv", ".html", ".json", ".txt", ".zip")
        ]
        before = {path: path.read_bytes() for path in files}
        for path in files:
            path.unlink()
        rpskit("class", "--from-page", "--course", self.folder / "course", "--out", out, status=0)
        for path in files:
            assert path.read_bytes() == before[path], (
                path,
                self.log,
            )


def play(seed, folder):
    term = Term(seed, folder)
    for _ in range(8):
        term.step()
        term.check()
    term.check_rebuild()


if __name__ == "__main__":
    for number in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as scratch:
            print(number, flush=True)
            play(number, Path(scratch))
