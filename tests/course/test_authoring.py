"""An instructor's own assignment, in a folder outside the kit."""
import pytest

from kit import Results, edited, grade, refusal, rpskit, write, write_class


@pytest.fixture
def course(tmp_path):
    rpskit("new", "15.1", "greeter", "--course", tmp_path / "course", status=0)
    rpskit("record", "greeter", "--course", tmp_path / "course", status=0)
    return tmp_path / "course"


def test_a_new_assignment_is_recorded_proved_and_graded(course, tmp_path):
    assert (course / "assignments/15.1/cases/sample.txt").read_text() == (
        "Name: {{Ada}}\nHello, Ada!\nName: {{quit}}\nGoodbye.\n"
    )
    assert "2 of 2" in rpskit("verify", "15.1", "--course", course, status=0).stdout
    answer = (course / "reference/15.1/greeter.c").read_text()
    folder = write_class(
        tmp_path / "class",
        {"ann/greeter.c": answer, "bo/greeter.c": edited(answer, ("Name:", "Nmae:"))},
    )
    assert Results(tmp_path / "out", folder, "--course", course).grades == {
        "ann": {"15.1": "10"},
        "bo": {"15.1": "8"},
    }
    assert "already" in refusal("new", "15.1", "other", "--course", course)


def test_verify_fails_when_a_proof_does_not_hold(course):
    answer = (course / "reference/15.1/greeter.c").read_text()
    write(course / "reference/mistakes/15.1/none.c", "/* Caught by: answers, crash */" + answer)
    write(course / "starter/15.1/greeter.c", answer)
    assert "1 of 3" in rpskit("verify", "greeter", "--course", course, status=1).stdout


def test_record_refuses_input_that_does_not_fit(course):
    write(course / "assignments/15.1/cases/bad.in", "quit\nAda\n")
    told = rpskit("record", "15.1", "--course", course, status=2).stderr
    assert "without reading line 2" in told


def test_record_says_when_a_case_ends_with_end_of_input(course):
    write(course / "assignments/15.1/cases/short.in", "Ada\n")
    assert "end of input" in rpskit("record", "15.1", "--course", course, status=0).stdout
    assert "Name: {{^D}}\n" in (course / "assignments/15.1/cases/short.txt").read_text()


def test_files_are_read_as_windows_saves_them(course):
    for path in (course / "assignments").rglob("*.*"):
        if path.is_file():
            write(
                path,
                "\ufeff"
                + path.read_text().strip().replace("\n", "\r\n").replace("kind =", "Kind="),
            )
    assert grade("15.1", course / "reference/15.1", "--course", course)["score"] == 10


@pytest.mark.parametrize(
    "old, new, reason",
    [
        ("points = 5", "points = five", "[check answers] points"),
        ("points = 5", "points = 5\npoints = 6", "[check answers] points: this is there twice"),
        ("lines = ^Hello", "lines = (", "[check answers] lines"),
        ("lines = ^Hello", "line = x", "[check answers] line: this key does not belong"),
        ("lines = ^Hello", "", "[suite runs] lines"),
        ("kind = console", "kind = gui", "[suite runs] kind"),
        ("suite = runs", "suite = walks", "[check answers] suite"),
        ("needs = answers", "needs = anwsers", "[check spacing] needs"),
        ("title = Greeter", "", "[assignment] title"),
        ("format = 1", "format = 2", "[assignment] format"),
        ("cases/*.txt", "tests/*.txt", "[suite runs] cases"),
        ("hidden-*", "hiden-*", "[assignment] hidden"),
        ("[suite runs]", "suite runs", "suite runs"),
    ],
)
def test_a_mistake_in_a_manifest_names_its_file_and_key(course, old, new, reason):
    path = course / "assignments/15.1/manifest.ini"
    write(path, edited(path.read_text(), (old, new)))
    message = refusal("verify", "15.1", "--course", course)
    assert str(path) in message and reason in message


@pytest.mark.parametrize("name", ["sample.in", "new.in"])
def test_verify_notices_an_input_that_was_not_recorded(course, name):
    write(course / "assignments/15.1/cases" / name, "Bo\nquit\n")
    assert f"{name} is not what was recorded" in refusal("verify", "15.1", "--course", course)
