"""The replay in headless Chromium, on the pages of real tournaments and of real practice."""

import collections
import re
from pathlib import Path

import pytest

import arena
from game_pages import PHONE, final_scores, find, number, numbers, open_profile, pick, search
from game_pages import texts, visit
from kit import ROOT, Results, make, rpskit, strategy, write, write_class

BEATS = "RS", "SP", "PR"
COPIES_LAST = "return count ? prev[count - 1] : RPS_ROCK;"
# The no-repeat bot can only tie with this, or beat it.
BEATS_LAST = strategy(name="Ann")
LONG_NAME = "María del Carmen Guadalupe Fernández de Córdoba y Álvarez de Toledo Zúñiga"


@pytest.fixture(autouse=True)
def no_script_errors(browser):
    yield
    assert browser.get_log("browser") == []


def printed_moves(results, first, second, repeat=1):
    """Each round as two letters, from the replay command, which plays the match anew."""
    lines = rpskit("replay", first, second, "--repeat", repeat, "--out", results.out,
                   status=0).stdout.splitlines()
    return [(words[1][0] + words[2][0]).upper() for words in map(str.split, lines[1:-1])]


def tally_of(moves):
    won, tied = sum(both in BEATS for both in moves), sum(a == b for a, b in moves)
    return [won, tied, len(moves) - won - tied]


def shown_tally(text):
    return [number(count) for count in re.findall(r"\d[\d,]*", text)]


def shown_tables(browser):
    """For each side, how often it played each move after each of the other's."""
    counts = iter(numbers(browser, "#answers small"))
    return [{last + move: next(counts) for last in "RPS" for move in "RPS"} for _ in "AB"]


def check_match(browser, moves):
    """Move the slider through the replay, check all that it shows, and return its rounds."""
    stops = browser.execute_script("""
        const slider = arguments[0];
        const texts = (selector) => [...document.querySelectorAll(selector)]
            .map(node => node.textContent);
        return Array.from({length: Number(slider.max) + 1}, (_, stop) => {
            slider.value = stop;
            slider.dispatchEvent(new Event("input"));
            const cells = [...document.querySelectorAll("#moves td")];
            return [texts("#round-label")[0].split(" ")[1], texts("#duel .score")[0],
                    texts("#tally")[0], texts("#moves thead th").slice(1).join(),
                    texts("#moves .now").join(), cells.map(cell => cell.matches(".won") ?
                        cell.textContent : cell.textContent.toLowerCase()).join("")];
        });
    """, find(browser, "#round"))
    for played, score, tally, columns, now, letters in stops:
        won, tied, lost = tally_of(moves[:number(played)])
        assert (number(score), shown_tally(tally)) == (won - lost, [won, tied, lost])
        assert int(now or 0) == number(played)
        around = [moves[int(column) - 1] for column in columns.split(",")]
        assert letters == "".join(both[0] if both in BEATS else both[0].lower()
                                  for both in around + [both[::-1] for both in around])
    for side, table in enumerate(shown_tables(browser)):
        assert +collections.Counter(table) == collections.Counter(
            last[1 - side] + both[side] for last, both in zip(moves, moves[1:]))
    return [number(stop[0]) for stop in stops]


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    return Results(tmp_path_factory.mktemp("example"), ROOT / "examples" / "class",
                   "--repeat", 3, "--score", "matches")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    files = {
        "ann/rps_s.c": BEATS_LAST,
        "rene/rps_s.c": strategy(COPIES_LAST, name="René Müller-O’Šea"),
        "zoe/rps_s.c": strategy(name="Zoë").encode("cp1252"),
        "maria/rps_s.c": strategy(name=LONG_NAME),
        "cut/rps_s.c": strategy(name="é" * 200),
    }
    return Results(folder / "out", write_class(folder / "class", files), "--rounds", 999)


def open_page(browser, results, **how):
    """Return the ids, in order of place."""
    visit(browser, results.out / "tournament.html", **how)
    return [row["id"] for row in results.csv("standings")]


def test_a_real_tournament_fills_the_page(browser, example):
    ids = open_page(browser, example)
    assert texts(browser, "#standings bdi") == [row["name"] for row in example.csv("standings")]
    leads = arena.leads(example.csv("matches"))
    open_profile(browser, 4)
    assert texts(browser, "#results td:nth-child(3)") == [
        f"{sum(n > 0 for n in each)}–{each.count(0)}–{sum(n < 0 for n in each)}"
        for each in (leads[ids[4], other] for other in ids if other != ids[4])]


def test_any_repeat_can_be_replayed_and_linked_to(browser, example):
    ids = open_page(browser, example)
    chance = ids.index("bot:random")
    for first, second, repeat in [(chance, 0, 1), (0, chance, 2), (chance, len(ids) - 1, 3)]:
        pick(browser, first, second, repeat)
        moves = printed_moves(example, ids[first], ids[second], repeat)
        assert check_match(browser, moves) == list(range(1001))
    assert texts(browser, "#replay-note") == [""]
    open_page(browser, example, link=find(browser, "#match-link").get_property("hash"))
    find(browser, "#skip").click()
    assert shown_tally(find(browser, "#tally").text) == tally_of(moves)
    assert texts(browser, "#replay-repeat :checked") == ["Repeat 3 of 3"]


def test_a_loss_to_the_no_repeat_bot_shows_its_reason(browser, small):
    ids = open_page(browser, small)
    pick(browser, ids.index("ann"), ids.index("bot:no-repeat"))
    assert check_match(browser, printed_moves(small, "ann", "bot:no-repeat")) == list(range(1000))
    won, tied, lost = shown_tally(find(browser, "#tally").text)
    assert won <= 1 and min(tied, lost) > 400
    assert texts(browser, "#answers table:first-child tbody tr:first-child :is(th, td)") == [
        "Rock", "0%0", f"100%{shown_tables(browser)[0]['RP']}", "0%0"]


def test_a_phone_steps_through_the_rounds(browser, small):
    ids = open_page(browser, small, size=PHONE)
    pick(browser, ids.index("maria"), ids.index("cut"))
    for button, expected in [("step-back", 0), ("step-on", 1), ("step-on", 2), ("skip", 999),
                             ("step-on", 999), ("step-back", 998)]:
        find(browser, f"#{button}").click()
        assert find(browser, "#round-label").text == f"Round {expected} of 999"
    assert find(browser, "html").get_property("scrollWidth") == PHONE[0]


def test_any_name_is_shown(browser, small):
    open_page(browser, small)
    assert search(browser, "rene muller") == ["René Müller-O’Šea"]
    assert "standings for: René Müller-O’Šea" in small.text("feedback/rene.txt")
    assert search(browser, "zo") == ["Zo\\xeb"]
    # Cut in the middle of a letter, it is still UTF-8.
    assert search(browser, "eee") == ["é" * 59 + "…"]


def test_search_finds_a_name_that_is_too_long_to_show(browser, small):
    open_page(browser, small)
    shown = LONG_NAME[:59] + "…"
    for query in LONG_NAME, "zuniga", shown:
        assert search(browser, query) == [shown]


def test_the_page_does_not_tell_whose_id_comes_first(tmp_path):
    """Neither of the two uses chance, so only their matches with the bots follow from their ids."""
    def their_match(ids):
        sources = strategy(name="One"), strategy(COPIES_LAST, name="Two")
        files = {f"{who}/rps_s.c": source for who, source in zip(ids, sources)}
        results = Results(tmp_path / ids, write_class(tmp_path / f"class-{ids}", files))
        places = [row["name"] for row in results.csv("standings")]
        column, row = sorted(places.index(name) for name in ("One", "Two"))
        kept = re.search('id="matches">(.*)</script>', results.text("tournament.html"))[1]
        size = len(kept) // len(results.csv("matches"))
        return places[row], kept[(row * (row - 1) // 2 + column) * size:][:size]

    assert their_match("xy") == their_match("yx")


@pytest.mark.adds_nothing_sanitized
def test_a_class_of_300_gets_runs_of_moves_and_exact_counts_in_under_10_mb(browser, tmp_path):
    # One source is graded once. The odd number of rounds spaces the runs unevenly.
    source = strategy("return count && rand() % 2 ? (prev[count - 1] + 1) % 3 : rand() % 3;")
    folder = write_class(tmp_path / "class", {f"s{i}/rps_s.c": source for i in range(300)})
    results = Results(tmp_path / "out", folder, "--rounds", 995)
    assert (results.out / "tournament.html").stat().st_size < 10_000_000
    ids = open_page(browser, results)
    for first, second in (303, 302), (170, 301):
        pick(browser, first, second)
        visited = check_match(browser, printed_moves(results, ids[first], ids[second]))
        assert len(visited) == 221
        assert visited[:21] + visited[-20:] == [*range(21), *range(976, 996)]
    assert "11 runs of 20 rounds" in texts(browser, "#replay-note")[0]

    label = results.text(f"feedback/{ids[170]}.txt").rpartition("standings for: ")[2].strip()
    assert search(browser, label) == [label] == texts(browser, "#duel bdi")[:1]


def test_spar_writes_the_replay_of_its_own_matches(browser, tmp_path):
    name = "</script><img src=x>"
    source = write(tmp_path / "rps_me.c", strategy(name=name))
    printed = rpskit("spar", source, cwd=tmp_path, status=0).stdout
    assert str(tmp_path / "build/spar.html") in printed
    table = [line.split() for line in printed.splitlines()[3:10]]
    visit(browser, tmp_path / "build" / "spar.html", PHONE)
    assert texts(browser, "#bots td:first-child") == [bot for bot, _, _ in table]
    assert texts(browser, "#duel bdi") == [name, "no-repeat"] and not texts(browser, "img")
    assert "never repeats" in find(browser, "#hint").text
    leads = []
    for repeat in range(1, 11):
        pick(browser, 0, 5, repeat)
        leads.append(final_scores(browser)[0])
    assert len(set(leads)) > 1 and sum(leads) / 10 == pytest.approx(int(table[4][1]), abs=0.5)

    find(browser, "#bots tbody tr:first-child button").click()
    check_match(browser, ["RR"] + ["PR"] * 999)
    assert find(browser, "html").get_property("scrollWidth") == PHONE[0]


def habit(browser, side):
    return texts(browser, "#habits p")[side]


def test_a_replay_names_each_sides_habit_and_invents_none(browser, tmp_path):
    rpskit("spar", write(tmp_path / "rps_me.c", strategy()), cwd=tmp_path, status=0)
    visit(browser, tmp_path / "build" / "spar.html", PHONE)
    for bot, words in (
        (2, "its favourite move"),
        (4, "a loop of 3 rounds"),
        (5, "never plays the same move twice running"),
        (6, "a loop of 7 rounds"),
        (7, "No simple rule"),
    ):
        pick(browser, 0, bot)
        assert words in habit(browser, 1)
    assert "B’s last move, an opponent could foretell 99" in habit(browser, 0)


def test_spar_says_what_has_changed_and_leaves_no_old_page(browser, tmp_path):
    source, page = tmp_path / "rps_me.c", tmp_path / "build" / "spar.html"
    first = rpskit("spar", write(source, strategy("return RPS_ROCK;")), cwd=tmp_path, status=0)
    second = rpskit("spar", write(source, strategy()), cwd=tmp_path, status=0)
    assert "since last time" not in first.stdout
    assert second.stdout.splitlines()[3].split() == ["rock", "+999", "+1000", "+999"]
    visit(browser, page, PHONE)
    assert texts(browser, "#bots tbody tr:first-child td")[1:3] == ["+999", "+999"]
    rpskit("spar", write(source, "oops"), cwd=tmp_path, status=1)
    assert not page.exists()


BEATS_SUCCESSOR = """int seen[3] = {0}, best = 0;
for (size_t i = 1; i < count; i++)
    if (prev[i - 1] == prev[count - 1]) seen[prev[i]]++;
for (int move = 1; move < 3; move++)
    if (seen[move] > seen[best]) best = move;
return (best + 1) % 3;"""


def test_a_loss_to_the_instructor_is_put_down_to_a_loop_that_is_there(browser, tmp_path):
    folder = write_class(tmp_path / "class", {"ann/rps_ann.c": strategy(BEATS_SUCCESSOR, "Ann")})
    results = Results(tmp_path / "out", folder, "--instructor", arena.INSTRUCTOR)
    ids = [row["id"] for row in results.csv("standings")]
    visit(browser, results.out / "tournament.html")
    pick(browser, ids.index("ann"), ids.index("instructor"))
    said = habit(browser, 0)
    length = int(re.search(r"lost by 9\d\d.*a loop of (\d+) rounds", said)[1])
    moves = [both[0] for both in printed_moves(results, "ann", "instructor")]
    assert sum(one == other for one, other in zip(moves, moves[length:])) > 900


def test_spar_in_the_starters_folder_names_a_page_that_is_there(browser, tmp_path):
    source = write(tmp_path / "rps_me.c", strategy())
    printed = make("spar", f"SRC={source}", cwd=ROOT / "starter" / "14.1", status=0).stdout
    visit(browser, Path(re.search(r"^  (/.*spar.html)$", printed, re.M)[1]))
    assert texts(browser, "#bots tbody tr")


def test_a_learner_is_foretold_by_what_it_learns_from(browser, tmp_path):
    own = {name: (arena.SPARRING / name).read_text() for name in ("history_pairs.c", "sparring.h")}
    folder = write_class(tmp_path, {"rps_me.c": own.pop("history_pairs.c")} | own)
    rpskit("spar", folder / "rps_me.c", cwd=tmp_path, status=0)
    visit(browser, tmp_path / "build" / "spar.html")
    pick(browser, 0, 7)
    assert "the longest earlier copy of the last few rounds" in habit(browser, 0)
