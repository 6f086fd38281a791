#!/bin/sh
# A Makefile that calls clang gets the course's gcc, without the options that only clang has. Those
# for warnings all go, since gcc warns of other things, and -Werror would make errors of them.
for word; do
    shift
    case $word in
    -W[alp],*) ;;
    -W* | -pedantic* | -Q* | -fsanitize* | -fno-sanitize* | -fuse-ld=*) continue ;;
    -[fgOm]*) "$RPSKIT_GCC" -### "$word" -E -xc /dev/null 2>/dev/null || continue ;;
    esac
    set -- "$@" "$word"
done
exec "$RPSKIT_GCC" "$@"
