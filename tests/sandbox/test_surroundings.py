"""A program finds what any terminal has."""

import pytest

from courses import BATCH, LEAKS, Course, program
from kit import failure, failures, rpskit, write

HEADERS = "#include <grp.h>\n#include <pwd.h>\n#include <sys/mman.h>\n"
FOUND = {
    "user": (
        "struct passwd *me = getpwuid(getuid());"
        'printf("%s %s %s %d", me->pw_name, me->pw_dir, getlogin(), !getpwnam("daemon"));',
        "student /tmp student 1",
    ),
    "user-for-threads": (
        "struct passwd me, *found; char room[999];"
        'getpwnam_r("student", &me, room, sizeof room, &found);'
        'printf("%d", found->pw_uid == getuid());',
        "1",
    ),
    "owner-of-a-file": (
        'fclose(fopen("f", "w")); struct stat s; stat("f", &s);'
        'printf("%s %s", getpwuid(s.st_uid)->pw_name, getgrgid(s.st_gid)->gr_name);',
        "student student",
    ),
    "settings": (
        'for (char **name = (char *[]){"USER", "LOGNAME", "SHELL", "TERM", 0}; *name; name++)'
        'printf("%s;", getenv(*name));',
        "student;student;/bin/sh;xterm;",
    ),
    "pwd": ('char b[999]; printf("%d", strcmp(getcwd(b, 999), getenv("PWD")));', "0"),
    "in-tmp": (
        'char b[7]; chdir(getenv("HOME")); mkdir("d", 0700); chdir("d"); printf(getcwd(b, 7));'
        'printf(" %d", !getcwd(b, 6) && errno == ERANGE);',
        "/tmp/d 1",
    ),
    "shared-memory": (
        'int *n = mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0); printf("%d", ++*n);',
        "1",
    ),
    "no-such-file": (
        'printf("%d", !fopen("/nowhere/a", "r") && errno == ENOENT);'
        'printf("%d", !fopen("/nowhere/a", "w") && errno == ENOENT);'
        'printf("%d", mkdir("/nowhere/a", 0700) && errno == ENOENT);'
        'printf("%d", remove("/nowhere") && errno == ENOENT);',
        "1111",
    ),
}


def assert_prints(folder, body, printed, keys):
    course = Course(folder, BATCH, {"cases/a.out": printed + "\n"}, "file = p.c\n" + keys, LEAKS)
    result = course.grade(program(body, HEADERS))
    assert failures(result) == [] and "refused" not in result


@pytest.mark.parametrize("keys", ["", "processes = 4"], ids=["alone", "processes"])
@pytest.mark.parametrize("body, printed", FOUND.values(), ids=FOUND)
def test_a_program_finds(tmp_path, body, printed, keys):
    assert_prints(tmp_path, body, printed, keys)


@pytest.mark.parametrize(
    "body, printed",
    [
        ('system("whoami; id -gn; echo $USER; tput cols");', "student\nstudent\nstudent\n80"),
        ('chdir("/tmp"); execlp("pwd", "pwd", NULL);', "/tmp"),
        ('execle("/usr/bin/env", "env", NULL, (char *[]){"A=1", NULL});', "A=1"),
    ],
)
def test_a_command_finds(tmp_path, body, printed):
    assert_prints(tmp_path, body, printed, "processes = 4")


def test_a_file_that_is_there_is_still_refused_by_name(tmp_path):
    course = Course(tmp_path, BATCH, {"cases/a.out": "read\n"})
    result = course.grade(program('if (fopen("/etc/passwd", "r")) puts("read");'))
    assert failure(result)["cause"] == "not-allowed"


def test_a_case_may_name_a_path_that_does_not_exist(tmp_path):
    course = Course(tmp_path, BATCH, {"cases/a.in": ""})
    write(tmp_path / "reference/a/p.c", program('if (!fopen("/nowhere/a", "r")) puts("none");'))
    rpskit(*course.words("record"), status=0)
    assert (course.folder / "cases/a.out").read_text() == "none\n"
