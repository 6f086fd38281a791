#!/bin/sh
# gcc finds this in place of its compiler proper: see compile/makefile.h.
# A sanitized program cannot start among a Makefile's commands. The one that is graded is built later.
printf '%s\n' "$PWD" ${RPSKIT_STANDARD:+"$RPSKIT_STANDARD"} "$@" >"$RPSKIT_TOP/.rpskit/unit-$$"
# shellcheck disable=SC2086 # lists of options, which the Makefile's own come after
exec "$(COMPILER_PATH="" "$RPSKIT_GCC" -print-prog-name=cc1)" $RPSKIT_LENIENCE $RPSKIT_STANDARD "$@" \
    -fno-sanitize=all -DRPSKIT_UNIT=$$ -include "${0%/*}/mark.h"
