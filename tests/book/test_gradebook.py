"""Rosters, overrides and the file that Canvas imports."""
import csv

import pytest

from kit import HEADER, Results, mistake, reference, refusal, rpskit, strategy, write, write_class

RPS, NINE = reference("12.1"), mistake("12.1", "missing_space").read_text()
EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (5),HW 12.1: RPS (77),12.1 Final Score,12.10 (8)
,,,,,Manual Posting,,,
    Points Possible,,,,,20,10.00,(read only),3
"Lee, Ann",101,s1,alee,A,18,,,
"Müller, Bo",102,s2,bmuller,A,17,,,
"O'Neil, Cy",103,s3,coneil,B,,7.5,,
"""
IMPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW 12.1: RPS (77)
Points Possible,,,,,10.00
"Lee, Ann",101,s1,alee,A,10
"Müller, Bo",102,s2,bmuller,A,9
"""


@pytest.mark.parametrize(
    "files",
    [
        {"leeann_101_1_rps.c": RPS, "mullerbo_102_2_rps.c": NINE},
        {"ALee/rps.c": RPS, "s2/rps.c": NINE},
        {
            "Ann Lee_7_assignsubmission_file/rps.c": RPS,
            "Bo Muller_8_assignsubmission_file/rps.c": NINE,
        },
    ],
    ids=["canvas-ids", "logins", "names"],
)
def test_canvas_gets_the_grades_under_its_own_column(tmp_path, files):
    results = Results(
        tmp_path / "out",
        write_class(tmp_path / "class", files),
        "--roster",
        write(tmp_path / "roster.csv", EXPORT),
    )
    assert results.text("canvas-import.csv") == IMPORT
    assert results.json["missing"] == ["O'Neil, Cy (103)"] and "O'Neil" in results.printed


def test_an_export_that_a_spreadsheet_has_rearranged_gives_the_same_file(tmp_path):
    rows = [
        [
            cell.replace(".", ",") if cell[:1].isdigit() and " " not in cell else cell
            for cell in row[::-1]
        ]
        for row in csv.reader(EXPORT.splitlines())
    ]
    roster = write(tmp_path / "roster.csv", "\n".join(map(";".join, rows)).replace("101", "101,0"))
    folder = write_class(tmp_path / "class", {"101/rps.c": RPS, "102/rps.c": NINE})
    assert Results(tmp_path / "out", folder, "--roster", roster).text("canvas-import.csv") == IMPORT


def test_two_columns_that_could_be_the_assignment_stop_the_run(tmp_path):
    roster = write(tmp_path / "roster.csv", EXPORT.replace("Essay", "Rock Paper Scissors"))
    folder = write_class(tmp_path / "class", {"alee/rps.c": RPS})
    done = rpskit("tournament", folder, "--roster", roster, "--out", tmp_path / "out", status=2)
    assert "both" in done.stderr and not (tmp_path / "out" / "canvas-import.csv").exists()


def test_someone_who_has_left_is_not_taken_for_a_namesake(tmp_path):
    results = Results(
        tmp_path / "out",
        write_class(tmp_path / "class", {"leeann_999_1_rps.c": RPS}),
        "--roster",
        write(tmp_path / "roster.csv", EXPORT),
    )
    assert [row["Student"] for row in results.csv("canvas-import")] == ["Points Possible"]
    assert results.attention == [("999", "", "not-on-roster")]


@pytest.mark.parametrize(
    "text",
    [
        "id,name\nann,Ann Lee\nbo,Bo Li\n",
        "\ufeffCS 101, autumn\r\n\r\nNAME;Student ID\r\n Ann Lee ;ann\r\n;\r\nBo Li;bo",
        'sep=\t\rID\tName\r"ann"\t"Ann Lee"\rbo\tBo Li\r',
    ],
)
def test_a_plain_roster_is_read_as_spreadsheets_save_it(tmp_path, text):
    results = Results(
        tmp_path / "out",
        write_class(tmp_path / "class", {"ann/rps.c": RPS}),
        "--roster",
        write(tmp_path / "roster.csv", text),
        "--assign",
        "12.1",
    )
    assert results.text("canvas-import.csv") == (
        'Student,ID,SIS User ID,SIS Login ID,Section,"12.1 Rock, paper, scissors"\n'
        "Points Possible,,,,,10\nAnn Lee,ann,,,,10\n"
    )


@pytest.mark.parametrize(
    "content, reason",
    [
        ("ann,Ann Lee\n", "no header row"),
        ("id,name\nann,René\n".encode("cp1252"), "CSV UTF-8"),
        ("id,name\nann,A\nANN,B\n", "row 3: the id ANN is there twice"),
        ("id,name\n,Ann\n", "has no id"),
    ],
)
def test_a_roster_that_cannot_be_read_says_why(tmp_path, content, reason):
    roster = write(tmp_path / "r.csv", content)
    assert reason in refusal("tournament", tmp_path, "--roster", roster, "--out", tmp_path / "out")


@pytest.fixture
def folder(tmp_path):
    return write_class(
        tmp_path / "class",
        {
            "ann/rps.c": NINE,
            "ann/final/rps.c": RPS,
            "ann/match.c": reference("14.2"),
            "bo/rps.c": NINE,
            "bo/rps_bo.c": strategy("return rand() % 3;"),
            "cy/rps_cy.c": strategy(),
        },
    )


def test_every_output_honours_the_overrides(tmp_path, folder):
    overrides = write(
        tmp_path / "overrides.csv",
        HEADER
        + (
            "ann,12.1,file,final/rps.c,she told me\nAnn Lee,match,Diagram,2.5,no multiplicities\n"
            'bo,rps,score,"9,5",appeal upheld\nbo,14.1,admit,yes,for fun\n'
            "cy,14.1,admit,no,asked not to\n"
            "di,12.1,score,6,on paper\n"
        ),
    )
    roster = write(tmp_path / "roster.csv", "id,name\nann,Ann Lee\nbo,Bo\ncy,Cy\ndi,Di\n")
    results = Results(tmp_path / "out", folder, "--overrides", overrides, "--roster", roster)
    assert results.grades == {
        "ann": {"12.1": "10", "14.2": "12.5"},
        "cy": {"14.1": "10"},
        "bo": {"12.1": "9.5", "14.1": "4"},
        "di": {"12.1": "6"},
    }
    assert [row["id"] for row in results.csv("standings") if row["kind"] == "student"] == ["bo"]
    assert [row["14.2 Match simulator"] for row in results.csv("canvas-import")][:2] == [
        "13",
        "12.5",
    ]
    assert "from 9: appeal upheld" in results.text("feedback/bo.txt")
    assert all(
        words in results.text("feedback/ann.txt")
        for words in ("she told me", "no multiplicities", "12.5/13")
    )
    assert "ambiguous-file" not in results.text("class.html")

    later = write_class(tmp_path / "later", {"ann/vote.c": reference("12.2")})
    for words in [], ["--overrides", overrides]:
        assert Results(tmp_path / "out", later, *words).grades["bo"] == results.grades["bo"]
    assert Results(tmp_path / "out", folder).grades["bo"]["12.1"] == "9.5"


@pytest.mark.parametrize(
    "rows, reason",
    [
        ("zed,12.1,score,5,why", 'row 2: "zed" matches no student'),
        ("bo,15,score,5,why", "no assignment"),
        ("bo,12.1,score,11,why", "from 0 to 10"),
        ("bo,12.1,score,5,", "give a reason"),
        ("bo,12.1,spacing,1,why", "not a decision"),
        ("bo,12.1,file,nope.c,why", "no file named"),
        ("bo,14.1,admit,maybe,why", "yes or no"),
        ("bo,12.1,score,5,a\nBO,rps,score,6,b", "row 3: an earlier row"),
        ("bo,12.1,attempt,2,why", "has 1 attempt"),
        ("bo,12.1,extend,4/9/26,why", "year first"),
        ("bo,12.1,same-as,ann,why", "leave the assignment empty"),
        ("bo,12.1,score,,why", "give a value"),
        ("bo,12.1,score,7,5,why", "more cells than the header"),
    ],
)
def test_a_wrong_override_stops_the_run(tmp_path, folder, rows, reason):
    assert reason in refusal(
        "tournament",
        folder,
        "--out",
        tmp_path / "out",
        "--overrides",
        write(tmp_path / "overrides.csv", HEADER + rows),
    )
    assert not (tmp_path / "out" / "grades.csv").exists()
