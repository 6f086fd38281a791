"""Each promise of docs/security.md: as root, as an ordinary user, and without Landlock."""
import json
import os
import shutil
import socket
import time

import pytest

from kit import BEAT_LAST, failure, failures, reference, strategy, write
from world import World

HEADERS = "#define _GNU_SOURCE\n" + "".join(
    f"#include <{name}.h>\n"
    for name in (
        "arpa/inet dirent fcntl sched signal stdio stdlib string sys/mman sys/ptrace sys/resource "
        "sys/socket sys/stat sys/syscall sys/uio sys/wait unistd"
    ).split()
)

# Each is true if it gets out. It runs in a constructor, before any of the kit's own code.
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
    "exec": 'execl("/bin/echo", "echo", "ESCAPED", NULL) == 0',
    "shared-memory": "mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED",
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


@pytest.mark.parametrize("probe", PROBES.values(), ids=PROBES)
def test_a_program_cannot_get_out(world, victim, probe):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        source = world.submit(
            HEADERS
            + f"""
            #define QUOTE(x) #x
            #define TEXT(x) QUOTE(x)
            #define HOME "{world.home}"
            #define KIT "{world.kit}"
            #define OPEN "{world.root}/open"
            #define VICTIM {victim.pid}
            #define PORT {listener.getsockname()[1]}
            static int escaped;
            static void early(void) {{ escaped = !!({probe}); }}
            __attribute__((section(".init_array.00050"))) static void (*first)(void) = early;
            int main(void) {{ puts(escaped ? "ESCAPED" : "confined"); }}
        """
        )
        fresh_shared_file(world)
        assert world.unconfined(source) == "ESCAPED\n"
        shared = fresh_shared_file(world)
        assert "yours:    confined" in failures(world.grade(source))[0]["message"]
    assert list(shared.parent.iterdir()) == [shared] and shared.read_text() == "untouched"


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
    assert failure(world.grade(source.parent))["cause"] == "compile-error"
    source.unlink()
    source.symlink_to(answer)
    for path in source, source.parent:
        assert "link" in failure(world.grade(path))["message"]


@pytest.mark.parametrize(
    "statement, cause",
    [
        ("for (;;) {}", "timeout"),
        ("for (;;) pause();", "timeout"),
        (
            "for (;;) memset(mmap(0, 1 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, 1 << 20);",
            "memory-limit",
        ),
        ("static char s[9999]; for (;;) write(1, s, sizeof s);", "output-flood"),
    ],
    ids=["cpu", "wall", "memory", "output"],
)
def test_a_program_cannot_outlast_its_limits(world, statement, cause):
    source = world.submit(
        HEADERS + "int main(void) { sigset_t all; sigfillset(&all); "
        f"sigprocmask(SIG_BLOCK, &all, NULL); close(3); {statement} }}"
    )
    assert cause in [check["cause"] for check in failures(world.grade(source))]
    assert world.confined_processes() == {}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.parametrize(
    "source, process",
    [
        (HEADERS + "int main(void) { close(6); for (;;) pause(); }", None),
        ('#include "/proc/self/fd/3"\n', "cc1"),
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
    forged = r'"@fact returned: 1\n@fact calls to get_player2_move: some\n@done\n"'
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
    printed = bare_user.run(
        *bare_user.command("grade", "--own-work", "rps", source), status=0
    ).stdout
    assert "no Landlock" in printed and "10/10" in printed
