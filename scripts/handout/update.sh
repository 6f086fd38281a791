#!/bin/sh
# Brings a student's folder into line with the handouts that were unpacked or pulled into it.
#
# A handout holds no file that a student edits, so starters are copied from assignments/ID/.starter.
# Each assignments/ID/.contents has a checksum and a time, its row of the table, and its files.
# This runs before every command, so it starts no process unless something has changed.
set -u
cd "${0%/*}/.." || exit 0

first_line() {
    line=
    [ ! -f "$1" ] || read -r line <"$1"
}

# A case that the instructor has removed must stop counting. A C file beside the manifest cannot
# count, and may be the student's.
set_aside_old_files() {
    (cd "$folder" && find . -type f ! -name '.*' \( -path './*/*' -o ! -name '*.c' \)) | cut -c 3- |
        grep -vxFf "$folder/.contents" | while IFS= read -r path; do
        aside=build/set-aside/$id/$path
        mkdir -p "${aside%/*}" && mv --backup=numbered "$folder/$path" "$aside" &&
            echo "$folder/$path is no longer in the handout. It is now $aside."
    done
    find "$folder" -type d -empty -delete
}

# A file that was moved is not missing. Nor is one that was renamed, where names are free.
is_missing() {
    [ ! -e "starter/$id/$1" ] && [ ! -L "starter/$id/$1" ] || return 1
    name=${1##*/}
    case $row in *\**) case $name in *.[ch]) name="*.${name##*.}" ;; esac ;; esac
    [ ! -d "starter/$id" ] || [ -z "$(find "starter/$id/" -iname "$name" -print -quit)" ]
}

lay_out_starter() {
    set --
    {
        read -r _
        read -r row
        while IFS= read -r path; do
            case $path in .starter/*) ! is_missing "${path#*/}" || set -- "$@" "${path#*/}" ;; esac
        done
    } <"$folder/.contents"
    for path; do
        target=starter/$id/$path
        mkdir -p "${target%/*}" && cp "$folder/.starter/$path" "$target" &&
            ! grep -qsx '# So that make.*' "$target" && echo "Laid out $target, for you to edit."
    done
}

tell_of_change() {
    if [ "${line% *}" = "${version% *}" ]; then
        return
    elif [ "${line#* }" -gt "${version#* }" ]; then
        echo "$id has gone back to an older handout. To undo that, unpack the newest one again."
    else
        echo "$id has changed. Its cases or its README.md are new, so grade it again."
    fi
}

write_table() {
    sed '/^| ---/q' scripts/rules.md
    for manifest in assignments/*/manifest.ini; do
        folder=${manifest%/*}
        sed -n 2p "$folder/.contents" 2>/dev/null ||
            echo "| ${folder##*/} | | | [handout](${folder##*/}/README.md) |"
    done | sort -V
    sed '1,/^| ---/d' scripts/rules.md
}

first_line assignments/README.md
case $line in '# '*) has_changed= ;; *) has_changed=yes ;; esac
for contents in assignments/*/.contents; do
    [ -f "$contents" ] || continue
    folder=${contents%/*}
    id=${folder##*/}
    first_line "$contents"
    version=$line
    first_line "$folder/.applied"
    if [ "$line" != "$version" ]; then
        has_changed=yes
        [ -z "$line" ] || tell_of_change
        set_aside_old_files
        echo "$version" >"$folder/.applied"
    fi
    lay_out_starter
done >&2
[ -z "$has_changed" ] || write_table >assignments/README.md
