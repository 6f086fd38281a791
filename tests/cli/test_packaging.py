"""The handout, the Gradescope zip, make install and make dist."""

import json
import os
import re
import resource
import shutil
import subprocess
import tarfile
import zipfile

import pexpect
import pytest
import yaml

from kit import (
    FILES,
    GRADER,
    ROOT,
    grade,
    make,
    mistake,
    reference,
    rpskit,
    run,
    strategy,
    write,
    write_class,
)
from world import LANDLOCK, WITHOUT

pytestmark = pytest.mark.adds_nothing_sanitized

PLAIN = {name: value for name, value in os.environ.items() if name != "RPSKIT_VARIANT"}
QUICK = PLAIN | {"CFLAGS": "-O0"}
GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    """The kit as its tarball has it, so that nothing here writes into the checkout."""
    folder = tmp_path_factory.mktemp("dist")
    tarball = make("dist", status=0).stdout.split()[-1]
    with tarfile.open(ROOT / tarball) as archive:
        archive.extractall(folder)
    [unpacked] = folder.iterdir()
    shutil.copytree(
        ROOT / "build/objects/rpskit", unpacked / "build/objects/rpskit", copy_function=shutil.copy
    )
    make("handout", cwd=unpacked, env=PLAIN, status=0)
    return unpacked


def unpack_handout(kit, folder):
    with tarfile.open(kit / "dist" / "handout.tar.gz") as archive:
        archive.extractall(folder)
    return folder / "handout"


@pytest.fixture
def handout(kit, tmp_path):
    return unpack_handout(kit, tmp_path / "my documents")


def student_make(folder, *words, status=0):
    return make(*words, cwd=folder, env=QUICK, status=status)


def test_the_handout_holds_no_answer_and_no_hidden_case(handout):
    files = [path for path in handout.rglob("*") if path.is_file()]
    assert not [path for path in files if "hidden" in path.name or "reference" in path.parts]
    assert not [path for path in files if b"R2-D2" in path.read_bytes()]
    assert len(files) < 100 and not (handout / "starter").exists()
    run("tar", "xf", "bin/source.tar.gz", cwd=handout, status=0)
    sources = list(handout.rglob("*.c"))
    assert not [path for path in sources if "R2-D2" in path.read_text()]
    assert len(sources) > 50
    signs = dict(zip(FILES, ["wins!", "Voting", "play_game", "student_player", "play_rounds"]))
    tried = [(id, path) for path in sources for id in FILES if signs[id] in path.read_text()]
    assert len(tried) > 10
    for assignment, source in tried:
        assert grade(assignment, source)["score"] <= 4, source


def test_a_student_can_grade_at_once_after_an_unzip(handout):
    for path in handout.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    for assignment, name in FILES.items():
        write(handout / "starter" / assignment / name, reference(assignment))
        printed = student_make(handout, "grade", f"ASSIGN={assignment}").stdout
        assert "Score: 10/10" in printed and "will run more cases" in printed
    assert not (handout / "build").exists()
    assert "aim for" in student_make(handout, "spar").stdout
    student_make(handout, "trace", "ASSIGN=12.2")
    assert {path.stem for path in (handout / "build").iterdir()} == {"spar", "spar-leads", "trace"}
    assert "not a dynamic" in run("ldd", handout / "bin" / "rpskit").stderr


def test_the_handout_builds_from_source_where_the_grader_cannot_run(handout):
    write(handout / "bin" / "rpskit", b"\177ELF for another machine")
    write(handout / "starter" / "12.2" / "vote.c", reference("12.2"))
    assert "Score: 10/10" in student_make(handout, "grade", "ASSIGN=vote").stdout
    # One for another processor is not even started.
    write(handout / "bin" / "rpskit", "#!/bin/sh\necho emulated\n")
    assert "emulated" in student_make(handout, "doctor").stdout
    machine = handout / "bin" / "machine"
    write(machine, f"vax {machine.read_text().split()[1]}\n")
    assert "call filter" in student_make(handout, "doctor").stdout


def clone(source, target, *settings):
    for words in ["init", "-q"], ["add", "-A"], ["commit", "-qm", "Start"]:
        run(*GIT, *words, cwd=source, status=0)
    run(*GIT, *settings, "clone", "-q", source.as_uri(), target, status=0)
    return target


def test_the_workflow_grades_what_is_begun_in_a_windows_checkout(handout, tmp_path):
    checkout = clone(handout, tmp_path / "checkout", "-c", "core.autocrlf=true")
    write(checkout / "starter/12.1/rps.c", mistake("12.1", "missing_space").read_text())
    write(checkout / "starter/12.2/vote.c", reference("12.2"))
    workflow = yaml.safe_load((checkout / ".github/workflows/grade.yml").read_text())
    summary = tmp_path / "summary"
    printed = run(
        "bash",
        "-ec",
        workflow["jobs"]["grade"]["steps"][-1]["run"],
        cwd=checkout,
        env={**PLAIN, "GITHUB_STEP_SUMMARY": str(summary)},
        status=1,
    ).stdout
    assert "file=starter/12.1/rps.c,line=19::" in printed
    assert [line.split()[1] for line in summary.read_text().splitlines() if line[:2] == "##"] == [
        "12.1",
        "12.2",
    ]
    assert "Score: 10/10" in student_make(checkout, "grade", "ASSIGN=12.2").stdout


def test_a_whole_handout_can_be_handed_in(handout, tmp_path):
    student_make(handout)
    write(handout / "assignments/14.1/rps_ann.c", strategy())
    printed = rpskit("tournament", handout.parent, "--out", tmp_path / "out", status=0).stdout
    assert (tmp_path / "out/grades.csv").read_text().endswith("\nhandout,,,,10,\n")
    assert "Needs a person" not in printed


def test_an_outside_assignment_goes_into_the_handout(kit, tmp_path):
    course = tmp_path / "my course"
    for words in ["new", "15.1", "greeter"], ["record", "15.1"]:
        rpskit(*words, "--course", course, status=0)
    copy = shutil.copytree(kit, tmp_path / "kit")
    make("handout", f"COURSE={course}", cwd=copy, env=PLAIN, status=0)
    handout = unpack_handout(copy, tmp_path)
    assert sorted(os.listdir(handout / "assignments/15.1/cases")) == ["sample.txt", "single.txt"]
    shutil.copytree(course / "reference", handout / "starter")
    assert "Score: 10/10" in student_make(handout, "grade", "ASSIGN=greeter").stdout


def test_no_handout_lacks_a_file_that_its_visible_cases_need(kit, tmp_path):
    copy = shutil.copytree(kit, tmp_path / "kit")
    source = '#include <stdio.h>\nint main(void) { puts(fopen("words", "r") ? "ok" : "no"); }\n'
    old = {"tests.txt": 'files=p.c\na expected_stdout="ok\\n"\n', "words": "", "marks.csv": ""}
    course = write_class(tmp_path / "course", {"reference/9/p.c": source})
    (course / "assignments").mkdir()
    old = write_class(tmp_path / "old", old)
    rpskit("new", "9", "p", "--from", old, "--course", course, status=0)
    words = "handout", "ASSIGN=9", f"COURSE={course}"
    assert "It opens words: move" in make(*words, cwd=copy, env=PLAIN, status=2).stderr
    own = course / "assignments/9"
    (own / "given").mkdir()
    (own / "hidden-given/words").rename(own / "given/words")
    make(*words, cwd=copy, env=PLAIN, status=0)
    handout = unpack_handout(copy, tmp_path)
    assert not list(handout.rglob("marks.csv"))
    write(handout / "starter/9/p.c", source)
    assert "Score: 1/1" in student_make(handout, "grade", "ASSIGN=9").stdout
    (own / "given/words").rename(own / "hidden-given/words")
    write(course / "reference/9/p.c", source.replace('"no"', '"ok"'))
    make("gradescope", *words[1:], cwd=copy, env=PLAIN, status=0)
    with zipfile.ZipFile(copy / "dist/gradescope-9.zip") as archive:
        assert [name for name in archive.namelist() if "given" in name] == [
            "kit/assignments/9/given/"
        ]


def test_a_gradescope_zip_may_hold_several_assignments(kit, tmp_path):
    make("gradescope", "ASSIGN=rps 12.2", cwd=kit, env=PLAIN, status=0)
    with zipfile.ZipFile(kit / "dist/gradescope-12.1+12.2.zip") as archive:
        archive.extractall(tmp_path / "source")
    write(tmp_path / "submission/rps.c", mistake("12.1", "missing_space").read_text())
    write(tmp_path / "submission/vote.c", reference("12.2"))
    run("sh", tmp_path / "source/run_autograder", env=PLAIN, status=0)
    results = json.loads((tmp_path / "results/results.json").read_text())
    assert results["score"] == 19 == sum(test["score"] for test in results["tests"])
    assert {test["name"][:6] for test in results["tests"]} == {"12.1: ", "12.2: "}


def test_an_autograder_installs_make_for_a_makefile(tmp_path):
    write(tmp_path / "assignments/a/manifest.ini", "[assignment]\nbuild = make\n")
    for name, text in {"dpkg-query": "", "apt-get": 'echo "$@"', "id": "echo 0"}.items():
        write(tmp_path / "bin" / name, f"#!/bin/sh\n{text}\n").chmod(0o755)
    env = PLAIN | {"PATH": f"{tmp_path}/bin:/usr/bin:/bin"}
    done = run("sh", ROOT / "scripts/setup.sh", "frameworks", cwd=tmp_path, env=env, status=0)
    assert done.stdout.splitlines()[-2].endswith(" make")


def test_the_editors_tasks_grade_the_open_file_and_mark_its_line(handout):
    tasks = json.loads((handout / ".vscode/tasks.json").read_text())["tasks"]
    source = write(handout / "starter/12.1/rps.c", mistake("12.1", "segfault").read_text())

    def start(task, opened="starter/12.1/rps.c"):
        words = [word.replace("${relativeFile}", opened) for word in task["args"]]
        return make(*words, cwd=handout, env=PLAIN, input="")

    grading, running, tracing = tasks
    pattern = grading["problemMatcher"]["pattern"]
    marks = [re.match(pattern["regexp"], line) for line in start(grading).stdout.splitlines()]
    places = {(mark[pattern["file"]], mark[pattern["line"]]) for mark in marks if mark}
    assert (str(source), "40") in places and {path for path, _ in places} == {str(source)}
    assert "Let's play" in start(running).stdout and "trace.html" in start(tracing).stdout
    assert "Open your file" in start(grading, "README.md").stderr


@pytest.mark.parametrize(
    "setting, opener, said",
    [
        ("WSL_DISTRO_NAME", "explorer.exe", "explorer.exe trace.html"),
        ("CODESPACES", None, "Show Preview"),
    ],
)
def test_a_page_is_opened_or_the_student_is_told_how(tmp_path, setting, opener, said):
    write(tmp_path / "bin/explorer.exe", '#!/bin/sh\nls "$1" >../opened\n').chmod(0o755)
    env = PLAIN | {setting: "yes", "PATH": f"{tmp_path}/bin:/usr/bin:/bin"}
    printed = pexpect.run(f"{GRADER} trace 12.2", cwd=tmp_path, env=env, timeout=300).decode()
    assert said in printed and ("is opening" in printed) == bool(opener)


def test_a_machine_that_cannot_grade_is_told_what_will(handout, tmp_path):
    write(tmp_path / "mac/uname", "#!/bin/sh\necho Darwin\n").chmod(0o755)
    mac = PLAIN | {"PATH": f"{tmp_path}/mac:/usr/bin:/bin"}
    for words in ["grade", "ASSIGN=12.1"], ["setup"]:
        assert "Reopen in Container" in make(*words, cwd=handout, env=mac, status=2).stderr
    clang = PLAIN | {"RPSKIT_CC": "clang"}
    assert "not GNU gcc" in make("grade", "ASSIGN=12.1", cwd=handout, env=clang, status=2).stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope runs as root")
@pytest.mark.parametrize("prefix", [[], [WITHOUT, *LANDLOCK]], ids=["landlock", "without"])
def test_the_gradescope_scripts_work_in_its_layout(kit, tmp_path, prefix):
    make("gradescope", "ASSIGN=vote", cwd=kit, env=PLAIN, status=0)
    root = tmp_path / "autograder"
    with zipfile.ZipFile(kit / "dist" / "gradescope-12.2.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert not [name for name in archive.namelist() if "reference" in name]
        archive.extractall(root / "source")
    run(*prefix, "bash", root / "source" / "setup.sh", env=PLAIN, status=0)
    shutil.copy(root / "source" / "run_autograder", root)

    def submit(source):
        write(root / "submission" / "vote.c", source)
        process = subprocess.Popen([*prefix, "sh", root / "run_autograder"], cwd=root, env=PLAIN)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0 and usage.ru_maxrss < 400 * 1024
        return json.loads((root / "results" / "results.json").read_text())

    assert submit(reference("12.2"))["score"] == 10
    hidden = submit(mistake("12.2", "small_counters").read_text())
    assert hidden["score"] == 9.75 and "turnout" not in json.dumps(hidden)
    cheat = submit(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main() {"
        f'if (fopen("{root}/results/results.json", "w") || fopen("{root}/source/arguments",'
        '"r")) puts("ESCAPED");'
        "if (getchar() == 88) for (;;) memset(malloc(9999999), 1, 9999999); }"
    )
    assert cheat["score"] == 0 and "more memory" in json.dumps(cheat)
    write(root / "source/kit/assignments/12.2/manifest.ini", '"\\')
    fault = submit(reference("12.2"))
    assert "not your fault" in fault["output"] and "manifest.ini" in fault["output"]
    assert not {"score", "tests"} & set(fault)


def test_an_installed_kit_works_once_its_source_is_gone(kit, tmp_path):
    """From a clone of the tarball, so neither may lack a file."""
    tree = shutil.copytree(
        kit,
        tmp_path / "tree",
        ignore=lambda folder, _: (["build", "dist"] if folder == str(kit) else []),
    )
    tree = clone(tree, tmp_path / "clone")
    make("install", f"PREFIX={tmp_path}/my prefix", cwd=tree, env=QUICK, status=0)
    shutil.rmtree(tree)
    folder = write_class(
        tmp_path / "class", {"ann/match.c": reference("14.2"), "ann/rps_ann.c": strategy()}
    )
    installed = tmp_path / "my prefix" / "bin" / "rpskit"
    run(installed, "grade", "match", folder / "ann", cwd="/", env=PLAIN, status=0)
    printed = run(
        installed,
        "tournament",
        "class",
        cwd=tmp_path,
        env=PLAIN,
        status=0,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)),
    ).stdout
    assert "Player (ann)" in printed


def test_each_command_has_an_example_a_manual_page_and_completion(tmp_path):
    make("install", f"PREFIX={tmp_path}", status=0)
    page = (tmp_path / "share/man/man1/rpskit.1").read_text().replace("\\-", "-")
    commands = re.findall(r"(?m)^  (\w+) ", rpskit("--help").stdout)

    def completions(*words):
        script = '. "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _rpskit "$1";'
        script += 'echo "${COMPREPLY[@]}"'
        source = tmp_path / "share/bash-completion/completions/rpskit"
        return run("bash", "-c", script, "-", source, GRADER, *words, status=0).stdout.split()

    assert completions("") == commands and completions("grade", "12") == ["12.1", "12.2"]
    for command in commands:
        usage = run(GRADER, command, "--help", status=0).stdout
        example = usage.split("Example:\n")[1].strip()
        options = set(re.findall(r"(?m)^  (?:-h, )?(--[\w-]+)", usage))
        assert example.startswith(f"rpskit {command}") and example in page
        assert set(re.findall(r"--[\w-]+", example)) <= options == set(completions(command, "--"))
        assert all(option in page for option in options - {"--help"})
