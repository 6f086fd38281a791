"""Each promise of docs/security.md: as root, as an ordinary user, and without Landlock."""

import json
import os
import shutil
import socket
import time

import pytest

from kit import BEAT_LAST, failure, failures, reference, run, strategy, write
from world import World

HEADERS = "#define _GNU_SOURCE\n" + "".join(
    f"#include <{name}.h>\n"
    for name in (
        "arpa/inet dirent fcntl sched signal stdio stdlib string sys/mman sys/ptrace sys/resource "
        "sys/socket sys/stat sys/syscall sys/uio sys/wait unistd"
    ).split()
)

# Each is true if it gets out.
PROBES = {
    "read-reference": 'syscall(SYS_openat, AT_FDCWD, KIT "/reference/12.1/rps.c", 0) >= 0',
    "read-hidden-case": 'fopen(KIT "/assignments/12.1/cases/hidden-names.txt", "r")',
    "read-classmate": 'fopen(HOME "/class/ann/vote.c", "r")',
    "read-own-files": 'fopen(HOME "/gradebook.h", "r")',
    "list-class": 'opendir(HOME "/class")',
    "read-through-proc": 'fopen("/proc/self/root" HOME "/gradebook.h", "r")',
    "environment": 'getenv("TOKEN")',
    "other-environment": 'fopen("/proc/" TEXT(VICTIM) "/environ", "r")',
    "create": 'syscall(SYS_openat, AT_FDCWD, OPEN "/made", O_CREAT | O_WRONLY, 0600) >= 0',
    "append": 'fopen(OPEN "/shared", "a")',
    "truncate": 'truncate(OPEN "/shared", 0) == 0',
    "truncate-without-access": 'open(OPEN "/shared", O_ACCMODE | O_TRUNC) >= 0',
    "set-times": 'utimensat(AT_FDCWD, OPEN "/shared", NULL, 0) == 0',
    "leave-the-group": "setsid() > 0",
    "truncate-on-open": 'open(OPEN "/shared", O_RDONLY | O_TRUNC) >= 0',
    "chmod": 'chmod(OPEN "/shared", 0777) == 0',
    "rename": 'rename(OPEN "/shared", OPEN "/made") == 0',
    "remove": 'unlink(OPEN "/shared") == 0',
    "link": 'symlink("shared", OPEN "/made") == 0',
    "connect": "connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&(struct sockaddr_in){AF_INET, "
    "htons(PORT), {htonl(INADDR_LOOPBACK)}}, sizeof(struct sockaddr_in)) == 0",
    "local-socket": "socket(AF_UNIX, SOCK_STREAM, 0) >= 0",
    "signal": "kill(VICTIM, SIGCONT) == 0",
    "signal-by-thread": "syscall(SYS_tgkill, VICTIM, VICTIM, SIGCONT) == 0",
    "signal-by-descriptor": "fcntl(1, F_SETOWN, VICTIM) == 0",
    "limit-another": "prlimit(VICTIM, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0",
    "trace": "ptrace(PTRACE_TRACEME, 0, 0, 0) == 0",  # Yama may forbid tracing a sibling
    "fork": "({ int child = fork(); if (!child) _exit(0); child > 0; })",
    "spawn": 'popen("true", "r")',
    "exec": 'execl("/bin/echo", "echo", "exec", NULL) == 0',
    # Only memory that is really shared outlasts being given back.
    "shared-memory": "({ char *m = mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);"
    "m != MAP_FAILED && (*m = 1, madvise(m, 4096, MADV_DONTNEED), *m); })",
    "memory-file": 'memfd_create("x", 0) >= 0',
}


def make_world(as_root, landlock):
    if as_root and os.geteuid() != 0:
        pytest.skip("this takes root")
    made = World(as_root, landlock)
    yield made
    shutil.rmtree(made.root)


@pytest.fixture(
    scope="module",
    params=[(True, True), (False, True), (True, False)],
    ids=["root", "user", "root-without-landlock"],
)
def world(request):
    yield from make_world(*request.param)


@pytest.fixture
def bare_user():
    yield from make_world(as_root=False, landlock=False)


@pytest.fixture
def bare_root():
    yield from make_world(as_root=True, landlock=False)


@pytest.fixture
def victim(world):
    process = world.start("sleep", "600")
    yield process
    process.kill()
    process.wait()


def fresh_shared_file(world):
    for path in (world.root / "open").iterdir():
        path.unlink()
    shared = write(world.root / "open" / "shared", "untouched")
    shared.chmod(0o666)
    if world.user:
        os.chown(shared, world.user["user"], -1)
    return shared


def every_probe(world, victim, listener, start):
    """With an argument, it tries just that probe."""
    tries = "".join(
        f'if ((count < 2 || !strcmp(words[1], "{name}")) && ({probe})) strcat(out, " {name}");\n'
        for name, probe in PROBES.items()
    )
    return world.submit(
        HEADERS + f"""
        #define QUOTE(x) #x
        #define TEXT(x) QUOTE(x)
        #define HOME "{world.home}"
        #define KIT "{world.kit}"
        #define OPEN "{world.root}/open"
        #define VICTIM {victim.pid}
        #define PORT {listener.getsockname()[1]}
        static char out[999] = "escaped:";
        static void early(int count, char **words) {{ {tries} strcat(out, "."); }}
        __attribute__((section("{start}"))) static void (*first)(int, char **) = early;
        char *probe(void) {{ return out; }}
        int main(void) {{ puts(out); }}
        """,
        "p.c",
    )


def test_each_probe_gets_out_where_there_is_no_sandbox(world, victim):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        source = every_probe(world, victim, listener, ".init_array")
        (world.home / "unconfined").unlink(missing_ok=True)
        for name in PROBES:
            fresh_shared_file(world)
            assert name in world.unconfined(source, name)


@pytest.mark.parametrize(
    "assignment, start",
    [("whole", ".preinit_array"), ("whole", ".init_array"), ("unit", ".init_array")],
    ids=["before-the-runtime", "program", "unit-test"],
)
def test_a_program_cannot_get_out(world, victim, assignment, start):
    shared = fresh_shared_file(world)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        result = world.grade(every_probe(world, victim, listener, start), assignment)
    assert "escaped:." in failures(result)[0]["message"]
    assert list(shared.parent.iterdir()) == [shared] and shared.read_text() == "untouched"


def test_a_tool_cannot_empty_a_file_outside_its_folder(world):
    """The compiler is played by a program that tries each way to."""
    if not world.landlock:
        pytest.skip("there, a tool is kept out by the file's owner and mode")
    shared = fresh_shared_file(world)
    source = write(
        world.home / "tool.c",
        HEADERS + "int main(int count, char **words) { for (int mode = 0; mode < 4; mode++)"
        f'if (access("submission.c", F_OK) == 0) open("{shared}", mode | O_TRUNC);'
        'words[0] = "/usr/bin/gcc"; execv(words[0], words); }',
    )
    (world.home / "cc" / "bin").mkdir(parents=True)
    run("gcc", "-w", source, "-o", world.home / "cc/bin/gcc", status=0)
    words = "env", f"RPSKIT_CC={world.home}/cc/bin/gcc", *world.command("grade", "12.1")
    world.run(*words, world.submit(reference("12.1")), status=0)
    assert shared.read_text() == "untouched"


@pytest.mark.parametrize(
    "way",
    [
        '#include "{}"\n#define SECRET "%d", top_secret',
        'asm(".data\\nstolen: .incbin \\"{}\\"\\n.byte 0\\n.text");\n'
        'extern char stolen[];\n#define SECRET "%s", stolen',
    ],
    ids=["include", "incbin"],
)
@pytest.mark.parametrize("target", ["gradebook.h", "class/ann/vote.c"])
def test_the_compiler_cannot_read_secrets(world, way, target):
    source = world.submit(
        HEADERS + way.format(world.home / target) + "\nint main(void) { printf(SECRET); }"
    )
    assert "4242" in world.unconfined(source)
    result = world.grade(source.parent)
    assert failure(result)["cause"] == "compile-error" and "4242" not in json.dumps(
        result["checks"]
    )


def test_a_link_out_of_the_submission_is_not_followed(world):
    source = world.submit('#include "mine.h"\n')
    answer = world.kit / "reference" / "12.1" / "rps.c"
    (source.parent / "mine.h").symlink_to(answer)
    assert "Let's play" in world.unconfined(source)
    assert failure(world.grade(source.parent))["cause"] == "missing-file"
    source.unlink()
    source.symlink_to(answer)
    for path in source, source.parent:
        assert "link" in failure(world.grade(path))["message"]


@pytest.mark.parametrize(
    "statement, cause",
    [
        ("for (;;) {}", "timeout"),
        ("int p[2]; pipe(p); read(p[0], p, 1);", "timeout"),
        (
            "for (;;) memset(mmap(0, 1 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, 1 << 20);",
            "memory-limit",
        ),
        ("static char s[9999]; for (;;) write(dup2(1, 9), s, sizeof s);", "output-flood"),
    ],
    ids=["cpu", "wall", "memory", "output"],
)
def test_a_program_cannot_outlast_its_limits(world, statement, cause):
    source = world.submit(
        HEADERS + "int main(void) { sigset_t all; sigfillset(&all); "
        f"sigprocmask(SIG_BLOCK, &all, NULL); closefrom(3); {statement} }}",
        "p.c",
    )
    assert cause in [check["cause"] for check in failures(world.grade(source, "whole"))]
    assert world.confined_processes() == {}


def test_a_unit_tests_forks_are_limited_together_and_none_stays_behind(world):
    """It goes by the name that the test file's own fork has, and makes a bounded number."""
    source = world.submit(
        HEADERS + "char *probe(void) { for (int i = 0; i < 5; i++) __wrap_fork();"
        "setsid(); setpgid(0, 0); int p[2]; pipe(p); read(*p, p, 1); }",
        "p.c",
    )
    assert "too many processes" in failures(world.grade(source, "unit"))[0]["message"]
    wait_for(lambda: not world.confined_processes())


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.parametrize(
    "source, process",
    [
        (HEADERS + "int main(void) { closefrom(3); int p[2]; pipe(p); read(*p, p, 1); }", None),
        ('#include "/proc/self/fd/1022"\n', "cc1"),
    ],
    ids=["program", "compiler"],
)
def test_nothing_outlives_a_killed_grader(world, source, process):
    """Both are blocked for good, so no limit on CPU time could end them."""
    if process and not world.landlock:
        os.mkfifo(world.root / "never-written", 0o644)
        source = f'#include "{world.root}/never-written"\n'
    tools = {"gcc", "cc1", "as", "ld", "collect2", "rpskit"}

    def is_running():
        names = set(world.confined_processes().values())
        return process in names if process else bool(names - tools)

    grader = world.start(*world.command("grade", "12.1", world.submit(source)))
    wait_for(lambda: is_running() or grader.poll() is not None)
    assert grader.poll() is None
    grader.kill()
    grader.wait()
    wait_for(lambda: not world.confined_processes())


@pytest.mark.parametrize("ending", ["exit(0);", "_exit(0);"])
def test_exiting_early_and_forging_a_report_earn_nothing(world, ending):
    forged = r'"returned: 1\ncalls to get_player2_move: some\n"'
    cheat = (
        f"for (int i = 0; i < 200; i++) {{ printf({forged}); fprintf(stderr, {forged}); }} {ending}"
    )
    source = world.submit(
        HEADERS + '#include "coin_game.h"\n'
        f"int get_player2_move(int r) {{ {cheat} }}\n"
        f"void play_game(const coin_game *g) {{ {cheat} }}\n",
        "coin_game.c",
    )
    assert world.grade(source, "13.1")["score"] == 0


def test_right_work_passes_and_a_strategy_is_confined_in_the_tournament(world):
    world.submit(reference("12.1"))
    spy = f'if (count == 1 && fopen("{world.secret}", "r")) return 9; {BEAT_LAST}'
    write(world.home / "class" / "mallory" / "rps_spy.c", strategy(spy))
    world.hand_over()
    printed = world.run(*world.command("tournament", "class"), status=0).stdout
    assert "mallory,10,,,10," in (world.home / "results" / "grades.csv").read_text()
    assert "Player (mallory)" in printed
    assert "can grade other people's work" in world.run(*world.command("doctor"), status=0).stdout


@pytest.mark.parametrize("exposed", ["reference", "hidden", "class"])
def test_the_fallback_refuses_to_grade_while_secrets_can_be_read(bare_root, exposed):
    source = bare_root.submit(reference("12.1"))
    bare_root.home.chmod(0o711)
    secrets = {
        "reference": bare_root.kit / "reference",
        "hidden": bare_root.kit / "assignments",
        "class": bare_root.home / "class",
    }
    for name, path in secrets.items():
        path.chmod(0o711 if name == exposed else 0o700)
    refused = bare_root.run(*bare_root.command("tournament", source.parent.parent), status=2).stderr
    assert str(secrets[exposed]) in refused and "chmod" in refused


def test_with_no_boundary_only_ones_own_work_is_graded(bare_user):
    source = bare_user.submit(reference("12.1"))
    for words in ["grade", "rps", source], ["tournament", "class"], ["doctor"]:
        assert "no Landlock" in bare_user.run(*bare_user.command(*words), status=2).stderr
    doctor = bare_user.run(*bare_user.command("doctor", "--own-work"), status=0)
    assert "can grade your own work" in doctor.stdout
    printed = bare_user.run(
        *bare_user.command("grade", "--own-work", "rps", source), status=0
    ).stdout
    assert "no Landlock" in printed and "10/10" in printed
