#!/bin/sh
# gcc finds this in place of its linker: see compile/makefile.h.
printf '%s\n' "$@" >>"$RPSKIT_TOP/.rpskit/links"
unset COMPILER_PATH
for word; do
    shift
    case $word in -lasan | -lubsan | -ltsan | -llsan | */lib*san_preinit.o) ;; *) set -- "$@" "$word" ;; esac
done
"$("$RPSKIT_GCC" -print-prog-name=collect2)" "$@" || exit

# The sandbox lets nothing set a run bit, but a copy of this script is made with one.
output=a.out
while [ $# -gt 1 ]; do
    [ "$1" != -o ] || output=$2
    shift
done
[ ! -f "$output" ] || { cp "$0" "$output.$$" && cat "$output" >"$output.$$" && mv "$output.$$" "$output"; }
