"""A later handout is unpacked, or pulled, over an earlier one."""

import shutil

import pytest

from courses import BATCH, Course, program
from kit import ROOT, make, run, write
from test_packaging import GIT, PLAIN

pytestmark = pytest.mark.adds_nothing_sanitized

RIGHT = program('puts("yes");')


class Term:
    def __init__(self, root):
        self.root, self.course = root, root / "course"
        self.folder = root / "My Documents" / "handout"
        unneeded = shutil.ignore_patterns(".git", "dist", "tests", "rpskit-asan", "demo")
        self.kit = shutil.copytree(ROOT, root / "kit", ignore=unneeded)
        write(self.course / "course.ini", "[course]\nkit_assignments = no\n")
        for id, keys in ("a", "file = p.c"), ("b", "file = *.c"):
            Course(self.course, BATCH, {"cases/one.out": "yes\n"}, keys, id=id)
            write(self.course / "reference" / id / "p.c", RIGHT)
            write(self.course / "starter" / id / "p.c", program(""))

    def build(self, *ids, status=0):
        words = "handout", "COURSE=../course", "ASSIGN=" + " ".join(ids)
        return make(*words, cwd=self.kit, env=PLAIN, status=status)

    def unpack(self, *ids, into=None):
        assert self.build(*ids).stderr == ""
        into = into or self.folder
        into.mkdir(parents=True, exist_ok=True)
        run("tar", "xf", self.kit / "dist/handout.tar.gz", "--strip=1", "-C", into, status=0)

    def make(self, *words, within="."):
        done = make(*words, cwd=self.folder / within, env=PLAIN)
        return done.stderr + done.stdout

    def listed(self):
        lines = (self.folder / "assignments/README.md").read_text().splitlines()
        return [line.split()[1] for line in lines if "/README.md) |" in line]


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


def test_work_is_kept_and_earlier_assignments_stay_listed(term):
    term.unpack("a")
    assert "Laid out starter/a/p.c" in term.make() and "Laid out" not in term.make()
    work = write(term.folder / "starter/a/p.c", RIGHT)
    for ids in ["a", "b"], ["b"]:
        term.unpack(*ids)
        assert "Score: 10/10" in term.make("grade", within="starter/a")
        assert work.read_text() == RIGHT and term.listed() == ["a", "b"]
    work.unlink()
    (term.folder / "starter/b/p.c").rename(term.folder / "starter/b/mine.c")
    laid_out = [line for line in term.make().splitlines() if "Laid out" in line]
    assert laid_out == ["Laid out starter/a/p.c, for you to edit."]


@pytest.mark.parametrize("has_made", [True, False], ids=["used", "never-used"])
def test_a_case_that_was_mended_or_removed_no_longer_counts(term, has_made):
    cases = term.course / "assignments/a/cases"
    wrong = {"one.out": "no\n", "one.status": "3\n", "two.out": "no\n", "two.files/x": ""}
    for name, text in wrong.items():
        write(cases / name, text)
    write(term.course / "reference/a/p.c", program('puts("no"); return 3;'))
    term.unpack("a")
    write(term.folder / "starter/a/p.c", RIGHT)
    mine = write(term.folder / "assignments/a/mine.c", RIGHT)
    assert not has_made or "Score: 0/10" in term.make("grade", "ASSIGN=a")
    shutil.rmtree(cases)
    write(cases / "one.out", "yes\n")
    write(term.course / "reference/a/p.c", RIGHT)
    term.unpack("a")
    printed = term.make("grade", "ASSIGN=a")
    assert ("a has changed" in printed) == has_made
    assert "Score: 10/10" in printed and "two.out is no longer in the handout" in printed
    assert mine.exists() and (term.folder / "build/set-aside/a/cases/two.out").exists()


def test_an_older_handout_is_called_that(term):
    term.unpack("a")
    term.make()
    write(term.folder / "assignments/a/.applied", "1 9999999999\n")
    assert "gone back to an older handout" in term.make()


def test_each_week_can_be_pulled_without_a_conflict(term):
    origin = term.root / "origin"

    def publish(*ids):
        term.unpack(*ids, into=origin)
        for words in ["init", "-q"], ["add", "-A"], ["commit", "-qm", "Week"]:
            run(*GIT, *words, cwd=origin, status=0)

    publish("a")
    run(*GIT, "clone", "-q", origin, term.folder, status=0)
    term.make()
    write(term.folder / "starter/a/p.c", RIGHT)
    for ids in ["b"], ["a"]:
        for words in ["add", "-A"], ["commit", "-qm", "Work", "--allow-empty"]:
            run(*GIT, *words, cwd=term.folder, status=0)
        write(term.course / "assignments/a/README.md", f"Mended for {ids}")
        publish(*ids)
        run(*GIT, "pull", "-q", "--no-rebase", "--no-edit", cwd=term.folder, status=0)
        assert "Score: 10/10" in term.make("grade", "ASSIGN=a") and term.listed() == ["a", "b"]


def test_an_assignment_whose_reference_fails_is_not_handed_out(term):
    write(term.course / "assignments/b/cases/one.out", "no\n")
    assert "FAIL b: its own reference" in term.build("a", "b", status=2).stderr
    assert not (term.kit / "dist").exists()
