"""Overruns of every kind of memory, in every kind of suite, under several layouts of memory.

tests/overruns.py [LENGTH...] grades them all, and prints a row of scores for each.
"""

import errno
import json
import sys
import tempfile
from pathlib import Path

from courses import BATCH, CONSOLE, HEADERS, NO_SUSPECTS, UNIT, Course
from kit import GRADER, failures, run, strategy, write
from world import WITHOUT

RANDOM = [WITHOUT, "personality", errno.EPERM]
LAYOUTS = {"fixed": [], "random": RANDOM, "bottom-up": ["setarch", "-L", *RANDOM]}
PLACES = {
    "zeroed-static": "static char a[8];",
    "set-static": "static char a[8] = {1};",
    "local": "char a[8];",
    "heap": "char *a = malloc(8);",
}
DRIVER = """#include "runtime/driver.h"
int twice(int);
static int answer, set = 1;
void driver_play(const char *scenario) { answer = 5; answer += twice(2); }
void driver_report(void) { driver_fact("answer", "%d", answer * set); }
"""
MAIN = 'int main(void) { printf("%d\\n", twice(2)); }'
SUITES = {
    "console": (CONSOLE, {"cases/x.txt": "4\n"}, MAIN),
    "batch": (BATCH, {"cases/x.out": "4\n"}, MAIN),
    "driver": (
        "kind = driver\ndriver = d.c\ncases = cases/*.txt\n",
        {"d.c": DRIVER, "cases/x.txt": "> 2\n= answer: 9\n"},
        "",
    ),
    "unit": (
        UNIT,
        {"tests.c": "#include <check.h>\nSTART_TEST(t) { ck_assert(twice(2) == 4); } END_TEST"},
        "",
    ),
    "strategy": None,
}


def overrun(place, length):
    fill = f"for (long i = 0; i < 8 + {length}; i++) ((volatile char *)a)[i] = 1;"
    return f"{{ {PLACES[place]} {fill} }}"


def verdicts(folder, suite, place, length):
    """The score and the causes, under each layout."""
    if suite == "strategy":
        body = f"if (count == 5) {overrun(place, length)} return count ? prev[count - 1] : 0;"
        words = "grade", "14.1", write(folder / "rps_a.c", strategy(body))
    else:
        keys, files, main = SUITES[suite]
        source = f"{HEADERS}int twice(int n) {{ {overrun(place, length)} return 4; }}\n{main}"
        words = *Course(folder, keys, files, NO_SUSPECTS).words("grade"), write(
            folder / "p.c", source
        )
    found = []
    for prefix in LAYOUTS.values():
        result = json.loads(run(*prefix, GRADER, *words, "--format", "json", timeout=60).stdout)
        found.append((result["score"], [check["cause"] for check in failures(result)]))
    return found


if __name__ == "__main__":
    lengths = sys.argv[1:] or [4**power for power in range(13)]
    for suite in SUITES:
        for place in PLACES:
            row = []
            for length in lengths:
                with tempfile.TemporaryDirectory() as folder:
                    first, *rest = verdicts(Path(folder), suite, place, length)
                is_sound = rest == [first] * len(rest) and first[1] == ["memory-error"]
                row.append(f"{first[0]:g}" if is_sound else f"{[first, *rest]}")
            print(f"{suite:9}{place:14}", *row, flush=True)
