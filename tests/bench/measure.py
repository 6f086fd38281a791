"""Timing and memory, for the benchmark."""

import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

STRATEGIES = Path(__file__).resolve().parent / "strategies"
CHEAP = [STRATEGIES / f"{name}.c" for name in ("last", "counts", "follows", "diary")]
RECOUNT, TABLES = STRATEGIES / "recount.c", STRATEGIES / "tables.c"
FULL = "--full" in sys.argv
CORES = len(os.sched_getaffinity(0))


def seconds(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def cpu_seconds(action):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    action()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def medians(*actions, rounds):
    """They take turns, so that a change in the machine's load falls on all alike."""
    times = [[seconds(action) for action in actions] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times)]


def family_memory(pid):
    """The bytes that a process and its descendants hold, with shared pages counted once."""
    try:
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
        children = [
            int(child)
            for task in Path(f"/proc/{pid}/task").iterdir()
            for child in (task / "children").read_text().split()
        ]
    except OSError:
        return 0
    own = sum(int(line.split()[1]) for line in rollup.splitlines() if line.startswith("Pss:"))
    return 1024 * own + sum(map(family_memory, children))


def watched(*command, output):
    """Runs it under the usual limit on open files. Returns its seconds and peak megabytes."""
    started = time.perf_counter()
    with open(output, "w") as file:
        process = subprocess.Popen(
            ["prlimit", "--nofile=1024:1024", *map(str, command)], stdout=file
        )
    peak = 0
    while True:
        try:
            assert process.wait(timeout=0.25) == os.EX_OK
            return time.perf_counter() - started, peak / 2**20
        except subprocess.TimeoutExpired:
            peak = max(peak, family_memory(process.pid))


def report(what, figure, target=None, met=None):
    verdict = "" if target is None else f"  (target {target}: {'met' if met else 'MISSED'})"
    print(f"  {what:58} {figure}{verdict}", flush=True)
