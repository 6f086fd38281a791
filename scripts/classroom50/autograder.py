"""Classroom 50 runs this in a student's checkout. The kit beside it has the hidden cases."""
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(Path(__file__).with_name("kit.tar.gz")) as archive:
            archive.extractall(folder)
        setup = ["sh", "scripts/setup.sh", "frameworks"]
        subprocess.run(setup, cwd=Path(folder, "kit"), check=False)
        arguments = Path(folder, "arguments").read_text().split()
        own_folder = Path("starter", arguments[-1])
        work = own_folder if own_folder.is_dir() else Path(".")
        grader = ["sh", f"{folder}/kit/grader/grade", "--format", "classroom50"]
        done = subprocess.run([*grader, *arguments, str(work)], stdout=subprocess.PIPE, check=False)
    # Any other status is the grader's own trouble, which must not become a score.
    if done.returncode not in (0, 1):
        return done.returncode
    Path("result.json").write_bytes(done.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(main())
