#!/bin/sh
# Gradescope runs this once, as root, when it builds the autograder's image.
set -eu
kit=$(dirname "$(readlink -f "$0")")/kit

# The grader comes ready to run, so a compiler of version 12 or later is all that it needs.
version=$(gcc -dumpversion 2>/dev/null || echo 0)
if [ "${version%%.*}" -lt 12 ] || [ ! -f /usr/include/stdio.h ]; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends gcc libc6-dev binutils make
    [ "$(gcc -dumpversion)" -ge 12 ] || apt-get install -y -qq --no-install-recommends gcc-12
fi
(cd "$kit" && sh scripts/setup.sh frameworks)
sh "$kit/grader/rpskit" --version || sh "$kit/scripts/setup.sh"

# This also builds the drivers, so that no submission waits for them. The machine that builds the
# image may lack what the graders' machines have, so its verdict stops nothing.
chmod go-rwx "$kit"
sh "$kit/grader/rpskit" doctor || true
