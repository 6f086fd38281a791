"""Other Debian systems, each made once from this machine's own mirror and kept in a folder."""

import os
import shutil
import subprocess
from pathlib import Path

HOME = Path(os.environ.get("SYSTEMS_HOME", "/var/tmp/rpskit-systems"))
ARM_PACKAGES = (
    "dash bash coreutils findutils sed grep mawk util-linux mount tar gzip diffutils dpkg libc-bin "
    "base-files gcc libc6-dev binutils make pkg-config check libcmocka-dev linux-image-cloud-arm64 "
    "libglib2.0-dev libpcre2-dev libjansson-dev libseccomp-dev"
)


def mirror():
    question = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    found = subprocess.check_output(question, text=True).split()
    assert found, "this takes a Debian machine, after apt-get update"
    return found[0]


def bootstrap(name, suite, *options):
    root = HOME / name
    if not root.exists():
        partial = HOME / f"{name}.partial"
        shutil.rmtree(partial, ignore_errors=True)
        HOME.mkdir(parents=True, exist_ok=True)
        settings = [f"--aptopt={path}" for path in Path("/etc/apt/apt.conf.d").iterdir()]
        kept = [word for word in settings if "Acquire::" in Path(word[9:]).read_text()]
        command = ["mmdebstrap", "--quiet", *kept, *options, suite, partial, mirror()]
        subprocess.run(command, check=True)
        partial.rename(root)
    return root


def debian(suite):
    """A system with nothing on it but make."""
    root = bootstrap(suite, suite, "--variant=minbase", "--include=make,ca-certificates")
    for name in "hosts", "resolv.conf":
        shutil.copy(f"/etc/{name}", root / "etc")
    return root


def arm64():
    """Its packages are only unpacked, since this machine cannot run their scripts."""
    options = "--variant=extract", "--arch=arm64", "--skip=check/qemu"
    return bootstrap("arm64", "bookworm", *options, "--include=" + ",".join(ARM_PACKAGES.split()))


def within(root, user=0):
    """The start of a command that runs in the system, and leaves nothing mounted."""
    script = (
        'mount --bind "$0" "$0" && mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && '
        f'exec chroot --userspec={user}:{user} "$0" env -i PATH=/usr/sbin:/usr/bin "$@"'
    )
    return ["unshare", "-m", "sh", "-c", script, str(root)]
