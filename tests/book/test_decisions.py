"""Decisions, the policy, and who is who."""
import unicodedata

import pytest

from courses import BATCH, Course, program
from kit import HEADER, mistake, reference, refusal, strategy, write, write_class

RPS, VOTE = reference("12.1"), reference("12.2")
NINE = mistake("12.1", "missing_space").read_text()


def test_decisions_are_kept_and_add_up(book):
    work = {"ann/rps.c": NINE, "ann/vote.c": VOTE, "bo/vote.c": VOTE}
    appeal = write(book.root / "appeal.csv", HEADER + "ann,12.1,score,10,upheld")
    marks = write(book.root / "marks.csv", HEADER + "ann,12.2,style,2,clear\nbo,12.2,style,1,so-so")
    book.folder(work, "--overrides", appeal, "--overrides", marks)
    assert book.folder(work).grades == {"ann": {"12.1": "10", "12.2": "12"}, "bo": {"12.2": "11"}}
    one_row = book.run("--overrides", write(marks, HEADER + "bo,12.2,style,0.5,second look"))
    assert one_row.cells("12.2") == ["12", "10.5"] and "ann,12.2,style,none" in one_row.printed
    assert one_row.text("decisions.csv") == HEADER + (
        "ann,12.1,score,10,upheld\nann,12.2,style,2,clear\nbo,12.2,style,0.5,second look\n"
    )
    before = one_row.files()
    assert book.run("--overrides", book.out / "decisions.csv").files() == before


def test_a_withdrawal_can_be_revoked_after_a_case_was_mended(book):
    course = Course(book.root, BATCH, {"cases/x.out": "a\n"})
    book.words = ["--course", course.folder.parent.parent]
    book.folder({"ann/p.c": program('puts("b");')})
    book.decide("ann,a,withdraw,yes,left")
    write(course.folder / "cases/x.out", "b\n")
    book.run()
    assert book.decide("ann,a,withdraw,none,").cells("a") == ["10"]


@pytest.mark.parametrize(
    "row, cells",
    [
        ("bo,12.1,score,6", {"ann": "9", "bo": "6"}),
        ("bo,12.1,excuse,yes", {"ann": "9", "bo": "EX"}),
        ("ann,12.1,excuse,yes", {"ann": "EX", "bo": None}),
        ("ann,12.1,adjust,-1.5", {"ann": "7.5", "bo": None}),
        ("ann,12.1,adjust,-10", {"ann": "0", "bo": None}),
        ("ann,12.1,adjust,+5", {"ann": "10", "bo": None}),
        ("ann,12.1,attempt,1", {"ann": "10", "bo": None}),
        ("ann,12.1,file,rps.c", {"ann": "10", "bo": None}),
        ("ann,12.1,withdraw,yes", {"ann": None, "bo": None}),
        ("ann,,withdraw,yes", {"bo": None}),
        ("bo,,same-as,ann", {"ann": "9"}),
    ],
)
def test_a_decision_takes_effect_and_none_leaves_no_trace(book, row, cells):
    book.zip({"ann/rps.c": RPS, "bo/vote.c": VOTE})
    before = book.zip({"ann/final/rps (1).c": NINE, "bo/vote.c": VOTE}).files()
    decided = book.decide(row + ",why")
    assert {name: each.get("12.1") for name, each in decided.grades.items()} == cells
    assert sorted(path.stem for path in (book.out / "feedback").iterdir()) == list(cells)
    assert book.decide(row.rpartition(",")[0] + ",none,").files() == before


def test_a_withdrawn_student_leaves_every_output(book):
    roster = write(book.root / "roster.csv", "id,name\nann,Ann Lee\nzed,Zed Zee\n")
    work = {"ann/rps_a.c": strategy(), "zed/rps_z.c": strategy(name="Zed")}
    book.zip(work, "--roster", roster, command="tournament")
    files = book.decide("zed,,withdraw,yes,dropped").files()
    assert [name for name, text in files.items() if b"zed" in text.lower()] == ["decisions.csv"]
    assert "zed" not in book.run(command="tournament").text("standings.csv")


def test_a_mark_stays_when_a_newer_attempt_comes_and_needs_a_person(book):
    book.zip({"ann/vote.c": VOTE})
    book.decide("ann,12.2,style,1,cramped")
    book.zip({"ann/vote.c": VOTE + "\n// tidied"})
    again = book.decide("ann,12.2,style,1,cramped")
    assert again.cells("12.2") == ["11"] and again.attention == [("ann", "12.2", "newer-attempt")]
    assert not book.decide("ann,12.2,style,2,better").attention


def test_a_zero_for_no_work_is_not_told_as_work(book):
    book.zip({"ann/vote.c": VOTE}, "--roster", write(book.root / "r.csv", "id,name\nann,\nbo,bo"))
    results = book.decide("bo,12.2,score,0,nothing came")
    assert "once you mend" not in results.text("feedback/bo.txt")
    assert results.cells("12.2") == ["10", "0"] and " 1 handed in" in results.printed
    told = results.text("feedback/bo.txt")
    assert told.startswith("Feedback for bo\n") and "gave this score: nothing came" in told


def test_feedback_stops_saying_that_a_mark_is_to_come(book):
    assert "A person marks" in book.zip({"ann/vote.c": VOTE}).text("feedback/ann.txt")
    told = book.decide("ann,12.2,style,1,cramped").text("feedback/ann.txt")
    assert "cramped" in told and "A person marks" not in told


def test_each_item_has_a_dismissal_of_its_own(book):
    book.zip({"ann/rps.c": RPS, "ann/notes.c": "", "whose.c": "?"})
    for item in book.zip({"ann/plan.md": "x", "bo/rps.c": RPS}).json["attention"]:
        last = book.decide(f"{item['student']},,dismiss,{item['id']},")
    assert not last.attention and len(last.csv("decisions")) == 3
    assert "no item has the id typo" in book.decide("ann,,dismiss,typo,").printed


def test_a_score_never_exceeds_the_maximum_shown(book):
    book.zip({"ann/vote.c": VOTE})
    assert "Score: 11/12" in book.decide("ann,12.2,score,11,all told").text("feedback/ann.txt")


def test_a_verdict_overturned_to_full_marks_admits_the_strategy(book):
    book.zip({"ann/rps_a.c": strategy("return rand() % 3;"), "bo/rps_b.c": "oops"})
    for score, admitted in (9, []), (10, ["ann"]):
        results = book.decide(
            f"ann,14.1,score,{score},why\nbo,14.1,score,10,why", command="tournament"
        )
        assert [
            row["id"] for row in results.csv("standings") if row["kind"] == "student"
        ] == admitted


def test_the_policy_is_remembered_and_counts_each_day_or_part(book):
    policy = write(
        book.root / "p.ini", "\ufeff[RPS]\r\nDue = 2026-09-04 23:59\r\nlate_penalty = 10%\r\n"
    )
    times = {
        "a": "04-23-59-30",
        "b": "05-00-00-00",
        "c": "05-23-59-00",
        "d": "06-00-00-00",
        "e": "30-00-00-00",
    }
    book.zip(
        {f"HW_{who}_attempt_2026-09-{when}_rps.c": RPS for who, when in times.items()},
        "--policy",
        policy,
    )
    late = book.zip({"f_LATE_1_1_rps.c": RPS, "g_2_2_rps.c": RPS})
    assert late.cells("12.1") == ["9", "10", "10", "9", "9", "8", "0"]
    assert "penalty for 2 days is 2" in late.text("feedback/d.txt")
    extended = book.decide("d,12.1,extend,2026-09-05,ill\n1,12.1,extend,2026-09-09 12:00,ill")
    assert extended.cells("12.1") == ["10", "10", "10", "9", "9", "9", "0"]


def test_the_best_attempt_may_count_and_the_policy_may_name_the_column(book):
    policy = write(book.root / "p.ini", "[12.1]\ncounts = best\ncolumn = Problem Set 2\n")
    roster = write(
        book.root / "r.csv", "Student,ID,Section,Quiz 12.1 (1),Problem Set 2 (2)\nAnn,1,A,,\n"
    )
    book.zip({"a_1_1_rps.c": RPS}, "--policy", policy, "--roster", roster)
    assert book.zip({"a_1_2_rps.c": NINE}).csv("canvas-import")[1]["Problem Set 2 (2)"] == "10"


@pytest.mark.parametrize(
    "text, reason",
    [
        ("[12.1]\ndue = 9/4/2026", "[12.1] due: write it as"),
        ("[12.1]\nlate_penalty = 200", "[12.1] late_penalty"),
        ("[12.1]\ncounts = last", "newest, best"),
        ("[12.1]\npenalty = 1", "does not belong"),
        ("[12.9]\n", "no such assignment"),
        ("[12.1]\n[rps]\n", "twice"),
    ],
)
def test_a_mistake_in_the_policy_names_its_key_and_changes_nothing(book, text, reason):
    book.zip({"ann/notes": ""})
    before = book.bytes()
    late = write_class(book.root / "late", {"bo/rps.c": RPS})
    assert reason in refusal(
        "class", late, "--out", book.out, "--policy", write(book.root / "p.ini", text)
    )
    assert book.bytes() == before


def test_a_roster_that_gives_an_id_to_another_person_stops_the_run(book):
    book.zip({"7/rps.c": RPS}, "--roster", write(book.root / "a.csv", "id,name\n7,Ann Lee\n"))
    book.run("--roster", write(book.root / "a.csv", 'id,name\n7,"Lee, Ann M."\n'))
    before = book.bytes()
    words = ["--roster", write(book.root / "b.csv", "id,name\n7,Bo Wu\n")]
    other = write_class(book.root / "b", {"7/rps.c": NINE})
    assert "Bo Wu" in refusal("class", other, "--out", book.out, *words) and book.bytes() == before
    assert book.decide("7,,same-as,Bo Wu,a change of name", *words).students["7"]["name"] == "Bo Wu"


def test_a_canvas_id_under_another_name_is_kept_apart(book):
    book.zip({"leeann_7_1_rps.c": RPS})
    both = book.zip({"wubo_7_2_rps.c": NINE})
    assert both.grades == {"7": {"12.1": "10"}, "7_wubo": {"12.1": "9"}}
    assert both.attention == [("7_wubo", "", "namesake")]


def moodle(number, name):
    return f"Ann Lee_{number}_assignsubmission_file/{name}"


def test_one_moodle_student_has_one_row_whatever_their_number(book):
    book.zip({moodle(7, "rps.c"): RPS})
    later = book.zip({moodle(21, "vote.c"): VOTE})
    assert later.grades == {"Ann Lee": {"12.1": "10", "12.2": "10"}} and not later.attention


def test_work_that_could_be_either_namesakes_waits_for_a_decision(book):
    assert not book.zip({moodle(7, "rps.c"): RPS, moodle(9, "rps.c"): NINE}).attention
    waiting = book.zip({moodle(21, "vote.c"): VOTE})
    assert waiting.attention == [("Ann Lee_21", "", "namesake")]
    assert "vote.c" not in waiting.text("feedback/Ann Lee_7.txt") + waiting.text(
        "feedback/Ann Lee_9.txt"
    )
    settled = book.decide("Ann Lee_21,,same-as,Ann Lee_9,she said so")
    assert settled.grades == {"Ann Lee_7": {"12.1": "10"}, "Ann Lee_9": {"12.1": "9", "12.2": "10"}}
    assert not settled.attention


def test_namesakes_who_come_to_light_later_are_parted_with_their_marks(book):
    book.zip({moodle(7, "rps.c"): RPS})
    book.zip({moodle(21, "vote.c"): VOTE})
    book.decide("Ann Lee,12.2,style,2,clear")
    parted = book.run("--roster", write(book.root / "r.csv", "id,name\n1,Ann Lee\n2,Ann Lee\n"))
    assert parted.grades["Ann Lee"] == {"12.1": "10"} and parted.grades["Ann Lee_21"] == {
        "12.2": "12"
    }
    assert [row["Student"] for row in parted.csv("canvas-import")] == ["Points Possible"]


def test_a_name_in_another_unicode_form_is_the_same_student(book):
    book.zip({"Zoë/rps.c": RPS})
    apart = unicodedata.normalize("NFD", "Zoë")
    book.folder({f"{apart}/vote.c": VOTE})
    assert book.decide(f"{apart},12.2,style,1,why").grades == {"Zoë": {"12.1": "10", "12.2": "11"}}


def test_two_ids_in_one_row_of_the_roster_are_one_student(book):
    roster = write(book.root / "r.csv", "Student,ID,SIS Login ID,Section\nAnn Lee,101,alee,A\n")
    book.zip({"leeann_101_1_rps.c": NINE}, "--roster", roster)
    assert book.folder({"alee/rps.c": RPS}).grades == {"101": {"12.1": "10"}}


def test_a_penalty_goes_by_the_code_and_never_wipes_out_an_earlier_attempt(book):
    policy = write(book.root / "p.ini", "[14.2]\ndue = 2026-09-04\nlate_penalty = 10\n")
    name, code = "HW_{}_attempt_2026-09-{}-09-00-00_{}".format, reference("14.2")
    book.zip(
        {name(who, day, "match.c"): code for who, day in zip("abc", ["09", "01", "01"])},
        "--policy",
        policy,
    )
    later = book.zip(
        {"a/design.svg": "", name("b", 19, "design.svg"): "", name("c", 19, "match.c"): code}
    )
    assert later.cells("14.2") == ["5", "10", "10"] and not later.attention
    changed = book.zip({name("c", 20, "match.c"): code + "// again"})
    assert changed.cells("14.2")[2] == "10" and changed.attention == [("c", "14.2", "held-attempt")]
    assert "no [14.2]" in book.run("--policy", write(policy, "[12.1]\n")).printed


def test_a_decision_stays_with_the_student_named_when_a_same_as_is_revoked(book):
    book.zip({"ann/rps.c": RPS, "bo/rps.c": NINE})
    joined = book.decide("ann,,same-as,bo,a slip")
    assert "ann, 12.1: 10 -> 9" in joined.printed and joined.attention == [
        ("ann", "12.1", "score-fell")
    ]
    book.decide("ann,12.1,score,3,private")
    parted = book.decide("ann,,same-as,none,")
    assert parted.cells("12.1") == ["3", "9"] and "private" not in parted.text("feedback/bo.txt")


def test_a_chosen_name_does_not_capture_another_weeks_file(book):
    book.zip({"ann/main.c": RPS})
    book.decide("ann,12.1,file,main.c,misnamed")
    later = book.zip({"ann/main.c": VOTE}, "--assign", "12.2")
    assert later.grades["ann"] == {"12.1": "10", "12.2": "10"}


def test_a_mark_that_comes_after_a_score_is_not_lost_in_silence(book):
    book.zip({"ann/vote.c": VOTE, "bo/vote.c": VOTE})
    assert "ann, 12.2: 10 -> 9 of 10" in book.decide("ann,12.2,score,9,appeal").printed
    begun = book.decide("bo,12.2,style,2,clear")
    assert [item["kind"] for item in begun.json["attention"]] == ["unmarked"]
    marked = book.decide("ann,12.2,style,2,clear")
    [item] = marked.json["attention"]
    assert (item["student"], item["kind"]) == ("ann", "mark-after-score")
    assert marked.cells("12.2") == ["9", "12"] and "to mark by hand" not in marked.printed
    assert "A person marks" not in marked.text("feedback/ann.txt")
    settled = book.decide("ann,12.2,score,11,appeal and style")
    assert "Score: 11/12" in settled.text("feedback/ann.txt") and not settled.attention


def test_a_score_out_of_the_whole_leaves_nothing_to_mark(book):
    book.zip({"ann/vote.c": VOTE, "bo/vote.c": VOTE})
    done = book.decide("ann,12.2,score,10.5,all told\nbo,12.2,style,2,clear")
    assert "10 -> 10.5 of 12" in done.printed and "to mark by hand" not in done.printed
    assert not done.attention
