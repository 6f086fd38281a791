"""Due dates for many at once, groups, shared columns, and work as students send it."""
import io
import os
import tarfile
import zipfile

import pytest

from kit import HEADER, ROOT, edited, reference, refusal, rpskit, write

VOTE, RPS = reference("12.2"), reference("12.1")
WEAK = edited(VOTE, ("You chose", "You picked"))
HELLO = '#include <stdio.h>\nint main(void) { puts("hello"); }\n'
LATE = "[12.2]\ndue = 2020-09-04 23:59\nlate_penalty = 10\n"
FOR_VOTE = "--assign", "12.2"


def policy(book, text=LATE):
    return "--policy", write(book.root / "policy.ini", text)


def roster(book, text):
    return "--roster", write(book.root / "roster.csv", text)


def attempt(user, day, name="vote.c"):
    return f"HW_{user}_attempt_2020-09-{day:02}-10-00-00_{name}"


def gradescope(time, source=VOTE, people=("1",), number=1):
    names = "".join(f"  - :name: Student {each}\n    :sid: '{each}'\n" for each in people)
    index = f"submission_{number}:\n  :submitters:\n{names}  :created_at: {time}\n"
    return {"x/submission_metadata.yml": index, f"x/submission_{number}/vote.c": source}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def tarred(name, text):
    data, entry = io.BytesIO(), tarfile.TarInfo(name)
    entry.size = len(text.encode())
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(entry, io.BytesIO(text.encode()))
    return data.getvalue()


def test_work_is_found_as_students_send_it(book):
    uploads = [
        {"My Homework (final).c": VOTE},
        {"vote.c.txt": VOTE},
        {"Source.cpp": VOTE},
        {"vote": VOTE},
        {"hw.tar.gz": tarred("hw/main.c", VOTE)},
        {"hw.zip": zipped({"inner.zip": zipped({"vote.c": VOTE}), "readme.txt": "Here"})},
        {"hw.zip": zipped({"voting.c": VOTE, "tempCodeRunnerFile.c": "x", "voting.exe": "MZ"})},
        {"hw.zip": zipped({"main.c": VOTE, "cmake-build-debug/CMakeFiles/id.c": HELLO})},
        {"hw.zip": zipped({"week1/hello.c": HELLO, "12.2/machine.c": VOTE})},
        {"vote.c": VOTE, "main.c": HELLO, "screenshot.png": "x"},
    ]
    files = {
        f"s{i}_1{i}_9{i}{j}_{name}": text
        for i, upload in enumerate(uploads)
        for j, (name, text) in enumerate(upload.items())
    }
    results = book.zip(files, *FOR_VOTE)
    assert results.cells("12.2") == ["10"] * len(uploads) and not results.attention


@pytest.mark.parametrize(
    "upload",
    [
        {"hello.c": HELLO},
        {"rps.c.txt": RPS},
        {"one.c": VOTE, "two.c": WEAK},
        {"vote.c": WEAK, "vote_final.c": VOTE},
        {"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"vote.c": VOTE})})})},
    ],
    ids=lambda upload: " ".join(upload),
)
def test_an_upload_that_may_be_misread_needs_a_person(book, upload):
    files = {f"leeann_101_9{i}_{name}": text for i, (name, text) in enumerate(upload.items())}
    assert book.zip(files, *FOR_VOTE).attention


def test_the_latest_of_a_students_due_dates_holds(book):
    names = "id,name,section\nann,Ann Lee,A\nbo,Bo Wu,B\ncy,Cy Kim,B\ndi,Di Roy,B\n"
    work = {attempt(user, 8): VOTE for user in ("ann", "bo", "cy", "di")}
    book.zip(work, *FOR_VOTE, *policy(book), *roster(book, names))
    rows = "section:B,12.2,extend,2 days,x\ncy,,extend,24 hours,x\ndi,12.2,extend,2020-09-05,x\n"
    assert book.decide(rows).cells("12.2") == ["6", "8", "9", "8"]
    rows = "*,12.2,adjust,1,x\nann,12.2,adjust,0.5,x\n"
    assert book.decide(rows).cells("12.2") == ["7.5", "9", "10", "9"]


def test_a_penalty_goes_by_the_courses_zone_wherever_it_is_graded(book, monkeypatch):
    rules = "[term]\ntimezone = America/New_York\n[12.2]\ndue = 2020-03-07 23:59\n"
    rules += "late_penalty = 10\nlate_unit = hour\n"
    for zone in "UTC", "Asia/Tokyo":
        monkeypatch.setitem(os.environ, "TZ", zone)
        results = book.zip(gradescope("2020-03-08T07:30:00Z"), *FOR_VOTE, *policy(book, rules))
        assert results.cells("12.2") == ["7"]
    assert "America/New_York" in results.text("feedback/1.txt")


def test_a_penalty_with_no_due_date_stops_the_run(book):
    download = write(book.root / "in" / attempt("ann", 8), VOTE).parent
    rules = policy(book, "[12.2]\nlate_penalty = 10\n")
    assert "no due" in refusal("class", download, *FOR_VOTE, *rules, "--out", book.out)


def test_a_group_is_marked_once_and_scored_one_by_one(book):
    book.zip(gradescope("2020-09-06 10:00:00 Z", people="123"), *FOR_VOTE, *policy(book))
    rows = "1,12.2,style,1,x\n2,12.2,extend,2020-09-09,She was ill\n3,12.2,adjust,-2,x\n"
    results = book.decide(rows)
    assert results.cells("12.2") == ["11", "11", "9"] and not results.attention
    assert "was ill" not in results.text("feedback/1.txt")


def test_two_assignments_share_a_column(book):
    export = "Student,ID,Section,Lab (9)\nPoints Possible,,,100\n"
    export += '"Lee, Ann",1,A,\n"Wu, Bo",2,A,\n'
    work = {"leeann_1_1_vote.c": VOTE, "leeann_1_2_rps.c": RPS, "wubo_2_3_vote.c": VOTE}
    rules = policy(book, "[12.1]\ncolumn = Lab\n[12.2]\ncolumn = Lab\n")
    results = book.zip(work, "--assign", "12.1,12.2", *rules, *roster(book, export))
    assert [row["Lab (9)"] for row in results.csv("canvas-import")[1:]] == ["100", "50"]


def test_a_copy_of_an_old_file_undoes_nothing(book):
    book.folder({"ann/vote.c": VOTE})
    book.decide("ann,12.2,score,7,x\n")
    book.decide("ann,12.2,score,9,appeal\n")
    copy = write(book.root / "decisions (1).csv", HEADER + "ann,12.2,score,7,x\n")
    assert book.run("--overrides", copy).cells("12.2") == ["9"]


def test_a_mark_needs_a_person_once_other_code_counts(book):
    book.folder({"ann/vote.c": WEAK, "ann/other.c": VOTE})
    book.decide("ann,12.2,style,2,x\n")
    assert ("ann", "12.2", "unseen-work") in book.decide("ann,12.2,file,other.c,x\n").attention


def test_similar_work_is_found_in_an_earlier_term(book):
    book.folder({"old/vote.c": VOTE})
    earlier = book.out.rename(book.root / "last-year")
    before = sorted(path.read_bytes() for path in earlier.rglob("*") if path.is_file())
    results = book.folder({"ann/vote.c": VOTE}, "--earlier", earlier)
    assert [pair["students"] for pair in results.json["similar"]] == [["ann", "old, in last-year"]]
    assert before == sorted(path.read_bytes() for path in earlier.rglob("*") if path.is_file())


def test_a_section_or_the_class_is_never_taken_for_a_student(book):
    rows = write(book.root / "o.csv", HEADER + "section:B,12.2,extend,2 days,x\n*,12.2,adjust,1,x")
    names = roster(book, "id,name,section\nann,Ann Lee,A\nbo,Bo Wu,B\n")
    book.zip({attempt("ann", 8): VOTE}, *FOR_VOTE, *policy(book), *names, "--overrides", rows)
    results = book.zip({attempt("bo", 8): VOTE}, *FOR_VOTE)
    assert results.grades == {"ann": {"12.2": "7"}, "bo": {"12.2": "9"}} and not results.attention


def test_a_groups_due_date_is_the_latest_of_its_members(book):
    book.zip(gradescope("2020-09-06 10:00:00 Z", people="12"), *FOR_VOTE, *policy(book))
    results = book.decide("2,,extend,2 days,An accommodation\n")
    assert results.cells("12.2") == ["10", "10"]
    assert "accommodation" not in results.text("feedback/1.txt")


def test_a_known_groups_work_needs_a_person_if_the_roster_has_lost_its_groups(book):
    names = "id,name,group\n101,Ann Lee,Red\n102,Bo Wu,Red\n"
    book.zip({"red_101_1_vote.c": WEAK}, *FOR_VOTE, *roster(book, names))
    plain = roster(book, names.replace(",group", "").replace(",Red", ""))
    assert ("101", "", "group") in book.zip({"red_101_2_vote.c": VOTE}, *FOR_VOTE, *plain).attention
    results = book.zip({"red_101_2_vote.c": VOTE}, *FOR_VOTE, *roster(book, names))
    assert results.cells("12.2") == ["10", "10"] and not results.attention


def test_a_change_of_section_changes_no_grade_that_was_given(book):
    def names(section, more=""):
        return roster(book, f"id,name,section\nann,Ann Lee,{section}\nbo,Bo Wu,B\n{more}")

    book.zip({attempt("ann", 6): VOTE}, *FOR_VOTE, *policy(book), *names("A"))
    book.decide("section:B,12.2,extend,2 days,x\n")
    assert book.run(*names("B")).grades["ann"] == {"12.2": "8"}
    book.run(*names("A", "cy,Cy Kim,A\n"))
    assert book.decide("section:A,12.2,adjust,1,x\n").grades["ann"] == {"12.2": "9"}


def test_a_time_that_leaves_work_below_an_earlier_attempt_is_listed(book):
    book.zip({"leeann_101_1_vote.c": VOTE}, *FOR_VOTE, *policy(book))
    book.zip({"leeann_LATE_101_2_vote.c": VOTE + "// tidied"}, *FOR_VOTE)
    results = book.decide("101,12.2,handed-in,2020-09-07 12:00,x\n")
    assert results.cells("12.2") == ["7"] and results.attention == [("101", "12.2", "score-fell")]
    results = book.decide("101,12.2,attempt,1,x\n")
    assert results.cells("12.2") == ["10"] and not results.attention


@pytest.mark.parametrize("chosen, items", [(1, []), (2, [("ann", "12.2", "unseen-work")])])
def test_choosing_the_attempt_that_was_marked_settles_the_mark(book, chosen, items):
    book.zip({"ann/vote.c": VOTE})
    book.decide("ann,12.2,style,1,cramped")
    book.zip({"ann/vote.c": VOTE + "// tidied"})
    assert book.decide(f"ann,12.2,attempt,{chosen},x").attention == items


def test_canvas_work_that_a_standing_extension_forgives_is_listed(book):
    book.zip({"leeann_LATE_101_1_vote.c": VOTE}, *FOR_VOTE, *policy(book))
    results = book.decide("101,,extend,2 days,x\n")
    assert results.cells("12.2") == ["10"] and results.attention == [("", "12.2", "how-late")]


@pytest.mark.parametrize(
    "rule, help",
    [
        ("", "[12.2]\ndue = 2020-09-20 23:59\nlate_penalty = 10\n"),
        ("", LATE + "[term]\nlate_days = 9\n"),
        ("cutoff = 2020-09-06 23:59\n", LATE + "cutoff = 2020-09-20 23:59\n"),
    ],
    ids=["due", "free-days", "cutoff"],
)
def test_help_lets_no_weaker_attempt_in(book, rule, help):
    work = {attempt("ann", 1): VOTE, attempt("ann", 18): WEAK}
    assert book.zip(work, *FOR_VOTE, *policy(book, LATE + rule)).cells("12.2") == ["10"]
    results = book.run(*policy(book, help))
    assert results.cells("12.2") == ["10"] and ("ann", "12.2", "held-attempt") in results.attention


def test_an_appeal_against_a_penalty_reads_as_a_rise(book):
    book.zip({attempt("ann", 7): VOTE}, *FOR_VOTE, *policy(book))
    feedback = book.decide("ann,12.2,score,9,Appeal\n").text("feedback/ann.txt")
    assert "changed the score from 7 (after the late penalty)" in feedback


def test_work_that_is_named_after_a_group_is_each_members(book):
    groups = roster(book, "id,name,group\nann,Ann Lee,Red\nbo,Bo Wu,Red\ncy,Cy Kim,ann\n")
    results = book.zip({attempt("Red", 1): VOTE, attempt("ann", 1, "rps.c"): RPS}, *groups)
    assert results.grades == {"ann": {"12.1": "10", "12.2": "10"}, "bo": {"12.2": "10"}, "cy": {}}


def test_a_student_who_has_left_a_section_has_left_its_later_date(book):
    names = "id,name,section\nann,Ann Lee,B\nbo,Bo Wu,B\n"
    book.zip({attempt("bo", 6): VOTE}, *FOR_VOTE, *policy(book), *roster(book, names))
    book.decide("section:B,12.2,extend,2 days,Lab\n")
    book.run(*roster(book, names.replace(",B\n", ",A\n")))
    assert book.zip({attempt("ann", 6): VOTE}, *FOR_VOTE).cells("12.2") == ["8", "10"]


def test_a_wrong_file_stays_listed_while_its_assignment_has_no_work(book):
    book.zip({attempt("ann", 1): VOTE}, "--assign", "12.1")
    results = book.zip({attempt("ann", 8): VOTE}, *FOR_VOTE)
    assert results.attention == [("ann", "12.2", "other-assignment")]
    assert not book.zip({attempt("ann", 9, "rps.c"): RPS}, "--assign", "12.1").attention


def test_a_sections_extension_for_work_that_has_come_outlasts_a_move(book):
    names = "id,name,section\nann,Ann Lee,B\n"
    book.zip({attempt("ann", 6): VOTE}, *policy(book), *roster(book, names))
    book.decide("section:B,12.2,extend,2 days,Lab\n")
    assert book.run(*roster(book, names.replace(",B\n", ",A\n"))).cells("12.2") == ["10"]


def test_a_rerun_changes_no_grade_after_several_attempts_within_an_extension(book):
    book.zip({attempt("ann", 1): WEAK}, *policy(book, LATE + "cutoff = 2020-09-05 23:59\n"))
    book.decide("ann,12.2,extend,2020-09-20,Ill\n")
    first = book.zip({attempt("ann", 8): VOTE, attempt("ann", 9): edited(WEAK, ("Results", "R"))})
    assert book.run().grades == first.grades


def test_a_folder_whose_name_is_not_utf_8_is_graded(book):
    folder = os.fsdecode(b"Jos\xe9")
    assert book.folder({f"{folder}/vote.c": VOTE, "ann/vote.c": VOTE}).cells("12.2") == ["10"] * 2


def test_work_that_is_only_the_starter_is_said_to_be_so(book):
    starter = (ROOT / "starter/12.2/vote.c").read_text()
    printed = book.folder({"ann/vote.c": VOTE, "bo/vote.c": starter}).printed
    assert "what starter/ has held: the work of bo." in printed


def test_work_past_the_cutoff_is_not_marked_unseen(book):
    closed = policy(book, LATE + "cutoff = 2020-09-05 23:59\n")
    book.zip({attempt("ann", 9): VOTE, attempt("bo", 1): VOTE}, *closed)
    sheet = rpskit("mark", "--sheet", "--out", book.out, status=0).stdout
    assert "\nbo,12.2,style" in sheet and "\nann," not in sheet
    book.decide("ann,12.2,style,2,by mistake\nbo,12.2,style,2,clear")
    [too_short] = book.decide("ann,12.2,extend,3 days,ill").json["attention"]
    assert "after their extension to 2020-09-07 23:59" in too_short["message"]
    [item] = book.decide("ann,12.2,extend,7 days,still ill").json["attention"]
    assert (item["student"], item["kind"]) == ("ann", "unseen-work")
