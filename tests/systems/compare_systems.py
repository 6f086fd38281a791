"""Other systems give this machine's verdicts. `make test-systems` runs this, as root."""

import json
import os
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

import pytest

import roots
from kit import FILES, ROOT, make, run, strategy, write
from world import LANDLOCK, WITHOUT

sys.path.append(str(ROOT / "tests" / "suites"))
from test_real_program import EVERY, course_of_plain_runs  # noqa: E402

HERE = Path(__file__).parent
STUDENT = 4242
AS_STUDENT = ["setpriv", f"--reuid={STUDENT}", f"--regid={STUDENT}", "--clear-groups"]
SUITES = ["trixie", "sid"]
LONG = 4 * 3600
SOME_MISTAKES = "eight_bytes_for_scissors segfault string_into_char divides_by_count".split()
# What gVisor itself lacks. All but the last go wrong there as plain builds too.
BEYOND_GVISOR = {
    "a nested function as a signal's handler": ["full-mask-in-a-handler", "jump-out-of-a-sleep"],
    "Ctrl-D seen by poll or select": ["input_poll_waits", "input_select_waits"],
    "FIONREAD on a file": ["input_single_keys", "read-kbhit"],
    "SIGSYS from the program itself": ["signal_raise_each"],
}
POINTING = """#include <stdlib.h>
int main(int count, char **words) {
    int cell = 4242, *on_stack = &cell, *on_heap = calloc(1, sizeof cell);
    char *name = words[0];
    free(on_heap);
    return *on_stack - cell;
}
"""
PRACTICE = """cd "$HOME/handout"
make trace ASSIGN=12.2 SRC=../vote.c >/dev/null
echo PRACTICE
grep 4242 build/trace.html
make --no-print-directory spar SRC=../rps_me.c | grep -v 'html\\|page\\|browser'
"""


def copy_course(source, folder):
    for area in "assignments", "starter", "reference":
        shutil.copytree(source / area, folder / area)
    for path in sorted(folder.glob("reference/*")) + sorted(folder.glob("reference/mistakes/*/*")):
        if path.name != "mistakes":
            id = path.name if path.parent.name == "reference" else path.parent.name
            yield f"{folder.name} {id} {path.relative_to(folder.parent)}"


@pytest.fixture(scope="module")
def trial():
    """A folder with the kit's source, a handout, and all that is to be graded."""
    folder = Path(tempfile.mkdtemp(prefix="rpskit-systems-"))
    for goal in "dist", "handout":
        with tarfile.open(ROOT / make(goal, status=0).stdout.split()[-1]) as archive:
            archive.extractall(folder)
    next(folder.glob("rpskit-*")).rename(folder / "source")
    jobs = [
        *copy_course(ROOT, folder / "kit"),
        *copy_course(ROOT / "examples/course", folder / "more"),
    ]
    for name, (source, text) in EVERY.items():
        course_of_plain_runs(folder / "programs" / name, source, text)
        jobs.append(f"programs/{name} a programs/{name}/p.c")
    write(folder / "jobs", "\n".join(jobs) + "\n")
    shutil.copy(HERE / "grade_all.sh", folder)
    run("chown", "-R", f"{STUDENT}:{STUDENT}", folder, status=0)
    yield folder
    shutil.rmtree(folder)


def read_verdicts(printed):
    verdicts = {}
    for line in printed.splitlines():
        if line.startswith("VERDICT "):
            _, path, text = line.split(" ", 2)
            keys = "id", "status", "score", "cause", "line"
            checks = json.loads(text)["checks"] if text.startswith("{") else None
            verdicts[path] = [tuple(map(check.get, keys)) for check in checks] if checks else text
    return verdicts


def grade_all(start, folder, grader="handout"):
    script, launcher = f"{folder}/grade_all.sh", f"{folder}/{grader}/grader/rpskit"
    home = "env", "-u", "XDG_CACHE_HOME", f"HOME={folder}"
    done = run(*start, *home, "sh", script, launcher, "jobs", timeout=LONG, status=0)
    return read_verdicts(done.stdout)


@pytest.fixture(scope="module")
def here(trial):
    verdicts = grade_all(AS_STUDENT, trial)
    assert len(verdicts) == len((trial / "jobs").read_text().splitlines()) > 250
    assert [text for text in verdicts.values() if isinstance(text, str)] == []
    return verdicts


def assert_agree(there, here):
    differing = [
        f"{path}\n  here:  {here[path]}\n  there: {there.get(path)}"
        for path in here
        if there.get(path) != here[path]
    ]
    assert not differing, "\n".join(differing)


@pytest.fixture(scope="module", params=SUITES)
def debian(request, trial):
    """The system, once the kit has been set up and built there."""
    root = roots.debian(request.param)
    shutil.rmtree(root / "trial", ignore_errors=True)
    run("cp", "-a", trial, root / "trial", status=0)
    build = "make", "-C", "/trial/source", "setup", "demo"
    done = run(*roots.within(root), "CFLAGS=-O2 -Werror", *build, timeout=LONG, status=0)
    assert "The Instructor (instructor)" in done.stdout
    return root


@pytest.mark.parametrize("grader", ["source", "handout"])
def test_a_newer_debian(debian, here, grader):
    run("chown", "-R", f"{STUDENT}:{STUDENT}", debian / "trial", status=0)
    assert_agree(grade_all(roots.within(debian, STUDENT), "/trial", grader), here)


def test_without_landlock(trial, here):
    assert_agree(grade_all([WITHOUT, *LANDLOCK, *AS_STUDENT], trial), here)


def keep_a_sample(folder, here):
    """For a system that is too slow for every job. Returns the verdicts of those that are kept."""
    wanted = [f"kit/reference/{id}" for id in FILES] + [f"/{name}.c" for name in SOME_MISTAKES]
    wanted += [f"more/reference/{id}" for id in ("factors", "shell", "stack", "wordcount")]
    wanted += [f"/{name}/p.c" for name in sorted(EVERY)[::12]]
    jobs = (folder / "jobs").read_text().splitlines()
    jobs = [job for job in jobs if job.endswith(tuple(wanted))]
    write(folder / "jobs", "\n".join(jobs) + "\n")
    return {job.split()[2]: here[job.split()[2]] for job in jobs}


def test_under_gvisor(trial, here, tmp_path):
    root = roots.debian("trixie")
    fetch = (
        "cd /tmp && apt-get update -qq && apt-get download -qq runsc && dpkg -x runsc*.deb runsc"
    )
    if not (root / "tmp/runsc").exists():
        run(*roots.within(root), "sh", "-c", fetch, status=0)
    runsc = root / "tmp/runsc/usr/bin/runsc", "--root", tmp_path, "--network=none"
    # Its /tmp is its own, so the folder is given to it by another name.
    seen = shutil.copytree(trial, roots.HOME / "gvisor", dirs_exist_ok=True)
    try:
        lacking = {f"programs/{name}/p.c" for names in BEYOND_GVISOR.values() for name in names}
        expected = {path: verdict for path, verdict in here.items() if path not in lacking}
        assert_agree(grade_all([*runsc, "--ignore-cgroups", "do"], seen), expected)
    finally:
        shutil.rmtree(seen)


def cross_compile(source, root):
    libraries = root / "usr/lib/aarch64-linux-gnu"
    env = os.environ | {
        "PKG_CONFIG_SYSROOT_DIR": str(root),
        "PKG_CONFIG_LIBDIR": str(libraries / "pkgconfig"),
        "CFLAGS": f"-O2 -Werror -idirafter {root}/usr/include -L{libraries}",
    }
    words = "-sj2", "-f", "grader/grader.mk", "CC=aarch64-linux-gnu-gcc", "build/rpskit-student"
    make(*words, cwd=source, env=env, status=0)
    return source / "build/rpskit-student"


def boot(root, trial, scratch):
    """Runs trial/job.sh on an emulated arm64 machine, and returns what it printed."""
    image = scratch / "image"
    run("cp", "-a", root, image, status=0)
    kernel = next(image.glob("boot/vmlinuz*")).rename(scratch / "kernel")
    for unneeded in "lib/modules", "usr/share/doc", "usr/share/locale", "usr/share/man":
        shutil.rmtree(image / unneeded, ignore_errors=True)
    (image / "usr/bin/cc").symlink_to("gcc")
    shutil.copy(HERE / "arm64_init.sh", image / "init")
    (image / "init").chmod(0o755)
    run("chown", "-R", f"{STUDENT}:{STUDENT}", trial.rename(image / "trial"), status=0)
    run("sh", "-c", "find . | cpio --quiet -o -H newc >../initrd", cwd=image, status=0)
    machine = "-M virt -cpu cortex-a72 -smp 2 -m 3072 -nic none -display none -monitor none"
    start = "-kernel", kernel, "-initrd", scratch / "initrd", "-append", "console=ttyAMA0 quiet"
    command = "qemu-system-aarch64", *machine.split(), "-serial", "stdio", "-no-reboot", *start
    return run(*command, timeout=LONG, status=0).stdout


def test_a_sample_on_arm64(trial, here, tmp_path):
    root = roots.arm64()
    own = shutil.copytree(trial, tmp_path / "trial", ignore=shutil.ignore_patterns(".cache", "na"))
    shutil.copy(cross_compile(own / "source", root), own / "handout/bin/rpskit")
    shutil.rmtree(own / "source")
    write(own / "handout/bin/machine", "aarch64 0\n")
    expected_verdicts = keep_a_sample(own, here)
    # The emulator is some thirty times as slow as any real processor.
    for id in "kit/assignments/12.2", "more/assignments/shell":
        manifest = own / id / "manifest.ini"
        write(manifest, manifest.read_text().replace("\ncases =", "\ntime = 30\ncases ="))
    write(own / "vote.c", POINTING)
    write(own / "rps_me.c", strategy())
    write(own / "job.sh", "sh /trial/grade_all.sh /trial/handout/grader/rpskit jobs\n" + PRACTICE)
    native = shutil.copytree(trial / "handout", tmp_path / "native/handout").parent
    for name in "vote.c", "rps_me.c":
        shutil.copy(own / name, native)
    expected = run("sh", "-c", PRACTICE, env=os.environ | {"HOME": str(native)}, status=0).stdout
    printed = boot(root, own, tmp_path)
    write(roots.HOME / "arm64.log", printed)
    assert_agree(read_verdicts(printed), expected_verdicts)
    assert "4242" in expected and "aim for" in expected
    assert printed.split("PRACTICE\n")[1].startswith(expected.split("PRACTICE\n")[1])
