#!/bin/sh
# Prints a line of JSON for each job: sh grade_all.sh GRADER JOBS. A job is a course, an id and a path.
set -eu
cd "${0%/*}"
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
# The first builds the runtime, which the others would each build again.
sh "$1" doctor --own-work >&2
# shellcheck disable=SC2016 # for the inner shell
grep -n '' "$2" | tr : ' ' | xargs -P "$(nproc)" -L 1 sh -c '
    { printf "VERDICT %s " "$5"; sh "$0" grade --own-work --format json --course "$3" "$4" "$5" 2>&1 | tr -d "\n"; echo; } >"$1/$2"
' "$1" "$out"
cat "$out"/*
