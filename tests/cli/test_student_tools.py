"""make grade, run, check, coverage and spar."""
import pytest

from kit import FILES, ROOT, make, mistake, reference, rpskit, strategy, write


def test_make_grade_takes_the_starter_or_any_path(tmp_path):
    assert "Score: 0/10" in make("grade", "ASSIGN=vote", status=2).stdout
    path = write(tmp_path / 'it\'s a "folder"' / "vote.c", reference("12.2"))
    assert "Score: 10/10" in make("grade", "ASSIGN=12.2", f"SRC={path.parent}", status=0).stdout
    assert "coin-game" in make("grade", status=2).stderr


@pytest.mark.parametrize(
    "assignment, typed, printed",
    [
        ("12.2", "a\nx\n", "Dalai Lama: 1"),
        ("13.1", "10\n5\n2\n2\n1\n2\n3\n", "tie game"),
        ("14.1", "r\nrock\nq\n", "Your lead is"),
        ("14.2", "", "over 10000 rounds"),
    ],
)
def test_run_uses_the_keyboard(assignment, typed, printed):
    done = make("run", f"ASSIGN={assignment}", f"SRC=reference/{assignment}", input=typed, status=0)
    assert printed in done.stdout


def test_run_explains_a_crash():
    done = rpskit(
        "run", "rps", mistake("12.1", "segfault"), input="a\nb\nRock\nRock\nn\n", status=1
    )
    assert "segfault.c, line 40" in done.stderr


@pytest.mark.parametrize("assignment", ["13.1", "14.1", "14.2"])
def test_check_passes_the_reference_and_fails_the_starter(assignment):
    assert "100%" in rpskit("check", assignment, ROOT / "reference" / assignment, status=0).stdout
    assert "\n0%: Checks" in rpskit("check", assignment, status=1).stdout


def test_check_runs_the_students_own_tests(tmp_path):
    write(tmp_path / "match.c", reference("14.2"))
    tests = (ROOT / "starter" / "14.2" / "test_match.c").read_text()
    write(tmp_path / "test_match.c", tests.replace("NTRIAL, 1000", "NTRIAL, 4242"))
    assert "4242" in rpskit("check", "match", tmp_path, status=1).stdout


@pytest.mark.parametrize("assignment", FILES)
def test_coverage_shows_the_lines_never_reached(assignment, tmp_path):
    source = strategy() if assignment == "14.1" else reference(assignment)
    path = write(tmp_path / FILES[assignment], source + "int unused(void)\n{\nreturn 42;\n}\n")
    printed = rpskit("coverage", assignment, path, cwd=tmp_path, status=0).stdout
    assert "return 42;" in printed and "reach 0 of" not in printed
    assert (tmp_path / "build" / f"coverage-{assignment}" / "index.html").exists()


def test_spar_gives_a_table_and_a_hint(tmp_path):
    printed = make("spar", f"SRC={write(tmp_path / 'rps_me.c', strategy())}", status=0).stdout
    leads = {line.split()[0]: int(line.split()[1]) for line in printed.splitlines()[3:10]}
    assert leads["rock"] == 999 and abs(leads["random"]) < 40
    assert "most to gain against no-repeat" in printed
    told = rpskit("spar", mistake("14.1", "divides_by_count"), status=1).stdout
    assert "round 1 " in " ".join(told.split())
