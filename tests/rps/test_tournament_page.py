"""The tournament page in headless Chromium, filled with seeded, made-up results."""

import json
import random
import re
import string

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

import arena
from kit import ROOT, Results, rpskit, strategy, write_class

PAGES = ROOT / "grader" / "rps" / "league"
STYLES = [ROOT / "grader/report/pages/page.css", PAGES / "tournament.css"]
PROJECTOR = (1920, 1080)
PHONE = (375, 667)
ROUNDS = 1000
DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
HOSTILE_NAMES = [
    "</script><script>window.hacked = 1</script>",
    "<img src=x onerror='window.hacked = 1'>",
    "<!-- @SCRIPT@ @STYLE@ @DATA@ &amp; \\ \"",
    "W" * 60,
]


def made_up_results(count, names=(), repeats=1):
    """Return the page's data for `count` entrants. The leaders are called `names`."""
    rng = random.Random(count)
    leads = [[round(rng.gauss(0, 40) - 800 * (row - column) / count * rng.random() ** 2)
              for column in range(row)] for row in range(count)]
    kinds = {1: "instructor", count - 2: "bot", count - 1: "bot"}
    entrants = [{
        "name": names[index] if index < len(names) else f"Player {index + 1}",
        "kind": kinds.get(index, "student"),
        "rank": index + 1,
        "points": (count - 1 - 2 * index) * 137 * repeats,
        "margin": 120.4 if repeats > 1 else None,
        "close": repeats > 1 and index in (2, 3),
        "wins": (count - 1 - index) * repeats, "draws": 0, "losses": index * repeats,
        "mix": [500, 300, 200],
    } for index in range(count)]
    # One checkpoint a match. Real tournaments test the finer ones.
    gains = "".join(DIGITS[(ROUNDS + lead) // 64] + DIGITS[(ROUNDS + lead) % 64]
                    for row in leads for lead in row)
    return {"rounds": ROUNDS, "repeats": repeats, "seed": 1, "scoring": "rounds",
            "entrants": entrants, "leads": [[lead * repeats for lead in row] for row in leads],
            "wins": [[repeats * (lead > 0) for lead in row] for row in leads],
            "losses": [[repeats * (lead < 0) for lead in row] for row in leads],
            "replays": {"stride": ROUNDS, "width": 2, "gains": gains}}


def lead_of(results, row, column):
    return results["leads"][row][column] if row > column else -results["leads"][column][row]


def filled_page(results):
    page = (PAGES / "tournament.html").read_text("utf-8")
    for placeholder, text in [
        ("@STYLE@", "".join(path.read_text("utf-8") for path in STYLES)),
        ("@SCRIPT@", (PAGES / "tournament.js").read_text("utf-8")),
        ("@DATA@", json.dumps(results).replace("<", "\\u003c")),
    ]:
        assert page.count(placeholder) == 1
        page = page.replace(placeholder, text)
    return page


@pytest.fixture
def show(browser, tmp_path):
    """Give a function that opens a page of results. A script error then fails the test."""
    def open_page(results, size=PROJECTOR):
        path = tmp_path / "tournament.html"
        path.write_text(filled_page(results), "utf-8")
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size == PHONE})
        browser.get(path.as_uri())
        return results

    yield open_page
    assert browser.get_log("browser") == []


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def texts(browser, selector):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)",
        selector)


def number(text):
    return int(text.replace("−", "-").replace(",", ""))


def numbers(browser, selector):
    return [number(text) for text in texts(browser, selector)]


def open_profile(browser, index):
    find(browser, f"#standings tbody tr:nth-child({index + 1}) button").send_keys(Keys.ENTER)


def search(browser, query):
    find(browser, "#search").clear()
    find(browser, "#search").send_keys(query)
    return texts(browser, "#standings bdi")


def pick(browser, first, second):
    Select(find(browser, "#replay-first")).select_by_value(str(first))
    Select(find(browser, "#replay-second")).select_by_value(str(second))


def check_replay(browser, results, first, second):
    assert texts(browser, "#duel bdi") == [f"Player {first + 1}", f"Player {second + 1}"]
    lead = lead_of(results, first, second)
    assert numbers(browser, "#duel .score") == [lead, -lead]


def running_scores(browser):
    """Move the slider through the replay, and return the first side's lead by round."""
    stops = browser.execute_script("""
        const slider = arguments[0];
        return Array.from({length: Number(slider.max) + 1}, (_, stop) => {
            slider.value = stop;
            slider.dispatchEvent(new Event("input"));
            return [document.querySelector("#round-label").textContent.split(" ")[1],
                    document.querySelector("#duel .score").textContent];
        });
    """, find(browser, "#round"))
    return {number(played): number(score) for played, score in stops}


def hover_over_heat_map(browser, across, down):
    """Move the mouse to a point given in fractions of the map's width and height; return it."""
    box = browser.execute_script(
        "arguments[0].scrollIntoView(); return arguments[0].getBoundingClientRect()",
        find(browser, "#heat-view"))
    point = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}
    browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mouseMoved", **point})
    return point


def checked_readout(browser, results):
    """Check the lead that the readout gives, and return the row and column that it names."""
    row, verb, column, amount = re.fullmatch(
        r"Player (\d+) \S+ (leads|trails|is level with) Player (\d+) \S+(?: by (\d+) rounds?)?",
        texts(browser, "#readout")[0]).groups("0")
    cell = int(row) - 1, int(column) - 1
    assert int(amount) * (-1 if verb == "trails" else 1) == lead_of(results, *cell)
    return cell


@pytest.mark.parametrize("ranks, titles, named", [
    ([1, 2, 3, 4, 5], ["1st", "2nd", "3rd"], 3),
    ([1, 1, 3, 3, 5], ["Tied 1st", "Tied 3rd"], 4),
    ([1, 1, 1, 1, 1], ["Tied 1st"], 3),
])
def test_podium_shares_a_step_between_ties(browser, show, ranks, titles, named):
    results = made_up_results(5)
    for entrant, rank in zip(results["entrants"], ranks):
        entrant["rank"] = rank
    show(results)
    assert texts(browser, "#podium .step b") == titles
    assert len(texts(browser, "#podium bdi")) == named
    assert texts(browser, "#podium .muted") == (["and 2 more"] if ranks[-1] == 1 else [])


def test_standings_mark_kinds_and_close_places_in_words(browser, show):
    show(made_up_results(8, repeats=5))
    assert texts(browser, "#standings .tag") == [
        "instructor", "too close to call", "too close to call", "bot", "bot"]
    assert texts(browser, "#standings small") == [" ±120"] * 8


def test_search_covers_the_whole_class(browser, show):
    show(made_up_results(300, ["Zoë", "Zoë"]))
    for query, expected in [("ZOE", ["Zoë", "Zoë"]), ("er 287", ["Player 287"]),
                            ("bot", ["Player 299", "Player 300"]), (".*", [])]:
        assert search(browser, query) == expected
    assert texts(browser, "#search-count") == ["0 entrants found"]


def test_search_forgives_apostrophes_strokes_and_order(browser, show):
    names = ["Seán O’Neil", "Pat O'Neil", "Łukasz Sørensen", "Lee, Ann-Marie"]
    show(made_up_results(8, names))
    for query, expected in [
        ("O’Neil", names[:2]), ("o'neil", names[:2]), ("oneil", names[:2]),
        ("lukasz", names[2:3]), ("ŁUKASZ", names[2:3]), ("sorensen lukasz", names[2:3]),
        ("O'Neil, Sean", names[:1]), ("ann marie lee", names[3:]), ("pat lee", []),
    ]:
        assert search(browser, query) == expected


def test_hostile_names_stay_text(browser, show):
    show(made_up_results(4, HOSTILE_NAMES))
    find(browser, "#heat-view").send_keys(Keys.DOWN, Keys.ENTER)
    assert texts(browser, "#standings bdi") == HOSTILE_NAMES
    assert texts(browser, "#podium bdi") == HOSTILE_NAMES[:3]
    assert texts(browser, "#readout bdi") == [HOSTILE_NAMES[1], HOSTILE_NAMES[0]]
    assert find(browser, "#profile-name bdi").text == HOSTILE_NAMES[1]
    assert texts(browser, "#results bdi") == [HOSTILE_NAMES[0], *HOSTILE_NAMES[2:]]
    assert texts(browser, "#duel bdi") == HOSTILE_NAMES[:2]
    assert len(texts(browser, "script, img")) == 2
    assert browser.execute_script("return window.hacked") is None


@pytest.mark.parametrize("count", [8, 300])
def test_a_phone_never_scrolls_sideways(browser, show, count):
    show(made_up_results(count, HOSTILE_NAMES[::-1], repeats=100), PHONE)
    find(browser, "#zoom-in").click()
    find(browser, "#heat-view").send_keys(Keys.DOWN)
    open_profile(browser, 0)
    assert find(browser, "html").get_property("scrollWidth") == PHONE[0]
    profile = find(browser, "#profile")
    assert profile.get_property("scrollWidth") == profile.get_property("clientWidth")


@pytest.mark.parametrize("size", [PROJECTOR, PHONE])
def test_readout_follows_the_pointer(browser, show, size):
    results = show(made_up_results(8), size)
    hover_over_heat_map(browser, 0.98, 0.12)
    assert checked_readout(browser, results) == (0, 7)
    hover_over_heat_map(browser, 0.88, 0.98)
    assert checked_readout(browser, results) == (7, 6)


def test_lighter_cells_are_better_for_the_row(browser, show):
    results = made_up_results(8)
    results["leads"][7] = [-900, -200, -20, 0, 20, 200, 900]
    show(results)
    # One line of pixels through the last row, between the names and the diagonal.
    lightness = browser.execute_script("""
        const canvas = arguments[0], length = Math.floor(canvas.width * 0.65);
        const pixels = canvas.getContext("2d")
            .getImageData(canvas.width * 0.2, canvas.height - 5, length, 1).data;
        return Array.from({length}, (_, x) =>
            0.21 * pixels[4 * x] + 0.72 * pixels[4 * x + 1] + 0.07 * pixels[4 * x + 2]);
    """, find(browser, "#heat"))
    assert lightness == sorted(lightness)
    assert len(set(lightness)) >= 7


@pytest.mark.parametrize("count", [4, 300])
def test_profile_gives_the_mix_and_every_result(browser, show, count):
    results = made_up_results(count)
    results["leads"][2][0] = 0
    show(results)
    open_profile(browser, 2)
    assert texts(browser, "#mix .number") == ["50%", "30%", "20%"]
    leads = {f"Player {other + 1}": lead_of(results, 2, other)
             for other in range(count) if other != 2}
    assert texts(browser, "#results bdi") == list(leads)
    assert numbers(browser, "#results td:nth-child(4)") == list(leads.values())
    assert texts(browser, "#results td:nth-child(3)") == [
        "Won" if lead > 0 else "Lost" if lead < 0 else "Drew" for lead in leads.values()]
    for table, sign in [("#best", 1), ("#worst", -1)]:
        expected = sorted((n for n in leads.values() if n * sign > 0), key=abs, reverse=True)[:3]
        assert numbers(browser, f"{table} .number") == expected
        assert [leads[name] for name in texts(browser, f"{table} bdi")] == expected
    find(browser, "#profile-row").click()
    assert checked_readout(browser, results) == (2, 0)


def test_did_worst_against_lists_no_wins(browser, show):
    results = made_up_results(4, repeats=3)
    # The last entrant lost nothing to the first, and won two matches of three against the second.
    results["leads"][3] = [1, -90, 600]
    results["wins"][3], results["losses"][3] = [1, 2, 3], [0, 1, 0]
    show(results)
    open_profile(browser, 3)
    assert texts(browser, "#worst td") == ["Nobody came out ahead of it."]
    assert texts(browser, "#results td:nth-child(3)") == ["1–2–0", "2–0–1", "3–0–0"]
    assert texts(browser, "#results td:nth-child(4)") == ["+0.3", "−30.0", "+200.0"]


def test_the_pickers_replay_any_pair(browser, show):
    results = show(made_up_results(300))
    check_replay(browser, results, 0, 1)
    pick(browser, 299, 150)
    check_replay(browser, results, 299, 150)
    Select(find(browser, "#replay-first")).select_by_value("150")
    check_replay(browser, results, 150, 299)


def test_a_cell_replays_its_match_by_mouse_key_or_finger(browser, show):
    results = show(made_up_results(8))
    point = hover_over_heat_map(browser, 0.88, 0.98)
    for event in "mousePressed", "mouseReleased":
        browser.execute_cdp_cmd("Input.dispatchMouseEvent", {
            "type": event, "button": "left", "clickCount": 1, **point})
    check_replay(browser, results, 7, 6)
    assert browser.switch_to.active_element == find(browser, "#play")

    show(results)
    find(browser, "#heat-view").send_keys(Keys.DOWN, Keys.RIGHT, Keys.SPACE)
    assert not find(browser, "#replay-cell").is_enabled()
    find(browser, "#heat-view").send_keys(Keys.RIGHT, Keys.SPACE)
    check_replay(browser, results, 1, 2)

    show(results, PHONE)
    point = hover_over_heat_map(browser, 0.98, 0.12)
    for event, points in [("touchStart", [point]), ("touchEnd", [])]:
        browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})
    check_replay(browser, results, 0, 1)
    find(browser, "#replay-cell").click()
    check_replay(browser, results, 0, 7)


def test_a_profile_replays_its_matches(browser, show):
    results = show(made_up_results(8))
    open_profile(browser, 5)
    find(browser, "#results tr:last-child td:last-child button").send_keys(Keys.ENTER)
    assert not find(browser, "#profile").is_displayed()
    check_replay(browser, results, 5, 7)


def test_a_replay_plays_from_the_start_and_pauses(browser, show):
    show(made_up_results(8))
    find(browser, "#play").click()
    assert texts(browser, "#play, #round-label") == ["Pause", "Round 0 of 1,000"]
    find(browser, "#play").click()
    assert texts(browser, "#play") == ["Play"]


def test_a_class_of_300_can_be_listed_and_explored(browser, show):
    results = show(made_up_results(300))
    find(browser, "#show-all").click()
    assert len(texts(browser, "#standings bdi")) == 300
    Select(find(browser, "#find-row")).select_by_value("211")
    find(browser, "#heat-view").send_keys(Keys.RIGHT, Keys.RIGHT, Keys.UP)
    assert checked_readout(browser, results) == (210, 2)
    hover_over_heat_map(browser, 0.5, 0.5)
    assert abs(checked_readout(browser, results)[0] - 210) <= 1
    find(browser, "#zoom-fit").click()
    hover_over_heat_map(browser, 0.5, 0.999)
    assert checked_readout(browser, results)[0] >= 298


def test_the_largest_class_loads(browser, show):
    results = made_up_results(4)
    results["entrants"] = [dict(results["entrants"][0], name=f"Player {rank}", rank=rank)
                           for rank in range(1, 2001)]
    results["leads"] = [list(range(-999, row - 999)) for row in range(2000)]
    results["replays"]["gains"] = "Po" * (2000 * 1999 // 2)
    show(results)
    Select(find(browser, "#find-row")).select_by_value("1999")
    assert checked_readout(browser, results) == (1999, 0)


def replayed(results, first, second):
    """Return the lead of `first` by round, as the replay command prints it."""
    lines = rpskit("replay", first, second, "--out", results.out, status=0).stdout.splitlines()
    return {0: 0} | {int(words[0]): int(words[-1]) for words in map(str.split, lines[1:-1])}


def test_a_real_tournament_fills_the_page(browser, tmp_path):
    results = Results(tmp_path, ROOT / "examples" / "class", "--repeat", 3, "--score", "matches")
    browser.get((tmp_path / "tournament.html").as_uri())
    assert texts(browser, "#standings bdi") == [row["name"] for row in results.csv("standings")]
    ids = [row["id"] for row in results.csv("standings")]
    for first, second in [(len(ids) - 1, 4), (4, len(ids) - 1), (1, 2)]:
        pick(browser, first, second)
        assert running_scores(browser) == replayed(results, ids[first], ids[second])
    assert texts(browser, "#replay-note")[0].startswith("Repeat 1 of 3.")
    leads = arena.leads(results.csv("matches"))
    open_profile(browser, 4)
    assert texts(browser, "#results td:nth-child(3)") == [
        f"{sum(n > 0 for n in each)}–{each.count(0)}–{sum(n < 0 for n in each)}"
        for each in (leads[ids[4], other] for other in ids if other != ids[4])]
    assert browser.get_log("browser") == []


@pytest.mark.adds_nothing_sanitized
def test_a_class_of_300_gets_coarser_replays_in_under_10_mb(browser, tmp_path):
    # One source is graded once. The odd number of rounds makes the last stride a short one.
    source = strategy("return count && rand() % 2 ? (prev[count - 1] + 1) % 3 : rand() % 3;")
    folder = write_class(tmp_path / "class", {f"s{i}/rps_s.c": source for i in range(300)})
    results = Results(tmp_path / "out", folder, "--rounds", 995)
    page = results.out / "tournament.html"
    assert page.stat().st_size < 10_000_000
    browser.get(page.as_uri())
    ids = [row["id"] for row in results.csv("standings")]
    pick(browser, 301, 170)
    exact = replayed(results, ids[301], ids[170])
    assert running_scores(browser) == {at: exact[at] for at in [*range(0, 995, 10), 995]}
    assert "every 10 rounds" in texts(browser, "#replay-note")[0]

    label = results.text(f"feedback/{ids[170]}.txt").rpartition("standings for: ")[2].strip()
    assert search(browser, label) == [label] == texts(browser, "#duel bdi")[1:]
    assert browser.get_log("browser") == []
