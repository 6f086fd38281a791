"""Plays strategies without grading them, through the engine or a plain referee."""
import csv
import itertools
import statistics

from kit import ROOT, TOOLS, run

MASK = 2**64 - 1
REFEREE = ROOT / "build" / "tests" / "referee"
SPARRING = ROOT / "tests" / "sparring"
INSTRUCTOR = ROOT / "reference" / "14.1" / "rps_instructor.c"


def engine(*, once=(), copies=(), count=0, jobs=2, repeats=1):
    """Returns the seconds of play, and the rows of matches.csv."""
    lines = run(
        TOOLS / "engine",
        ROOT,
        jobs,
        repeats,
        count,
        *(f"once:{path}" for path in once),
        *copies,
        status=0,
    ).stdout.splitlines()
    return float(lines[0]), list(csv.DictReader(lines[1:]))


def leads(matches):
    """Each match's lead, for each ordered pair of names."""
    found = {}
    for match in matches:
        first, second = (match[side].removesuffix(".c") for side in ("first", "second"))
        lead = int(match["first_wins"]) - int(match["second_wins"])
        found.setdefault((first, second), []).append(lead)
        found.setdefault((second, first), []).append(-lead)
    return found


def mean_and_error(samples):
    return statistics.mean(samples), statistics.stdev(samples) / len(samples) ** 0.5


def scramble(state):
    value = (state + 0x9E3779B97F4A7C15) & MASK
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & MASK
    return value ^ value >> 31


def match_seed(seed, repeat, own, other):
    for number in itertools.chain([repeat - 1], own.encode(), [0], other.encode(), [0]):
        seed = scramble(scramble(seed) ^ number)
    return seed


def build_library(source, folder):
    library = folder / f"{source.stem}.so"
    run(
        "gcc",
        "-O2",
        "-w",
        "-shared",
        "-fPIC",
        "-I",
        ROOT / "assignments" / "include",
        source,
        "-lm",
        "-o",
        library,
        status=0,
    )
    return library


def referee(way, matches, *prefix):
    """Each match is two of (library, symbol, seed). Returns each match's two counts of wins."""
    text = "".join(
        "\t".join(str(part) for side in match for part in side) + "\n" for match in matches
    )
    printed = run(*prefix, REFEREE, way, input=text, status=0).stdout
    return [line.split() for line in printed.splitlines()]
