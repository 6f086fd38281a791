"""A machine of the tests' own: an installed kit, secrets beside it, and a user to grade as."""
import errno
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from kit import ROOT, make, run, write

NOBODY = 65534
WITHOUT = ROOT / "build" / "tests" / "without"
LANDLOCK = ["landlock_create_ruleset", str(errno.ENOSYS)]


class World:
    def __init__(self, as_root, landlock):
        self.landlock = landlock
        # pytest's own folders are closed to other users.
        self.root = Path(tempfile.mkdtemp(prefix="rpskit-test-"))
        self.root.chmod(0o755)
        self.home = self.root / "home"
        self.kit = self.home / "share" / "rpskit"
        self.user = {}
        if not as_root and os.geteuid() == 0:
            self.user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        make("install", f"PREFIX={self.home}", status=0)
        shutil.copy(WITHOUT, self.root)
        for name in "tmp", "open":
            (self.root / name).mkdir()
            (self.root / name).chmod(0o1777)
        self.secret = write(self.home / "gradebook.h", "int top_secret = 4242;\n")
        self.home.chmod(0o700)
        self.hand_over()
        self.env = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(self.home),
            "TOKEN": "4242",
            "TMPDIR": str(self.root / "tmp"),
        }

    def hand_over(self):
        if self.user:
            run("chown", "-hR", f"{NOBODY}:{NOBODY}", self.home, status=0)

    def submit(self, source, name="rps.c"):
        shutil.rmtree(self.home / "class", ignore_errors=True)
        path = write(self.home / "class" / "mallory" / name, source)
        write(self.home / "class" / "ann" / "vote.c", "int top_secret = 4242;\n")
        self.hand_over()
        return path

    def command(self, *words):
        prefix = [] if self.landlock else [self.root / "without", *LANDLOCK]
        return [str(word) for word in [*prefix, self.home / "bin" / "rpskit", *words]]

    def run(self, *command, **options):
        return run(*command, env=self.env, cwd=self.home, **self.user, **options)

    def start(self, *command):
        return subprocess.Popen(
            command,
            env=self.env,
            cwd=self.home,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            **self.user,
        )

    def grade(self, path, assignment="12.1"):
        done = self.run(*self.command("grade", assignment, path, "--format", "json"))
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def unconfined(self, source):
        """What the program prints when it is built and run with no sandbox."""
        program = self.home / "unconfined"
        self.run("gcc", "-w", source, "-o", program, status=0)
        return self.run(program).stdout

    def confined_processes(self):
        """The command of each live process whose folder is one of this world's grader's."""
        found = {}
        for entry in Path("/proc").glob("[0-9]*"):
            try:
                if os.readlink(entry / "cwd").startswith(self.env["TMPDIR"]):
                    found[int(entry.name)] = (entry / "comm").read_text().strip()
            except OSError:
                continue
        return found
