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
    "extend": ["2027-01-01 12:00"],
}


def lines(digits):
    return "".join(f"{name}={digit}\n" for name, digit in zip(POINTS, digits))


def source(program):
    if program is None:
        return "oops"
    text = lines(program).replace("\n", "\\n")
    return f'int printf(const char *, ...); int main(void) {{ printf("{text}"); }}'


class Model:
    def __init__(self):
        self.seen = []  # student, task, program, rank, late, place
        self.decisions = {}
        self.best, self.penalty = False, 0
        self.answers = {task: "111" for task in TASKS}
        self.covered = {task: (0, None) for task in TASKS}  # how much of `seen`, by which answers

    def attempts(self, student, task, upto=None):
        """Oldest first, each a number, a program, a rank and whether it was late."""
        held, folders = [], {}
        for who, what, program, rank, late, place in self.seen[:upto]:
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
                min(later, default=len(held)), [len(held) + 1, program, rank, late, len(held)]
            )
        return held

    def has_new(self, task):
        return any(
            len(self.attempts(student, task))
            > len(self.attempts(student, task, self.covered[task][0]))
            for student in STUDENTS
        )

    def run(self, work, assign, rows):
        self.seen += work
        for student, task, word, value in rows:
            self.decisions[student, task, word] = None if value == "none" else value
        for task in TASKS:
            has_work = any(self.attempts(student, task) for student in STUDENTS)
            mended = has_work and self.covered[task][1] not in (None, self.answers[task])
            if assign:
                covers = task == assign
            elif work:
                covers = mended or any(each[1] == task for each in work) and self.has_new(task)
            else:
                covers = has_work
            if covers:
                self.covered[task] = (len(self.seen), self.answers[task])
            elif self.covered[task][1] is None and any(
                key[1] == task and value for key, value in self.decisions.items()
            ):
                self.covered[task] = (0, self.answers[task])

    def cell(self, student, task):
        decided = {word: self.decisions.get((student, task, word)) for word in DECISIONS}
        upto, answers = self.covered[task]

        def earns(attempt):
            if attempt[1] is None:
                return 0
            return 1 + sum(p for p, x, y in zip(POINTS.values(), attempt[1], answers) if x == y)

        def lost(attempt, most):
            return self.penalty * most / 100 if attempt[3] and not decided["extend"] else 0

        def net(attempt):
            return max(earns(attempt) - lost(attempt, 10), 0)

        counts = None
        for attempt in self.attempts(student, task, upto):
            if counts is None:
                counts = attempt
            elif self.best:
                counts = max(attempt, counts, key=net)
            elif net(attempt) > 1 or net(attempt) >= net(counts):
                counts = attempt
        for attempt in self.attempts(student, task, upto):
            counts = attempt if str(attempt[0]) == decided["attempt"] else counts

        if decided["excuse"]:
            return "EX"
        if decided["withdraw"] or not (counts or decided["score"] or decided["style"]):
            return ""
        most = 12 if decided["style"] or decided["score"] == "12" else 10
        if decided["score"]:
            total = float(decided["score"])
        else:
            total = float(decided["style"] or 0) + (
                counts and earns(counts) - lost(counts, most) or 0
            )
        return f"{round(min(max(total + float(decided['adjust'] or 0), 0), most), 2):g}"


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
            f"s{student}_{'LATE_' * late}{student}_{rank}_{task}.c"
            if rank
            else f"{student}/{task}.c": source(program)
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
            rows = self.invent_rows()
            text = "".join(",".join(row) + ",why\n" for row in rows)
            header = "student,assignment,decision,value,reason\n"
            words += ["--overrides", write(self.folder / "rows.csv", header + text)]
        if chance(0.15):
            self.model.best, self.model.penalty = chance(0.5), self.random.choice([0, 10, 50])
            counts = "best" if self.model.best else "newest"
            text = "".join(
                f"[{task}]\ncounts={counts}\nlate_penalty={self.model.penalty}\n" for task in TASKS
            )
            words += ["--policy", write(self.folder / "policy.ini", text)]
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
                expected = self.model.cell(student, task)
                assert cell == expected, (student, task, cell, expected, self.log)


def play(seed, folder):
    term = Term(seed, folder)
    for _ in range(8):
        term.step()
        term.check()


if __name__ == "__main__":
    for number in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as scratch:
            print(number, flush=True)
            play(number, Path(scratch))
