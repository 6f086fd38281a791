"""A small course of one assignment, and whole programs to grade by it."""
import os

from kit import failures, grade, write_class

HEADERS = "".join(
    f"#include <{name}.h>\n"
    for name in "ctype errno fcntl stdio stdlib string unistd sys/stat sys/syscall".split()
)
CHECKS = """
[check answers]
kind = output
title = Answers
points = 8
suite = runs
[check clean]
kind = clean-run
title = Clean
points = 2
needs = answers
"""
BATCH = "kind = batch\ncases = cases/*.out\n"
CONSOLE = "kind = console\ncases = cases/*.txt\n"
UNIT = "kind = unit\ntests = tests.c\n"
NO_SUSPECTS = "file = p.c\nsuspects = no"
LEAKS = "[check leaks]\nkind = leaks\ntitle = Leaks\npoints = 1\n"


def program(body, above=""):
    return f"{HEADERS}{above}\nint main(int argc, char **argv)\n{{\n{body}\nreturn 0;\n}}\n"


class Course:
    def __init__(self, root, suite, files, keys=NO_SUSPECTS, checks="", id="a"):
        self.root, self.id = root, id
        self.folder = root / "assignments" / id
        manifest = f"[assignment]\nformat = 1\nname = n{id}\ntitle = T\n{keys}\n[suite runs]\n"
        write_class(self.folder, {"manifest.ini": manifest + suite + CHECKS + checks, **files})

    def grade(self, source, **options):
        files = source if isinstance(source, dict) else {"p.c": source}
        work = write_class(self.root / f"work{len(os.listdir(self.root))}", files)
        return grade(self.id, work, "--course", self.root, **options)

    def score(self, body):
        return self.grade(program(body))["score"]

    def message(self, body):
        return failures(self.grade(program(body)))[0]["message"]

    def words(self, *words):
        return (*words, self.id, "--course", self.root)
