"""Collecting a class's work, and grading it week after week."""
import hashlib
import shutil
import signal
import sqlite3
import subprocess
import time

import pytest

import arena
from kit import (
    GRADER,
    ROOT,
    Results,
    mistake,
    reference,
    refusal,
    strategy,
    write,
    write_class,
    write_zip,
)

RPS, VOTE = reference("12.1"), reference("12.2")
NINE = mistake("12.1", "missing_space").read_text()


def test_a_class_is_graded_and_plays(tmp_path):
    folder = write_class(
        tmp_path / "class",
        {
            "ann/rps.c": RPS,
            "ann/hw/rps_ann.c": strategy(),
            "ann/notes.c": "",
            "ann/.DS_Store": "",
            "ann/vote.c": (ROOT / "starter" / "12.2" / "vote.c").read_text().replace("\n", "\r\n"),
            "bo/RPS (2).c": NINE,
            "bo/rps_bo.c": strategy("return rand() % 3;"),
            "cy/rps_cy.c": mistake("14.1", "empty_history").read_text(),
            "cy/rps.c": "oops",
            "di/rps.c~": "",
            "stray.c": "",
        },
    )
    results = Results(tmp_path / "out", folder)
    assert results.text("grades.csv") == (
        "id,12.1,12.2,13.1,14.1,14.2\nann,10,,,10,\nbo,9,,,4,\n" "cy,0,,,8,\ndi,,,,,\n"
    )
    assert [(s["excluded"] or {}).get("cause") for s in results.students.values()] == [
        None,
        "ignores-history",
        "memory-error",
        None,
    ]
    assert "bo [ignores-history]: Against always-rock" in results.printed
    assert [line.split()[:2] for line in results.json["unassigned"]] == [
        ["stray.c:", "its"],
        ["ann:", "notes.c"],
    ]
    assert arena.leads(results.csv("matches"))["ann", "bot:rock"] == [999]
    assert results.text("standings.csv").startswith("rank,id,name,kind,points,wins,draws,losses\n")
    feedback = results.text("feedback/bo.txt")
    assert hashlib.sha256(NINE.encode()).hexdigest() in feedback and "rpskit 1." in feedback
    assert "with gcc" in feedback and "cy" not in feedback.split()


CANVAS = {
    "lee_ann_101_9000_rps.c": NINE,
    "lee_ann_101_10000_rps-1.c": RPS,
    "müllerbo_LATE_102_9001_rps-2.c": NINE,
    "cy_103_text.html": "",
}
MOODLE = {
    "Ann Lee_7_assignsubmission_file/rps.c": RPS,
    "Bo Li_8_assignsubmission_file_/rps.c": NINE,
}
BOARD = "Week_1_{}_attempt_2026-11-0{}-09-00-00{}".format


@pytest.mark.parametrize(
    "files, scores",
    [
        (CANVAS, {"101": "10", "102": "9", "103": None}),
        ({"anon_a1B2c_5_rps.c": RPS, "LATE_anon_zZ9_6_rps.c": NINE}, {"a1B2c": "10", "zZ9": "9"}),
        (MOODLE, {"Ann Lee": "10", "Bo Li": "9"}),
        (
            {
                "Ann Lee_7_assignsubmission_file_rps.c": RPS,
                "Ann Lee_9_assignsubmission_file_rps.c": NINE,
            },
            {"Ann Lee_7": "10", "Ann Lee_9": "9"},
        ),
        (
            {
                BOARD("a_lee", 1, "_rps.c"): NINE,
                BOARD("a_lee", 2, "_rps.c"): RPS,
                BOARD("a_lee", 2, ".txt"): "",
                BOARD("bli", 1, "_rps.c"): NINE,
            },
            {"a_lee": "10", "bli": "9"},
        ),
        (
            {"wrap/ann/rps.c": RPS, "wrap/bo/rps.c": NINE, "__MACOSX/wrap/ann/._rps.c": "x"},
            {"ann": "10", "bo": "9"},
        ),
        (
            {f"wrap/{name}": text for name, text in CANVAS.items()},
            {"101": "10", "102": "9", "103": None},
        ),
        (
            {"Åsa_1_1_rps.c": RPS, "Città Å_7_assignsubmission_file/à.c": ""},
            {"1": "10", "Città Å": None},
        ),
        ({"ann/rps.c": RPS}, {"ann": "10"}),
        ({"ann/12.1/rps.c": RPS, "ann/12.2/x": ""}, {"ann": "10"}),
    ],
    ids=[
        "canvas",
        "anonymous",
        "moodle",
        "namesakes",
        "blackboard",
        "wrapper",
        "wrapped-canvas",
        "accents",
        "one-student",
        "one-tidy-student",
    ],
)
@pytest.mark.parametrize("pack", [write_zip, write_class])
def test_a_download_is_taken_as_it_comes(tmp_path, files, scores, pack):
    results = Results(tmp_path / "out", pack(tmp_path / "download.zip", files))
    assert {name: row.get("12.1") for name, row in results.grades.items()} == scores


def test_late_work_and_text_entries_are_marked(tmp_path):
    results = Results(tmp_path / "out", write_zip(tmp_path / "c.zip", CANVAS))
    assert [r.get("late") for s in results.json["students"] for r in s["results"]] == [None, True]
    assert "late" in results.text("feedback/102.txt") and "103: text.html" in results.printed


def test_a_students_own_zip_is_opened_or_else_needs_a_person(tmp_path):
    own = write_zip(tmp_path / "own.zip", {"work/rps.c": NINE}).read_bytes()
    download = write_zip(tmp_path / "c.zip", {"ann_1_1_work.zip": own, "bo_2_2_work.zip": "PK"})
    results = Results(tmp_path / "out", download)
    assert results.grades == {"1": {"12.1": "9"}, "2": {}}
    assert results.attention == [("2", "", "stray-file")]
    assert "work.zip was not opened" in results.text("feedback/2.txt")


def test_hostile_zip_entries_are_refused_and_the_rest_graded(tmp_path):
    download = write_zip(
        tmp_path / "c.zip",
        {
            "ann/rps.c": RPS,
            "bo/rps.c": " " * (40 << 20),
            "cy\\rps.c": NINE,
            f"../../../..{tmp_path}/escaped.c": "",
            f"{tmp_path}/absolute.c": "",
            "x" * 300 + "/a.c": "",
        },
    )
    results = Results(tmp_path / "out", download)
    assert results.grades == {"ann": {"12.1": "10"}, "bo": {"12.1": "0"}, "cy": {"12.1": "9"}}
    assert results.printed.count("refused") == 3 and not list(tmp_path.glob("*.c"))
    assert "neither a folder" in refusal(
        "tournament", write(tmp_path / "cut.zip", b"PK\3\4"), "--out", tmp_path / "out"
    )


def test_a_later_week_keeps_the_earlier_grades(tmp_path):
    out, download = tmp_path / "out", tmp_path / "submissions.zip"
    first = Results(
        out,
        write_zip(
            download,
            {"a_1_1_rps.c": RPS, "b_2_2_rps.c": NINE, "b_2_3_vote.c": "early", "c_3_4_rps.c": RPS},
        ),
        "--assign",
        "rps",
    )
    assert first.text("grades.csv") == "id,12.1\n1,10\n2,9\n3,10\n"
    second = Results(out, write_zip(download, {"b_2_7_vote.c": VOTE, "b_2_8_rps.c": RPS}))
    assert second.grades == {
        "1": {"12.1": "10"},
        "2": {"12.1": "10", "12.2": "10"},
        "3": {"12.1": "10"},
    }
    assert "Changed: 2, 12.1: 9 -> 10" in second.printed


def test_a_late_strategy_joins_the_earlier_ones(tmp_path):
    one = write_class(tmp_path / "one", {"rps_ann.c": strategy(), "rps_bo.c": strategy()})
    two = write_class(tmp_path / "two", {"RPS_Cy.c": strategy()})
    another_clock = ("env", "TZ=UTC-5")
    together = Results(tmp_path / "together", one, two, prefix=another_clock).files()
    Results(tmp_path / "out", one)
    shutil.rmtree(one)
    assert Results(tmp_path / "out", two).files() == together


def count_verdicts(out):
    try:
        with sqlite3.connect(f"file:{out}/.rpskit/book.sqlite?mode=ro", uri=True) as database:
            return database.execute("SELECT count(*) FROM verdicts").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def test_a_rerun_grades_only_what_changed_and_carries_on_after_a_kill(tmp_path):
    folder = write_class(tmp_path / "class", {f"s{i}/rps.c": f"{NINE}// {i}" for i in range(12)})
    out = tmp_path / "out"
    killed = subprocess.Popen(
        [GRADER, "tournament", folder, "--out", out, "--jobs", "1"],
        env={"PATH": "/usr/bin:/bin", "TMPDIR": tmp_path, "HOME": tmp_path},
    )
    while killed.poll() is None and not count_verdicts(out):
        time.sleep(0.01)
    killed.send_signal(signal.SIGKILL)
    killed.wait()
    assert "Graded 12" not in Results(out, folder).printed

    write(folder / "s3" / "rps.c", RPS)
    shutil.rmtree(folder / "s4")
    rerun = Results(out, folder)
    assert "Graded 1 submission in" in rerun.printed
    assert "s3, 12.1: 9 -> 10" in rerun.printed and "Kept: s4, 12.1" in rerun.printed
    assert rerun.cells("12.1") == ["9"] * 5 + ["10"] + ["9"] * 6


def test_someone_elses_folder_is_refused(tmp_path):
    folder = write_class(tmp_path / "class", {"ann/rps.c": RPS})
    thesis = write(tmp_path / "out" / "grades.csv", "mine")
    assert "did not write" in refusal("tournament", folder, "--out", thesis.parent)
    assert [path.read_text() for path in thesis.parent.iterdir()] == ["mine"]


def test_hidden_cases_reach_the_instructor_and_not_the_feedback(tmp_path):
    folder = write_class(
        tmp_path / "class", {"ann/vote.c": mistake("12.2", "small_counters").read_text()}
    )
    results = Results(tmp_path / "out", folder)
    assert "turnout" in results.text("class.html")
    assert "turnout" not in results.text("feedback/ann.txt")
    assert "turnout" in Results(tmp_path / "out", folder, "--reveal").text("feedback/ann.txt")


def test_the_overview_lists_what_needs_a_person_and_keeps_names_as_text(tmp_path):
    folder = write_class(
        tmp_path / "class",
        {
            "<img src=x>/rps.c": RPS,
            "<img src=x>/old/rps.c": NINE,
            "=1+1/rps.c": NINE,
            "cy/rps.c": NINE,
            "cy/match.c": reference("14.2"),
            "cy/Design.PDF": "%PDF",
        },
    )
    results = Results(tmp_path / "out", folder)
    page = results.text("class.html")
    assert "<img" not in page and "ambiguous-file" in page and "Present: Design.PDF" in page
    assert "'=1+1" in results.grades


def test_an_older_download_never_replaces_or_drops_newer_work(tmp_path):
    download = tmp_path / "submissions.zip"
    Results(tmp_path / "out", write_zip(download, {"a_1_9_rps.c": RPS, "b_2_8_rps.c": RPS}))
    results = Results(tmp_path / "out", write_zip(download, {"a_1_3_rps.c": NINE}))
    assert results.grades == {"1": {"12.1": "10"}, "2": {"12.1": "10"}}


def test_a_misnamed_file_is_named_and_its_override_can_wait_for_its_download(tmp_path):
    one = write_zip(tmp_path / "one.zip", {"a_1_1_rps.c": RPS, "b_2_2_hw1.c": RPS})
    two = write_zip(tmp_path / "two.zip", {"b_2_3_vote.c": VOTE})
    overrides = write(
        tmp_path / "o.csv", "student,assignment,decision,value,reason\n2,rps,file,hw1.c,ok"
    )
    for _ in range(2):
        assert "Not applied" in Results(tmp_path / "out", two, "--overrides", overrides).printed
    assert Results(tmp_path / "out", one).grades["2"] == {"12.1": "10", "12.2": "10"}
    assert "hw1.c is not a name" in Results(tmp_path / "other", one).text("feedback/2.txt")


def test_each_week_is_built_with_its_own_header(tmp_path):
    weeks = [
        write_class(tmp_path / name, {f"ann/{name}": '#include "util.h"\n', "ann/util.h": source})
        for name, source in (("rps.c", RPS), ("vote.c", VOTE))
    ]
    assert Results(tmp_path / "out", *weeks).grades["ann"] == {"12.1": "10", "12.2": "10"}


@pytest.mark.parametrize(
    "first, late, grades",
    [
        (
            {BOARD("smith", 1, "_rps.c"): RPS, BOARD("j_smith", 1, "_rps.c"): RPS},
            {BOARD("j_smith", 2, "_rps.c"): NINE},
            {"smith": "10", "j_smith": "9"},
        ),
        (
            {BOARD("smith", 1, "_rps.c"): RPS},
            {
                BOARD("j_smith", 2, "_rps.c"): NINE,
                BOARD("j_smith", 2, ".txt"): "Name: Jo Smith (j_smith)",
            },
            {"smith": "10", "j_smith": "9"},
        ),
        (
            {"Ann_1_assignsubmission_file_rps.c": RPS},
            {"Ann_2_assignsubmission_file_rps.c": NINE},
            {"Ann": "10", "Ann_2": "9"},
        ),
        ({"ann/rps.c": RPS}, {"ann/rps.c": strategy()}, {"ann": "10"}),
        ({"bo/rps.c": RPS}, {"ann/hw12/rps.c": NINE, "ann/hw13/x": ""}, {"ann": "9", "bo": "10"}),
        ({"ann/rps.c": RPS}, {"ann/one/rps.c": NINE, "ann/two/x": ""}, {"ann": "9"}),
    ],
    ids=["known-username", "recorded-username", "namesake", "misnamed", "homework", "known-folder"],
)
def test_a_late_download_goes_to_the_right_student(tmp_path, first, late, grades):
    Results(tmp_path / "out", write_class(tmp_path / "first", first))
    results = Results(tmp_path / "out", write_class(tmp_path / "late", late))
    assert {name: row["12.1"] for name, row in results.grades.items()} == grades
