"""The machine's trouble is never a grade, and other machines give the same one."""
import contextlib
import errno
import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from kit import (
    FILES,
    GRADER,
    ROOT,
    edited,
    make,
    reference,
    refusal,
    rpskit,
    run,
    strategy,
    write,
    write_class,
)
from courses import BATCH, Course, program
from world import WITHOUT

RPS = reference("12.1")
WELCOME = "int round = 1;"
SLOW = edited(RPS, (WELCOME, WELCOME + "for (volatile int i = 0; i < 20000000; i++) {}"))
not_sanitized = pytest.mark.adds_nothing_sanitized  # ASan needs this for itself


def family(pid):
    try:
        tasks = list(Path(f"/proc/{pid}/task").iterdir())
        children = [int(n) for task in tasks for n in (task / "children").read_text().split()]
    except OSError:
        return []
    return children + [member for child in children for member in family(child)]


def wait_for_member(process, ending):
    while process.poll() is None:
        for pid in family(process.pid):
            with contextlib.suppress(OSError):
                if os.readlink(f"/proc/{pid}/exe").endswith(ending):
                    return pid
        time.sleep(0.001)
    pytest.fail(f"no {ending} ran")


class FaultyCompiler:
    """While its flag is there, one stage goes wrong on a marked file: at once, or when it goes."""

    def __init__(self, folder, stage, fault, waits):
        self.flag = write(folder / "bin" / "flag", "")
        wait = f"while [ -e {self.flag} ]; do sleep 0.05; done; " * waits
        slip = write(
            folder / "bin" / "slip",
            f'case " $* " in *" {stage} "*)\n'
            f"if [ -e {self.flag} ] && grep -qs marked submission.c; then {wait}{fault}; fi\n"
            "esac\n",
        )
        # A compiler that has changed would have the runtime built again.
        script = folder / "bin" / "gcc"
        if not script.exists():
            write(script, f'#!/bin/sh\n. {slip}\nexec /usr/bin/gcc "$@"\n').chmod(0o755)
        self.env = {**os.environ, "RPSKIT_CC": str(script)}


# The preprocessor runs by itself only for a file that might hold a pragma.
MARKED = "// marked, with no pragma"
STAGES = {"preprocess": "-E", "compile": "-c", "link": "-Wl,--push-state,--no-as-needed"}
FAULTS = {
    "silent": "exit 1",
    "child-killed": "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1",
    "full-disk": "echo 'submission.c:9:1: fatal error: x: No space left on device' >&2; exit 1",
}
CRASH = "echo 'submission.c:9:1: internal compiler error: Segmentation fault' >&2; exit 4"


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    """One path for every faulty compiler, so that the runtime is built once."""
    return tmp_path_factory.mktemp("faulty")


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
@pytest.mark.parametrize("stage", STAGES.values(), ids=STAGES)
def test_a_stage_that_keeps_failing_stops_the_run_and_is_not_remembered(book, tools, stage, fault):
    compiler = FaultyCompiler(tools, stage, fault, waits=False)
    folder = write_class(book.root / "class", {"ann/rps.c": RPS + MARKED})
    words = ["class", folder, "--out", book.out]
    assert "ann's 12.1 was not graded" in refusal(*words, env=compiler.env)
    assert not (book.out / "grades.csv").exists()
    compiler.flag.unlink()
    rpskit(*words, env=compiler.env, status=0)
    assert "ann,10," in (book.out / "grades.csv").read_text()


def test_code_that_always_crashes_gcc_does_not_hold_up_the_class(book, tools):
    compiler = FaultyCompiler(tools, "-pipe", CRASH, waits=False)
    folder = write_class(book.root / "class", {"ann/rps.c": RPS + MARKED, "bo/rps.c": RPS})
    rpskit("class", folder, "--out", book.out, env=compiler.env, status=0)
    grades = (book.out / "grades.csv").read_text()
    assert "ann,0," in grades and "bo,10," in grades


@pytest.mark.parametrize("fault", [None, CRASH, *FAULTS.values()], ids=["killed", "crash", *FAULTS])
@pytest.mark.parametrize("stage", STAGES.values(), ids=STAGES)
def test_a_stage_that_fails_once_is_tried_again(tmp_path, tools, stage, fault):
    compiler = FaultyCompiler(tools, stage, fault or "sleep 600", waits=True)
    source = write(tmp_path / "rps.c", RPS + MARKED)
    grader = subprocess.Popen(
        [GRADER, "grade", "rps", source], env=compiler.env, stdout=subprocess.PIPE
    )
    tool = os.getpgid(wait_for_member(grader, "/sleep"))
    compiler.flag.unlink()
    if not fault:
        os.kill(tool, signal.SIGKILL)
    assert b"Score: 10/10" in grader.communicate()[0]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_program_that_is_killed_from_outside_is_run_again(tmp_path, number):
    grader = subprocess.Popen(
        [GRADER, "grade", "rps", write(tmp_path / "rps.c", SLOW)], stdout=subprocess.PIPE
    )
    os.kill(wait_for_member(grader, ".out"), number)
    assert b"Score: 10/10" in grader.communicate()[0]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("#error gcc: No space left on device", "compile-error"),
        ("#include <signal.h>\nint main() { raise(SIGKILL); }", "crash"),
        ("char a[1L << 33], b[1L << 33]; int main() { return a[5] + b[5]; }", "compile-error"),
    ],
)
def test_a_submission_that_looks_like_trouble_is_still_graded(grade_source, text, cause):
    assert cause in [check.get("cause") for check in grade_source("12.1", text)["checks"]]


@pytest.mark.parametrize(
    "call, number",
    [
        ("vfork", errno.EAGAIN),
        ("memfd_create", errno.ENOMEM),
        ("pwrite64", errno.ENOSPC),
        ("fdatasync", errno.EIO),
    ],
)
def test_a_call_that_fails_stops_the_run_with_its_cause(book, call, number):
    book.zip({"ann/rps.c": RPS})
    before = (book.out / "grades.csv").read_text()
    late = write_class(book.root / "late", {"bo/rps.c": RPS + "//"})
    done = run(WITHOUT, call, number, GRADER, "class", late, "--out", book.out, status=2)
    assert os.strerror(number) in done.stderr or "disk" in done.stderr
    assert (book.out / "grades.csv").read_text() == before
    assert book.run(late).cells("12.1") == ["10", "10"]


@pytest.mark.parametrize("number", [errno.EINVAL, errno.EPERM])
def test_descriptors_are_closed_without_close_range(tmp_path, number):
    env = {**os.environ, "XDG_CACHE_HOME": str(tmp_path)}
    run(
        WITHOUT,
        "close_range",
        number,
        GRADER,
        "grade",
        "rps",
        ROOT / "reference/12.1",
        env=env,
        status=0,
    )


def under(limit, *words, **options):
    return run("bash", "-c", f'ulimit {limit}; exec "$@"', "-", GRADER, *words, **options)


@not_sanitized
@pytest.mark.parametrize("assignment", FILES)
def test_the_references_pass_within_lower_limits(assignment):
    limits = "-f 2000 -s 2048 -t 100 -n 100; ulimit -Sv 4000000"
    done = under(limits, "grade", assignment, ROOT / "reference" / assignment, status=0)
    assert "10/10" in done.stdout


@pytest.mark.parametrize(
    "limit, statement",
    [
        pytest.param("-v 4000000", "", marks=not_sanitized),
        ("-s 1024", "char big[2 << 20]; memset(big, 1, sizeof big);"),
        ("-f 2000", "static char big[9 << 20] = {1}; round = big[0];"),
    ],
)
def test_a_limit_that_is_too_low_is_named_here_and_by_the_doctor(tmp_path, limit, statement):
    source = write(tmp_path / "rps.c", edited(RPS, (WELCOME, WELCOME + statement)))
    rpskit("grade", "rps", source, status=0)
    assert f"ulimit {limit[:2]}" in under(limit, "grade", "rps", source, status=2).stderr
    doctor = under(limit, "doctor")
    assert f"ulimit {limit[:2]}" in doctor.stdout + doctor.stderr


def with_own_disk(folder, options, *words, **more):
    if run("unshare", "-m", "true").returncode != 0:
        pytest.skip("this takes the right to mount")
    folder.mkdir()
    script = f'mount -t tmpfs -o {options} none "$0" && TMPDIR="$0" exec "$@"'
    return run("unshare", "-m", "sh", "-c", script, folder, GRADER, *words, **more)


def test_a_noexec_temporary_and_results_folder_work(tmp_path):
    folder = write_class(tmp_path / "class", {"ann/rps_a.c": strategy()})
    done = with_own_disk(
        tmp_path / "disk", "noexec", "tournament", folder, "--out", tmp_path / "disk/out", status=0
    )
    assert "Player (ann)" in done.stdout


@pytest.mark.parametrize("kilobytes", range(60, 400, 80))
def test_a_nearly_full_scratch_disk_never_gives_a_zero(book, kilobytes):
    folder = write_class(book.root / "class", {f"s{n}/rps.c": f"{RPS}// {n}" for n in range(4)})
    done = with_own_disk(
        book.root / "disk", f"size={kilobytes}k", "class", folder, "--jobs", 2, "--out", book.out
    )
    assert "4 with full marks" in done.stdout or "No space left" in done.stderr
    assert book.run(folder).cells("12.1") == ["10"] * 4


def test_a_full_disk_under_a_case_that_writes_files_is_no_grade(tmp_path):
    course = Course(tmp_path, BATCH, {"cases/x.out": "8\n"})
    body = 'printf("%zu", fwrite(calloc(8, 1 << 20), 1 << 20, 8, fopen("f", "w")));'
    source = write(tmp_path / "p.c", program(body + 'fopen("f", "w");'))
    rpskit(*course.words("grade"), source, status=0)
    done = with_own_disk(tmp_path / "disk", "size=4m", *course.words("grade"), source, status=2)
    assert "64 MB free" in done.stderr


def test_a_damaged_support_cache_is_built_again(tmp_path):
    env = {**os.environ, "XDG_CACHE_HOME": str(tmp_path)}
    for _ in range(2):
        rpskit("grade", "13.1", ROOT / "reference/13.1", env=env, status=0)
        for path in tmp_path.glob("rpskit/*"):
            path.write_bytes(path.read_bytes()[:999])


def test_the_grader_needs_no_source_beside_it(tmp_path):
    shutil.copytree(ROOT / "assignments", tmp_path / "Åsa à la" / "assignments")
    alone = write(tmp_path / "Åsa à la/bin/rpskit", GRADER.read_bytes())
    alone.chmod(0o755)
    env = {**os.environ, "XDG_CACHE_HOME": str(tmp_path), "TMPDIR": str(alone.parent)}
    run(alone, "grade", "14.1", ROOT / "reference/14.1", env=env, status=0)
    crash = write(tmp_path / "rps.c", "int main() {\nreturn *(int *)0; }")
    assert "line 2" in run(alone, "grade", "rps", crash, env=env, status=1).stdout


def test_a_compiler_elsewhere_can_read_its_own_sysroot(tmp_path):
    write(tmp_path / "root/usr/include/only_here.h", "")
    script = write(
        tmp_path / "gcc/bin/gcc",
        f'#!/bin/sh\n[ "$1" = -print-sysroot ] && exec echo {tmp_path}/root\n'
        f'exec /usr/bin/gcc -isystem {tmp_path}/root/usr/include "$@"\n',
    )
    script.chmod(0o755)
    source = write(tmp_path / "work/rps.c", "#include <only_here.h>\n" + RPS)
    rpskit("grade", "rps", source, env={**os.environ, "RPSKIT_CC": str(script)}, status=0)


@pytest.mark.parametrize(
    "goals, kind",
    [
        ([], "course"),
        (["verify"], "course"),
        (["gradescope", "ASSIGN=rps"], "course"),
        (["test"], "development"),
    ],
)
def test_only_the_tests_ask_for_a_browser(goals, kind):
    assert f"setup.sh {kind}" in make("-n", "setup", *goals).stdout


def test_a_seed_means_what_it_means_in_the_c_library(tmp_path):
    own = ["--course", tmp_path]
    rpskit("new", "1", "dice", *own, status=0)
    source = write(
        tmp_path / "reference/1/dice.c",
        '#include <stdio.h>\n#include <stdlib.h>\nint main() { printf("%d ", rand()); srand(7);'
        'srand48(7); printf("%d %ld\\n", rand(), lrand48()); }',
    )
    for path in (tmp_path / "assignments/1/cases").iterdir():
        write(path, "")
    rpskit("record", "1", *own, status=0)
    run("gcc", source, "-o", tmp_path / "plain", status=0)
    assert (tmp_path / "assignments/1/cases/sample.txt").read_text() == run(
        tmp_path / "plain"
    ).stdout


@pytest.mark.adds_nothing_sanitized
def test_a_strategy_that_does_too_much_work_to_check_needs_a_person(book):
    work = "static volatile int sink; for (int i = 0; i < 400000; i++) sink = i;"
    results = book.zip({"ann/rps_a.c": strategy(work + "return count ? prev[count - 1] : 0;")})
    assert results.cells("14.1") == ["10"] and ("ann", "14.1", "review") in results.attention
    assert "only part of its matches" in json.dumps(results.json["attention"])
