"""What the tests share: running the grader, and making up submissions."""

import csv
import functools
import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VARIANT = "-".join(filter(None, ["rpskit", os.environ.get("RPSKIT_VARIANT")]))
GRADER = ROOT / "build" / VARIANT
TOOLS = ROOT / "build" / "tests" / VARIANT
FILES = {
    "12.1": "rps.c",
    "12.2": "vote.c",
    "13.1": "coin_game.c",
    "14.1": "rps_instructor.c",
    "14.2": "match.c",
}
HEADER = "student,assignment,decision,value,reason\n"
BEAT_LAST = "return count ? (prev[count - 1] + 1) % 3 : RPS_ROCK;"


def run(*command, status=None, **options):
    options.setdefault("timeout", 900)
    options.setdefault("stdin", None if "input" in options else subprocess.DEVNULL)
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, encoding="utf-8", **options
    )
    assert "==ERROR" not in done.stderr and "runtime error" not in done.stderr, done.stderr
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done


def rpskit(*words, prefix=(), **options):
    if words and words[0] in ("class", "tournament", "replay") and "--course" not in words:
        words = words[0], "--course", quick_course(), *words[1:]
    return run(*prefix, GRADER, *words, **options)


def make(*words, cwd=ROOT, **options):
    outer_make = ("MAKEFLAGS", "MAKELEVEL", "MFLAGS")
    env = {
        name: value
        for name, value in options.pop("env", os.environ).items()
        if name not in outer_make
    }
    return run("make", *words, cwd=cwd, env=env, **options)


def refusal(*words, **options):
    """The one line with which the grader turns the command down."""
    done = rpskit(*words, status=2, **options)
    assert done.stderr.count("\n") == 1 and done.stdout == "", done.stderr
    return done.stderr


def grade(assignment, path, *words, needs_last_word=False):
    """The plain build's last word is a net. A test that needs it has found a fault of the kit's."""
    done = rpskit("grade", assignment, path, "--format", "json", *words)
    assert done.returncode in (0, 1), done.stderr
    result = json.loads(done.stdout)
    assert done.returncode == (result["score"] < result["max_score"])
    assert ("right as gcc builds it" in done.stdout) == needs_last_word, done.stdout
    return result


def failures(result):
    return [check for check in result["checks"] if check["status"] == "fail"]


def failure(result):
    [only] = failures(result)
    return only


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def reference(assignment):
    return (ROOT / "reference" / assignment / FILES[assignment]).read_text()


def mistake(assignment, name):
    return ROOT / "reference" / "mistakes" / assignment / f"{name}.c"


def edited(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def strategy(body=BEAT_LAST, name="Player", above=""):
    headers = "assert stdio stdlib string time unistd sys/time".split()
    return (
        "".join(f"#include <{header}.h>\n" for header in headers)
        + f'#include "rps_player.h"\n{above}\n'
        "static rps_move choose(void *state, const rps_move *prev, size_t count)\n"
        f"{{\n{body}\n}}\n"
        f"const rps_player student_player = {{{json.dumps(name, ensure_ascii=False)}, NULL, "
        "choose, NULL};\n"
    )


def write_class(folder, files):
    for name, content in files.items():
        write(folder / name, content)
    return folder


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def read_csv(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@functools.cache
def quick_course():
    """The kit's 14.1 with a simple reference. A new book grades it, and the real one is slow."""
    folder = ROOT / "build" / "tests" / "courses" / os.environ.get("PYTEST_XDIST_WORKER", "main")
    shutil.rmtree(folder, ignore_errors=True)
    for area in "assignments", "starter":
        shutil.copytree(ROOT / area / "14.1", folder / area / "14.1")
    write(folder / "reference" / "14.1" / FILES["14.1"], strategy(name="The Instructor"))
    return folder


class Results:
    """Runs `tournament` or `class`, and reads what it wrote."""

    def __init__(self, out, *words, command="tournament", status=0, prefix=()):
        self.out = out
        done = rpskit(command, *words, "--out", out, status=status, prefix=prefix)
        self.printed, self.errors = done.stdout, done.stderr
        self.json = json.loads((out / "class.json").read_text())
        self.students = {student["id"]: student for student in self.json["students"]}
        self.grades = {
            row.pop("id"): {key: cell for key, cell in row.items() if cell}
            for row in read_csv(out / "grades.csv")
        }
        self.attention = [
            (item["student"], item["assignment"], item["kind"]) for item in self.json["attention"]
        ]

    def cells(self, assignment):
        return [row.get(assignment) for row in self.grades.values()]

    def csv(self, name):
        return read_csv(self.out / f"{name}.csv")

    def text(self, name):
        return (self.out / name).read_text()

    def files(self):
        """Every output, less the clock: the page says when each attempt and decision came."""
        return {
            str(path.relative_to(self.out)): re.sub(rb'"when":"[^"]*"', b"", path.read_bytes())
            for path in self.out.rglob("*")
            if path.is_file() and ".rpskit" not in path.parts
        }


class Book:
    """One results folder, run after run."""

    def __init__(self, root):
        self.root, self.out, self.words = root, root / "out", []

    def run(self, *words, command="class", **options):
        return Results(self.out, *words, *self.words, command=command, **options)

    def zip(self, files, *words, **options):
        return self.run(write_zip(self.root / "submissions.zip", files), *words, **options)

    def folder(self, files, *words, name="class", **options):
        shutil.rmtree(self.root / name, ignore_errors=True)
        return self.run(write_class(self.root / name, files), *words, **options)

    def decide(self, rows, *words, **options):
        path = write(self.root / "decisions.csv", HEADER + rows)
        return self.run("--overrides", path, *words, **options)

    def history(self, student):
        return rpskit("history", student, "--out", self.out, *self.words, status=0).stdout

    def bytes(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}
