"""Quick stand-ins for what newer systems do. `make test-systems` has the real ones."""
import os
import re

import pytest

from courses import BATCH, CONSOLE, Course, program
from kit import ROOT, failure, rpskit, write_class

IOCTL = "#include <sys/ioctl.h>\n"
TCGETS2, TCSETS2 = "0x802C542A", "0x402C542B"


def test_a_header_may_make_a_macro_of_any_function_that_the_runtime_replaces(tmp_path):
    """As glibc 2.43 does with strstr."""
    text = "".join(path.read_text() for path in ROOT.glob("grader/**/runtime/*.c"))
    names = set(re.findall(r"REPLACEMENT\([^,]+, (\w+),", text))
    headers = {}
    for header in "pthread.h", "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h":
        declared = open(f"/usr/include/{header}").read()
        headers[header] = f"#include_next <{header}>\n" + "".join(
            f"#if defined _GNU_SOURCE && !defined {name}\n"
            f"#define {name}(...) _Generic(0, default: ({name})(__VA_ARGS__))\n#endif\n"
            for name in names
            if re.search(rf"(?m)^extern [^(]*\b{name} \(", declared)
        )
    assert "define strstr" in headers["string.h"] and "define rand" in headers["stdlib.h"]
    newer = write_class(tmp_path / "include", headers)
    env = os.environ | {"C_INCLUDE_PATH": str(newer), "XDG_CACHE_HOME": str(tmp_path)}
    rpskit("grade", "14.1", ROOT / "tests/sparring/beat_last.c", env=env, status=0)


@pytest.mark.parametrize("keys", ["", "processes = 2"])
def test_a_terminal_answers_the_requests_of_newer_libcs(tmp_path, keys):
    course = Course(tmp_path, CONSOLE, {"cases/a.txt": "> {{go}}\nok\n"}, "file = p.c\n" + keys)
    body = (
        f"char modes[64]; if (!ioctl(0, {TCGETS2}, modes) && !ioctl(0, {TCSETS2}, modes))"
        'printf("> "); if (fgets(modes, 9, stdin)) puts("ok");'
    )
    assert course.grade(program(body, IOCTL))["score"] == 10


@pytest.mark.parametrize(
    "call, error",
    [
        (f"ioctl(2, {TCGETS2}, (char[64]){{0}})", "ENOTTY"),
        ("ioctl(0, 0x54ff, 0)", "ENOTTY"),
        ("syscall(SYS_prctl, 0x53564d41, 0, 0, 0, 0)", "EINVAL"),
        ("syscall(452, AT_FDCWD, \"x\", 0, 0)", "ENOSYS"),
        ("syscall(499)", "ENOSYS"),
        ('open("/etc/hostname", O_RDONLY | O_CLOEXEC)', "EACCES"),
    ],
)
def test_a_call_that_libc_may_try_for_itself_fails_quietly(tmp_path, call, error):
    course = Course(tmp_path, BATCH, {"cases/a.out": "right\n"})
    body = f'puts({call} == -1 && errno == {error} ? "fell back" : "other");'
    result = course.grade(program(body, IOCTL))
    assert failure(result)["cause"] == "wrong-output" and "refused" not in result
    assert "fell back" in failure(result)["message"]
