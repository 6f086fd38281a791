"""Round trips with each course system, against small models of their importers."""
import csv
import io
import json
import os
import re
import shutil
import zipfile

import pytest

from kit import HEADER, ROOT, Results, make, mistake, read_csv, reference, refusal, rpskit, run
from kit import strategy, write, write_class, write_zip

TEN, NINE = reference("12.1"), mistake("12.1", "missing_space").read_text()
PEOPLE = {"ann": "Ann Lee", "bo": "Bo Wu", "cy": "Cy Diaz", "di": "Di Roy"}
NUMBER = {login: 101 + place for place, login in enumerate(PEOPLE)}


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


class Service:
    """A gradebook with one column, out of 100."""

    def __init__(self):
        self.cells = dict.fromkeys(PEOPLE, "")
        self.work = {}

    def hand_in(self, login, source, day):
        self.work[login] = f"{source}/* by {login}_{day} */\n", day

    def download(self):
        return {self.entry(login, day): source for login, (source, day) in self.work.items()}

    def export(self):
        return self.header + [self.row(login, *PEOPLE[login].split()) for login in PEOPLE]

    def take(self, path):
        for row in read_csv(path):
            if self.column in row and self.whose(row) and (row[self.column] or self.takes_blank):
                self.cells[self.whose(row)] = row[self.column]

    takes_blank = False


class Canvas(Service):
    name, column, takes_blank = "canvas", "HW 12.1 (47)", True
    header = [
        ["LastName", "FirstName", "ID", "SIS User ID", "Section", column, "12.1 Final Score (T1)"],
        ["    Points Possible", "", "", "", "", "100.00", "(read only)"],
    ]

    def entry(self, login, day):
        name = "".join(PEOPLE[login].lower().split()[::-1])
        again = "-3f2b8c1e-1111-4222-8333-0123456789ab" if day > 1 else ""
        return f"{name}_{NUMBER[login]}_{day}{NUMBER[login]}_rps{again}.c"

    def row(self, login, first, last):
        return [
            last,
            first,
            NUMBER[login],
            123456789000 + NUMBER[login],
            "A",
            self.cells[login],
            "",
        ]

    def whose(self, row):
        return next((login for login in PEOPLE if row["ID"] == str(NUMBER[login])), None)

    def recipient(self, name):
        user, attachment = [part for part in name.split("_") if part.isdigit()][:2]
        login = self.whose({"ID": user})
        assert attachment == f"{self.work[login][1]}{user}"
        return login


class Moodle(Service):
    name, column = "moodle", "Grade"
    header = [
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments".split(",")
    ]

    def entry(self, login, day):
        return f"{PEOPLE[login]}_{NUMBER[login]}_assignsubmission_file/rps.c"

    def row(self, login, first, last):
        person = [f"Participant {NUMBER[login]}", PEOPLE[login], f"{login}@x.edu", "Submitted"]
        return [*person, self.cells[login], "100.00", "Yes", "-", "-", "Two\nlines"]

    def whose(self, row):
        assert "Last modified (grade)" in row and "Feedback comments" not in row
        return self.recipient(row["Identifier"].replace(" ", "_") + "_assignsubmission_file_/")

    def recipient(self, name):
        number = int(re.fullmatch(r"[^_]+_(\d+)_assignsubmission_file_", name.split("/")[0])[1])
        return next(login for login in PEOPLE if NUMBER[login] == number)


class Blackboard(Service):
    name, column = "blackboard", "HW 12.1 [Total Pts: 100 Score] |664617"
    header = [["Last Name", "First Name", "Username", "Student ID", "Last Access", column]]

    def entry(self, login, day):
        return f"HW 12.1_{login}_poging_2026-09-0{day}-10-15-00_rps.c"

    def row(self, login, first, last):
        return [last, first, login, 123456789000 + NUMBER[login], "", self.cells[login]]

    def whose(self, row):
        return row["Username"]


class Brightspace(Service):
    name, column = "brightspace", "HW 12.1 Points Grade"
    header = [
        ["OrgDefinedId", "Username", "Last Name", "First Name"]
        + [column + " <Numeric MaxPoints:100>", "End-of-Line Indicator"]
    ]

    def entry(self, login, day):
        return f"{NUMBER[login]}-67890 - {PEOPLE[login]} - Sep {day}, 2026 901 PM - rps.c"

    def row(self, login, first, last):
        return [f"#{NUMBER[login]}", f"#{login}", last, first, self.cells[login], "#"]

    def whose(self, row):
        assert row["End-of-Line Indicator"] == "#"
        return row["Username"].lstrip("#")


SERVICES = [Canvas, Moodle, Blackboard, Brightspace]


def play_week(folder, service, *words, export=None):
    download = write_zip(folder / "download.zip", service.download())
    roster = write(folder / "export.csv", export or as_csv(service.export()))
    results = Results(folder / "out", download, "--roster", roster, *words, command="class")
    service.take(folder / "out" / f"{service.name}-import.csv")
    return results


@pytest.mark.parametrize("kind", SERVICES)
def test_three_weeks_leave_the_gradebook_right(tmp_path, kind):
    service = kind()
    for login in "ann", "bo", "di":
        service.hand_in(login, NINE, 1)
    assert "changes 3 cells" in play_week(tmp_path, service).printed
    assert service.cells == {"ann": "90", "bo": "90", "cy": "", "di": "90"}

    service.hand_in("cy", TEN, 2)
    service.hand_in("ann", TEN, 2)
    service.cells["bo"] = "95"
    results = play_week(tmp_path, service)
    assert service.cells == {"ann": "100", "bo": "95", "cy": "100", "di": "90"}
    assert [kind for _, _, kind in results.attention] == ["gradebook-cell"]
    assert len(results.grades) == 4

    rows = "Di Roy,12.1,excuse,yes,ill\nBo Wu,12.1,overwrite,95,a slip\n"
    results = play_week(tmp_path, service, "--overrides", write(tmp_path / "o.csv", HEADER + rows))
    excused = "EX" if service.takes_blank else "90"
    assert service.cells == {"ann": "100", "bo": "90", "cy": "100", "di": excused}
    by_hand = [] if service.takes_blank else ["enter-by-hand"]
    assert [kind for _, _, kind in results.attention] == by_hand

    if hasattr(service, "recipient"):
        with zipfile.ZipFile(tmp_path / "out/return/12.1.zip") as archive:
            texts = {service.recipient(name): archive.read(name) for name in archive.namelist()}
        assert set(texts) == set(PEOPLE)
        for login, text in texts.items():
            for other in set(PEOPLE) - {login}:
                assert PEOPLE[other] not in text.decode() and f"by {other}_" not in text.decode()


def spoil_numbers(cell):
    cell = str(cell)
    if re.fullmatch(r"\d{12}", cell):
        return f"{int(cell):.5E}"
    return f"{float(cell):g}" if re.fullmatch(r"\d+\.\d+", cell) else cell


SAVES = {
    "excel": lambda rows: "\ufeff" + as_csv([map(spoil_numbers, row) for row in rows]),
    "excel-german": lambda rows: as_csv(
        [[re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", str(cell)) for cell in row] for row in rows],
        delimiter=";",
    ),
    "libreoffice": lambda rows: as_csv(rows, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"),
    "sheets": lambda rows: as_csv([[str(cell).strip() for cell in row] for row in rows]).strip(),
}


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("kind", SERVICES)
def test_an_export_that_was_saved_again_gives_the_same_grades(tmp_path, kind, save):
    service = kind()
    service.hand_in("ann", NINE, 1)
    results = play_week(tmp_path, service, export=SAVES[save](service.export()))
    assert service.cells == {"ann": "90", "bo": "", "cy": "", "di": ""}
    assert "E+" not in results.text(f"{service.name}-import.csv")


def classed(tmp_path, files, roster=None, *words):
    words += ("--roster", write(tmp_path / "roster.csv", roster)) if roster else ()
    return Results(tmp_path / "out", write_zip(tmp_path / "d.zip", files), *words, command="class")


def test_canvas_feedback_is_the_source_and_still_compiles(tmp_path):
    classed(tmp_path, {"LATE_anon_aB3xY_9004_rps.c": NINE})
    with zipfile.ZipFile(tmp_path / "out/return/12.1.zip") as archive:
        text = archive.read("anon_aB3xY_9004_feedback.c").decode()
    assert re.search(r'printf\("Player two.*// <-- FAIL', text) and "// Score: 9/10" in text
    assert "Score: 9/10" in rpskit("grade", "12.1", write(tmp_path / "rps.c", text)).stdout


def test_an_excusal_in_canvas_is_kept_and_a_quiz_is_not_filled(tmp_path):
    export = "Student,ID,Section,Reading quiz 12.1 (1),RPS homework (2)\nAnn Lee,101,A,,EX\n"
    download = write_zip(tmp_path / "d.zip", {"leeann_101_1_rps.c": TEN})
    words = download, "--roster", write(tmp_path / "roster.csv", export)
    assert "say which with column" in refusal("class", *words, "--out", tmp_path / "out")
    policy = write(tmp_path / "policy.ini", "[12.1]\ncolumn = RPS homework\n")
    results = Results(tmp_path / "out", *words, "--policy", policy, command="class")
    assert "101" not in results.text("canvas-import.csv")
    assert results.attention == [("101", "12.1", "gradebook-cell")]


@pytest.mark.parametrize(
    "entry",
    ["lab_2_101_9001_rps.c", "Lab 2_5_assignsubmission_file/rps.c"],
    ids=["canvas", "moodle"],
)
def test_a_group_reaches_its_members_or_needs_a_person(tmp_path, entry):
    roster = "id,name,group\n101,Ann Lee,Lab 2\n102,Bo Wu,Lab 2\n103,Cy Diaz,Lab 3\n"
    results = classed(tmp_path / "known", {entry: NINE}, roster)
    assert results.grades == {"101": {"12.1": "9"}, "102": {"12.1": "9"}, "103": {}}
    assert results.attention == [] and "9/10" in results.text("feedback/102.txt")
    [(_, _, kind)] = classed(tmp_path, {entry: NINE}, roster.replace("group", "x")).attention
    assert kind in ("group", "not-on-roster")


@pytest.mark.parametrize("shown", ["Ann Lee", "Participant"])
def test_the_worksheet_tells_namesakes_and_the_blind_apart(tmp_path, shown):
    header = as_csv(Moodle.header)
    weeks = [("rps.c", TEN, NINE, 11), ("vote.c", reference("12.2"), "int main() {}", 21)]
    for name, first, second, number in weeks:
        files = {
            f"{shown}_{number + place}_assignsubmission_file/{name}": source
            for place, source in enumerate([first, second])
        }
        rows = [f"Participant {number + i},Ann Lee,a{i}@x.edu,,,10.00,Yes,-,-,\n" for i in (1, 0)]
        results = classed(tmp_path, files, header + "".join(rows))
        grades = {row["Identifier"]: row["Grade"] for row in results.csv("moodle-import")}
        assert grades[f"Participant {number}"] == "10" != grades[f"Participant {number + 1}"]
    assert sorted(row["12.1"] + row["12.2"] for row in results.grades.values()) == ["1010", "90"]


def test_a_blind_number_that_comes_again_is_not_the_same_person(tmp_path):
    def blind_week(day, name, *sources):
        files = {
            f"Participant_{11 + i}_assignsubmission_file/{name}": source
            for i, source in enumerate(sources)
        }
        rows = [f"Participant {number},,,,,10.00,Yes,{day},-,\n" for number in (11, 12)]
        return classed(tmp_path, files, as_csv(Moodle.header) + "".join(rows))

    blind_week("1 May", "rps.c", TEN, NINE)
    results = blind_week("8 May", "vote.c", "int main() {}", reference("12.2"))
    assert [row["Grade"] for row in results.csv("moodle-import")] == ["0", "10"]
    assert [len(row) for row in results.grades.values()] == [1, 1, 1, 1]


def test_a_worksheet_in_another_language_and_a_gradebook_export(tmp_path):
    files = {"Ann Lee_11_assignsubmission_file/rps.c": NINE}
    german = (
        "ID,Vollständiger Name,E-Mail,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Geändert\n"
        'Teilnehmer/in 11,Ann Lee,a@x.edu,Abgegeben,,"20,00",Ja,-,-\n'
    )
    [row] = classed(tmp_path / "a", files, german).csv("moodle-import")
    assert (row["ID"], row["Bewertung"], row["Geändert"]) == ("Teilnehmer/in 11", "18", "-")
    export = (
        "First name,Last name,ID number,Email address,Assignment: HW 12.1 (Real)\nAnn,Lee,,a@x,-"
    )
    [row] = classed(tmp_path / "b", files, export).csv("moodle-import")
    assert list(row.values()) == ["", "a@x", "9"]


def test_ids_that_a_spreadsheet_has_spoilt(tmp_path):
    export = "Last Name,First Name,Username,Last Access,HW 12.1 [Total Pts: 10] |6\nLee,Ann,%s,,\n"
    files = {"HW_00123_attempt_2026-09-01-10-15-00_rps.c": TEN}
    [row] = classed(tmp_path, files, export % "123").csv("blackboard-import")
    assert row["Username"] == "00123"
    roster = write(tmp_path / "r.csv", export % "1.23457E+11")
    assert "lost its digits" in refusal("class", "--roster", roster, "--out", tmp_path / "out")


def test_gradescopes_export_is_a_download(tmp_path):
    index = """submission_9001:
  :submitters:
  - :name: Ann Lee
    :sid: '0123'
    :email: a@x.edu
  - :name: "Bo \\u0141i"
    :sid:
    :email: b@x.edu
  :created_at: 2026-09-04 21:01:00.000000000 Z
  :history:
  - :submitters:
    - :sid: gone
"""
    files = {"export/submission_metadata.yml": index, "export/submission_9001/rps.c": NINE}
    results = classed(tmp_path, files)
    assert results.grades == {"0123": {"12.1": "9"}, "b@x.edu": {"12.1": "9"}}
    assert results.students["b@x.edu"]["name"] == "Bo Łi" and results.attention == []
    assert results.text("work/12.1/0123/rps.c") == NINE


def test_a_strategy_gets_a_place_on_gradescopes_leaderboard(tmp_path):
    path = write(tmp_path / "rps_me.c", strategy())
    [entry] = json.loads(rpskit("grade", "14.1", path, "--format=gradescope").stdout)["leaderboard"]
    assert entry["value"] > 1000


def test_classroom_50_gets_whole_numbers(tmp_path):
    kit = tmp_path / "kit"
    shutil.copytree(ROOT, kit, symlinks=True, ignore=shutil.ignore_patterns(".git", "dist"))
    plain = {name: value for name, value in os.environ.items() if name != "RPSKIT_VARIANT"}
    make("classroom50", "ASSIGN=12.1", cwd=kit, env=plain, status=0)
    checkout = write_class(tmp_path / "checkout", {"starter/12.1/rps.c": NINE})
    script = kit / "dist/classroom50-12.1/autograder.py"
    run("python3", script, cwd=checkout, env={**plain, "CLASSROOM": "cs1"}, status=0)
    result = json.loads((checkout / "result.json").read_text())
    assert (result["score"], result["max-score"], result["classroom"]) == (18, 20, "cs1")
    assert sum(test["score"] for test in result["tests"]) == 18


def test_moodles_numbers_may_come_again_for_a_namesake(tmp_path):
    weeks = [("rps.c", TEN, NINE, "ab"), ("vote.c", "int main() {}", reference("12.2"), "ba")]
    for name, first, second, order in weeks:
        files = {
            f"Ann Lee_{11 + place}_assignsubmission_file/{name}": source
            for place, source in enumerate([first, second])
        }
        rows = [f"Participant {11 + i},Ann Lee,{order[i]}@x,,,10.00,Yes,-,-,\n" for i in (0, 1)]
        results = classed(tmp_path, files, as_csv(Moodle.header) + "".join(rows))
    assert [row["Grade"] for row in results.csv("moodle-import")] == ["0", "10"]
    assert sorted(row["12.1"] + row["12.2"] for row in results.grades.values()) == ["1010", "90"]


def test_an_old_export_posts_no_blank_and_a_likely_heading_is_not_enough(tmp_path):
    export = "Student,ID,Section,HW 12.1 (1),HW 12.2 (2),Vote for your TA (3)\nA,1,S,,,\nB,2,S,,,\n"
    classed(tmp_path, {"a_1_1_rps.c": TEN}, export)
    results = classed(tmp_path, {"b_2_2_vote.c": reference("12.2")}, export)
    assert results.text("canvas-import.csv").endswith("HW 12.2 (2)\nPoints Possible,,,\nB,2,S,10\n")


def test_a_students_zip_is_graded_and_answered_with_a_zip(tmp_path):
    own = write_zip(tmp_path / "own.zip", {"hw/rps.c": NINE}).read_bytes()
    assert classed(tmp_path, {"leeann_101_9_hw.zip": own}).cells("12.1") == ["9"]
    with zipfile.ZipFile(tmp_path / "out/return/12.1.zip") as archive:
        inner = zipfile.ZipFile(io.BytesIO(archive.read("student_101_9_feedback.zip")))
    assert b"// <-- FAIL" in inner.read("feedback.c")
