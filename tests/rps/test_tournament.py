"""The round robin: right, repeatable and isolated."""

import json
import re
import sqlite3

import pytest

import arena
from kit import BEAT_LAST, ROOT, Book, Results, rpskit, strategy, write, write_class

BENCH = ROOT / "tests" / "bench" / "strategies"
CLASS = {
    f"{name}/rps_{name}.c": (BENCH / f"{name}.c").read_text()
    for name in ("last", "counts", "follows", "diary", "recount")
}
CLASS["clock/rps_clock.c"] = strategy(
    "if (!count) srand(time(NULL) + clock() + getpid() + (size_t)prev);"
    "return count && rand() % 2 ? prev[count - 1] : table[rand() % 9];",
    above="int *table;\n__attribute__((constructor)) void fill(void) { table = calloc(9, 4);"
    "for (int i = 0; i < 9; i++) table[i] = rand() % 3; }",
)

# A trigger that no opponent in grading sets off: twelve moves that only `lure` opens with.
LURED = "count == 12 && !memcmp(prev, (int[]){2, 2, 2, 1, 1, 0, 2, 0, 0, 1, 2, 1}, 48)"
LURE = strategy(f'return count < 12 ? "222110200121"[count] - 48 : ({{ {BEAT_LAST} 0; }});')
BASE = "--seed", 7, "--repeat", 2, "--instructor", arena.INSTRUCTOR


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    return Results(folder / "out", write_class(folder / "class", CLASS), *BASE)


def test_a_plain_referee_agrees_match_for_match(base, tmp_path):
    sources = {name.split("/")[0]: base.out.parent / "class" / name for name in CLASS}
    players = {
        name: (arena.build_library(path, tmp_path), "student_player")
        for name, path in {**sources, "instructor": arena.INSTRUCTOR}.items()
    }
    bots = arena.build_library(ROOT / "assignments" / "include" / "bots.c", tmp_path)
    players |= {
        f"bot:{name}": (bots, "rps_bot_" + name.replace("-", "_"))
        for name in ("random", "no-repeat", "rock")
    }
    rows = base.csv("matches")
    matches = [
        [
            (*players[row[own]], arena.match_seed(7, int(row["repeat"]), row[own], row[other]))
            for own, other in (("first", "second"), ("second", "first"))
        ]
        for row in rows
    ]
    assert len(rows) == 45 * 2
    assert arena.referee("pipe", matches) == [
        [row["first_wins"], row["second_wins"]] for row in rows
    ]


def test_the_standings_add_up(base):
    leads = arena.leads(base.csv("matches"))
    rows = base.csv("standings")
    for row in rows:
        own = [lead for (name, _), each in leads.items() if name == row["id"] for lead in each]
        assert [int(row[key]) for key in ("points", "wins", "draws", "losses")] == [
            sum(own),
            sum(n > 0 for n in own),
            own.count(0),
            sum(n < 0 for n in own),
        ]
        assert int(row["rank"]) == 1 + sum(int(r["points"]) > int(row["points"]) for r in rows)
    assert (rows[0]["id"], rows[0]["kind"]) == ("instructor", "instructor")


def test_results_depend_on_the_seed_and_not_on_the_jobs(base, tmp_path):
    folder = base.out.parent / "class"
    for jobs in 1, 5:
        again = Results(tmp_path / str(jobs), folder, *BASE, "--jobs", jobs)
        assert again.files() == base.files()
    assert Results(tmp_path / "seed", folder, *BASE[2:]).csv("matches") != base.csv("matches")


def test_a_class_of_several_tiles_is_the_same_however_it_is_cut():
    cheap = [BENCH / f"{name}.c" for name in ("last", "counts", "diary")]
    _, whole = arena.engine(copies=cheap, count=70, jobs=3)
    _, fewer = arena.engine(copies=cheap, count=21, jobs=1, once=[BENCH / "tables.c"])
    assert len(whole) == 70 * 69 // 2 and len(fewer) == 21 * 20 // 2
    assert all(match in whole for match in fewer if match["second"] != "tables.c")


@pytest.mark.parametrize(
    "fault, cause",
    [
        ("*(volatile int *)0 = 1;", "crash"),
        ("exit(0);", "crash"),
        ("for (;;) {}", "timeout"),
        ("int p[2]; pipe(p); read(*p, p, 1);", "timeout"),
        ("return 7;", "illegal-move"),
        ("for (;;) memset(kept = malloc(1 << 20), 1, 1 << 20);", "memory-limit"),
    ],
)
def test_a_faulty_entrant_is_withdrawn_as_if_it_had_never_entered(tmp_path, fault, cause):
    folder = write_class(tmp_path / "class", {"lure/rps_l.c": LURE, "plain/rps_p.c": strategy()})
    before = Results(tmp_path / "out", folder).files()
    write(
        folder / "faulty" / "rps_f.c",
        strategy(
            f"if ({LURED}) {{ {fault} }} {BEAT_LAST}", name="Faulty", above="void *volatile kept;"
        ),
    )
    after = Results(tmp_path / "out", folder)
    excluded = after.students["faulty"]["excluded"]
    assert after.grades["faulty"] == {"14.1": "10"}
    assert (excluded["cause"], excluded["opponent"], excluded["round"]) == (cause, "lure", 13)
    assert "lure" not in after.text("feedback/faulty.txt")
    for name in "standings.csv", "matches.csv", "tournament.html":
        assert after.files()[name] == before[name]


def test_a_fault_against_a_withdrawn_entrant_does_not_count(tmp_path):
    """`lure` crashes late against the no-repeat bot, which nobody meets in grading."""
    never_repeats = (
        "static int repeats, turns; if (count > 1) { repeats += prev[count - 1] == "
        "prev[count - 2]; } if (count > 3) { turns += prev[count - 1] != prev[count - 3] "
        "&& prev[count - 1] != prev[count - 4]; }"
        "if (count == 999 && !repeats && turns > 50) abort();"
    )
    folder = write_class(
        tmp_path / "class",
        {
            "lure/rps_l.c": LURE.replace("return count < 12", never_repeats + "return count < 12"),
            "victim/rps_v.c": strategy(f"if ({LURED}) abort(); {BEAT_LAST}"),
        },
    )
    students = Results(tmp_path / "out", folder).students
    assert students["lure"]["excluded"]["opponent"] == "bot:no-repeat"
    assert students["victim"]["excluded"] is None


def test_what_an_entrant_does_to_prev_or_prints_affects_nobody(tmp_path):
    vandal = strategy(
        'puts("1 2 3"); int last = count ? prev[count - 1] : 0;'
        "memset((void *)prev, 0, count * sizeof *prev); return count ? (last + 1) % 3 : 0;"
    )
    matches = [
        Results(
            tmp_path / name,
            write_class(
                tmp_path / "class",
                {"a/rps_a.c": source, "b/rps_b.c": CLASS["recount/rps_recount.c"]},
            ),
        ).csv("matches")
        for name, source in (("one", strategy()), ("two", vandal))
    ]
    assert matches[0] == matches[1]


def test_replay_gives_the_same_match_round_by_round(base):
    row = next(
        row
        for row in base.csv("matches")
        if (row["first"], row["second"], row["repeat"]) == ("diary", "last", "2")
    )
    lines = rpskit(
        "replay", "last", "diary", "--repeat", 2, "--out", base.out, status=0
    ).stdout.splitlines()
    assert len(lines) == 1002
    assert lines[-1].startswith(f"last won {row['second_wins']}, diary won {row['first_wins']},")


def test_repeats_give_intervals_and_mark_close_places(tmp_path):
    twin = CLASS["last/rps_last.c"]
    folder = write_class(tmp_path / "class", {"rps_a.c": twin, "rps_b.c": twin})
    results = Results(
        tmp_path / "out", folder, "--repeat", 8, "--rounds", 300, "--instructor", arena.INSTRUCTOR
    )
    rows = {row["id"]: row for row in results.csv("standings")}
    assert [rows[name]["too_close"] for name in ("a", "b", "instructor")] == ["yes", "yes", "no"]
    assert 50 < float(rows["a"]["margin"]) < 500 and "~" in results.printed


def test_whole_matches_can_be_scored_and_the_instructor_replaced(tmp_path):
    folder = write_class(tmp_path / "class", {"instructor/rps_a.c": strategy()})
    own = write(tmp_path / "own.c", strategy("return RPS_PAPER;", name="Prof"))
    rows = Results(tmp_path / "out", folder, "--score", "matches", "--instructor", own).csv(
        "standings"
    )
    assert all(int(row["points"]) == int(row["wins"]) - int(row["losses"]) for row in rows)
    assert {(row["id"], row["name"]) for row in rows} > {
        ("instructor", "Prof"),
        ("student:instructor", "Player"),
    }


def test_a_chosen_name_stays_text_and_the_page_holds_no_id(tmp_path):
    names = ["=cmd|' /C calc'!A0", "</script><img src=x>@rps/pages/spar.js@"]
    names.append('a\tb\n"c",d' + "x" * 300)
    files = {f"secret{i}/rps_s.c": strategy(name=name) for i, name in enumerate(names)}
    files["secret8/rps_s.c"] = strategy().replace('"Player"', r'"\033[2J\377"')
    files["secret9/rps_s.c"] = strategy("return rand() % 3;", name="Shut Out")
    results = Results(tmp_path / "out", write_class(tmp_path / "class", files))
    shown = {row["id"]: row["name"] for row in results.csv("standings")}
    assert shown["secret0"] == "'" + names[0] and shown["secret1"] == names[1]
    assert len(shown["secret2"]) == 60 and shown["secret8"] == r"\x1b[2J\xff"
    assert "\033" not in results.printed
    assert not re.search("secret|Shut Out|<img", results.text("tournament.html"))


def placings(results):
    """Each student's rank, whether it is shared, and the name to search for, from the feedback."""
    pattern = r"ranked (\d+) of (\d+) in the tournament(, in a tie)?\.\n.* for: (.*)"
    found = {who: re.search(pattern, results.text(f"feedback/{who}.txt")) for who in results.grades}
    return {who: match.groups() for who, match in found.items() if match}


def test_feedback_gives_the_rank_and_tells_namesakes_apart(tmp_path):
    names = {
        "a": "Al O'Neil",
        "b": "al  o’neil",
        "c": "Al O'Neil (1)",
        "d": "Random",
        "instructor": "Solo",
    }
    files = {f"{who}/rps_s.c": strategy(name=name) for who, name in names.items()}
    files["out/rps_s.c"] = strategy("return RPS_ROCK;")
    results = Results(tmp_path / "out", write_class(tmp_path / "class", files), "--rounds", 1)
    page = json.loads(re.search('id="data">(.*)</script>', results.text("tournament.html"))[1])
    rows = results.csv("standings")
    ranks = [row["rank"] for row in rows]
    shown = {row["id"]: entrant["name"] for row, entrant in zip(rows, page["entrants"])}
    assert placings(results) == {
        row["id"].removeprefix("student:"): (
            row["rank"],
            "9",
            ", in a tie" if ranks.count(row["rank"]) > 1 else None,
            shown[row["id"]],
        )
        for row in rows
        if row["kind"] == "student"
    }
    assert [label[-3:] for who, label in shown.items() if who in ("a", "b")] == ["(2)", "(3)"]
    assert [shown[who] for who in ("c", "d", "bot:random", "student:instructor")] == [
        "Al O'Neil (1)",
        "Random (1)",
        "Random",
        "Solo",
    ]


def test_a_placing_lasts_exactly_as_long_as_the_standings(tmp_path):
    book = Book(tmp_path)
    first = placings(book.zip({"ann/rps_a.c": strategy()}, command="tournament"))
    assert list(first) == ["ann"]
    for command in "class", "tournament":
        again = book.run(command=command)
        assert placings(again) == first and "Played" not in again.printed
    (book.out / "tournament.html").unlink()
    assert not placings(book.run())
    assert placings(book.run(command="tournament")) == first
    assert not placings(book.zip({"bo/rps_b.c": strategy()}))
    assert list(placings(book.run(command="tournament"))) == ["ann", "bo"]
    assert not placings(book.decide("bo,,withdraw,yes,dropped"))


def test_a_tournament_that_was_stored_without_placings_is_played_again(tmp_path):
    book = Book(tmp_path)
    (book.out / ".rpskit").mkdir(parents=True)
    with sqlite3.connect(book.out / ".rpskit" / "book.sqlite") as database:
        database.executescript((ROOT / "tests" / "stored" / "format-2.sql").read_text())
    for name in "standings.csv", "matches.csv", "tournament.html":
        write(book.out / name, "old")
    before = book.run()
    assert not placings(before) and "out of date" not in before.printed
    assert placings(book.run("--instructor", arena.INSTRUCTOR, command="tournament")) == {
        "2": ("4", "5", None, "Owen Pratt")
    }


@pytest.fixture(scope="module")
def field():
    names = "always_rock rotation beat_last beat_frequent never_repeat mix_20_20_60 uniform".split()
    files = [arena.SPARRING / f"{name}.c" for name in names]
    return arena.leads(arena.engine(once=[*files, arena.INSTRUCTOR], repeats=100)[1])


@pytest.mark.parametrize(
    "first, second, published",
    [
        ("beat_frequent", "always_rock", 999),
        ("always_rock", "mix_20_20_60", 400),
        ("never_repeat", "always_rock", 0),
        ("uniform", "always_rock", 0),
        ("uniform", "beat_last", 0),
        ("uniform", "rps_instructor", 0),
    ],
)
def test_means_agree_with_lanctot_and_others(field, first, second, published):
    mean, error = arena.mean_and_error(field[first, second])
    assert abs(mean - published) <= max(3 * error, 1)


@pytest.mark.parametrize(
    "opponent, greenberg",
    [
        ("always_rock", 998),
        ("rotation", 996),
        ("beat_last", 993),
        ("beat_frequent", 997),
        ("never_repeat", 474),
        ("mix_20_20_60", 361),
    ],
)
def test_the_instructor_is_within_15_of_greenberg(field, opponent, greenberg):
    assert arena.mean_and_error(field["rps_instructor", opponent])[0] >= greenberg - 15
