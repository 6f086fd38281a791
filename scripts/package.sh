#!/bin/sh
# Copies parts of the kit to where they are wanted. The Makefile runs it, from the top of the kit:
#   sh scripts/package.sh handout [ASSIGN...] | gradescope ASSIGN... | classroom50 ASSIGN... | install | dist VERSION
set -eu
umask 022

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
tab=$(printf '\t')

# copy TARGET PATH...: keeps each path's folders.
copy() {
    target=$1
    shift
    mkdir -p "$target"
    cp -RL --parents "$@" "$target"
}

# pack ARCHIVE FOLDER PATH...: the same files give the same bytes, so git stores them once.
pack() {
    archive=$1
    shift
    tar -cf - --owner=0 --group=0 --sort=name --mtime=2024-01-01 -C "$@" | gzip -n >"$archive"
}

# The students' half of the grader, ready to run and as source.
stage_grader() {
    copy "$kit" LICENSE grader/rpskit grader/grade grader/runtime/driver.h scripts/setup.sh
    copy "$stage/source" grader
    (cd "$stage/source/grader" && rm -r author intake book rps/league report/class cli/instructor templates tournament)
    install -D build/rpskit-student "$kit/bin/rpskit"
    cp scripts/handout/NOTICE "$kit/bin"
    pack "$kit/bin/source.tar.gz" "$stage/source" grader
    echo "$(uname -m) $(cksum <"$kit/bin/source.tar.gz" | cut -d ' ' -f 1)" >"$kit/bin/machine"
}

# stage_student_kit FOLDER --files|--all-files [ASSIGN...]
stage_student_kit() {
    kit=$1
    which=$2
    shift 2
    sh grader/rpskit list "$which" "$@" >"$stage/files"
    sh grader/rpskit verify --references "$@" >"$stage/proof" || {
        cat "$stage/proof" >&2
        echo "Nothing was written, since a right answer would lose points." >&2
        exit 2
    }
    while IFS=$tab read -r course path; do
        case $path in
        */) mkdir -p "$kit/$path" ;;
        *) install -D -m 644 "$course/$path" "$kit/$path" ;;
        esac
    done <"$stage/files"
    stage_grader
}

staged_list() {
    RPSKIT_COURSE='' "$kit/bin/rpskit" list
}

# A sed script, for texts that take the kit's assignments as their examples.
only_handed_out() {
    first=$(staged_list | sed 's/ .*//; q')
    [ -d "$kit/assignments/14.1" ] || printf '%s\n' '/^\(## \|| .\)*make spar/d'
    [ -d "$kit/assignments/12.1" ] || printf '%s\n' '/^## A first try/,/^says 10/d'
    for id in 12.1 12.2 13.1; do
        [ -d "$kit/assignments/$id" ] || printf 's/\\b%s\\b/%s/g\n' "$id" "$first"
    done
}

# What scripts/handout/update.sh reads. Its arguments are the words of a line of `rpskit list`.
stage_contents() {
    folder=$kit/assignments/$1
    # Where the Makefile is the student's to write, the kit's would be graded in its place.
    case $3 in *,Makefile) ;; *) cp scripts/handout/starter.mk "$folder/.starter/Makefile" ;; esac
    pack "$stage/own.tar.gz" "$folder" .
    echo "$(cksum <"$stage/own.tar.gz" | cut -d ' ' -f 1) $(date +%s)" >"$stage/contents"
    # shellcheck disable=SC2016 # Markdown's
    printf '| %s | `%s` | `%s` | [%s](%s/README.md) |\n' "$1" "$2" "$3" "$4" "$1" >>"$stage/contents"
    (cd "$folder" && find . -type f | cut -c 3- | LC_ALL=C sort) >>"$stage/contents"
    mv "$stage/contents" "$folder/.contents"
}

handout() {
    stage_student_kit "$stage/handout" --files "$@"
    for manifest in "$kit"/assignments/*/manifest.ini; do
        folder=${manifest%/*}
        mkdir -p "$kit/starter/${folder##*/}"
        mv "$kit/starter/${folder##*/}" "$folder/.starter"
    done
    other=$(only_handed_out)
    sed '/^| ---/q' assignments/README.md >"$kit/scripts/rules.md"
    # The student's first make writes the table afresh, with the assignments of earlier weeks.
    { echo '<!-- As handed out. -->' && cat "$kit/scripts/rules.md"; } >"$kit/assignments/README.md"
    staged_list | while read -r id name file title; do
        stage_contents "$id" "$name" "$file" "$title"
        sed -n 2p "$kit/assignments/$id/.contents" >>"$kit/assignments/README.md"
    done
    rmdir "$kit/starter"
    sed '1,/^| ---/d' assignments/README.md | sed '1,/^$/{/^|/d}' |
        tee -a "$kit/scripts/rules.md" >>"$kit/assignments/README.md"
    copy "$kit" .gitattributes
    sed "$other" scripts/student.mk >"$kit/Makefile"
    sed "$other" docs/students.md >"$kit/README.md"
    while read -r from to; do
        install -D -m 644 "scripts/handout/$from" "$kit/$to"
    done <<-END
	update.sh scripts/update.sh
	gitignore .gitignore
	grade.yml .github/workflows/grade.yml
	tasks.json .vscode/tasks.json
	END
    mkdir "$kit/.devcontainer"
    sed 's/setup.sh course/setup.sh/' .devcontainer/devcontainer.json >"$kit/.devcontainer/devcontainer.json"
    mkdir -p dist
    tar -czf dist/handout.tar.gz --owner=0 --group=0 --sort=name -C "$stage" handout
    echo "Wrote dist/handout.tar.gz"
}

# The ids of the assignments that are named, with commas between.
ids_of() {
    listing=$(sh grader/rpskit list "$@")
    echo "$listing" | cut -d ' ' -f 1 | paste -sd ,
}

gradescope() {
    ids=$(ids_of "$@")
    stage_student_kit "$stage/zip/kit" --all-files "$@"
    install scripts/gradescope/setup.sh scripts/gradescope/run_autograder "$stage/zip"
    echo "${REVEAL:+--reveal }$ids" >"$stage/zip/arguments"
    (cd "$stage/zip" && zip -qr ../autograder.zip .)
    target=dist/gradescope-$(echo "$ids" | tr , +).zip
    install -D -m 600 "$stage/autograder.zip" "$target"
    echo "Wrote $target"
}

# Classroom 50 has an autograder for each assignment.
classroom50() {
    for wanted; do
        id=$(ids_of "$wanted")
        rm -rf "$stage/kit" "$stage/source"
        stage_student_kit "$stage/kit" --all-files "$id"
        echo "${REVEAL:+--reveal }$id" >"$stage/arguments"
        install -D -m 644 scripts/classroom50/autograder.py "dist/classroom50-$id/autograder.py"
        tar -czf "dist/classroom50-$id/kit.tar.gz" --owner=0 --group=0 --sort=name -C "$stage" kit arguments
        echo "Wrote dist/classroom50-$id"
    done
}

install_kit() {
    prefix=${DESTDIR:-}${PREFIX:?}
    kit=$prefix/share/rpskit
    # Only what is about to be replaced: assignments that were added there stay.
    for old in grader docs examples assignments/[0-9]* starter/* reference/[0-9]* reference/mistakes/*; do
        rm -rf "${kit:?}/$old"
    done
    copy "$kit" LICENSE README.md docs examples assignments starter reference grader/runtime/driver.h
    install -D "build/rpskit${RPSKIT_VARIANT:+-$RPSKIT_VARIANT}" "$kit/bin/rpskit"
    mkdir -p "$prefix/bin"
    ln -sf ../share/rpskit/bin/rpskit "$prefix/bin/rpskit"
    mkdir -p "$prefix/share/man/man1" "$prefix/share/bash-completion/completions"
    "$kit/bin/rpskit" --manual >"$prefix/share/man/man1/rpskit.1"
    "$kit/bin/rpskit" --completion >"$prefix/share/bash-completion/completions/rpskit"
    echo "Installed $prefix/bin/rpskit"
}

dist() {
    copy "$stage/rpskit-$1" .ci .clang-format .clang-tidy .devcontainer .eslintrc.json .flake8 .gitattributes .github \
        .gitignore CHANGELOG.md LICENSE Makefile README.md assignments docs examples grader \
        reference scripts starter tests
    mkdir -p dist
    tar -czf "dist/rpskit-$1.tar.gz" --owner=0 --group=0 --sort=name --exclude=__pycache__ \
        -C "$stage" "rpskit-$1"
    echo "Wrote dist/rpskit-$1.tar.gz"
}

action=$1
shift
case $action in
handout) handout "$@" ;;
gradescope) gradescope "$@" ;;
classroom50) classroom50 "$@" ;;
install) install_kit ;;
dist) dist "$@" ;;
esac
