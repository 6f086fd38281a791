#!/bin/sh
# Prints the C for base/embedded.h: sh grader/embed.sh grader/FILE...
set -eu

echo '#include "base/embedded.h"'
echo 'const embedded_file embedded_files[] = {'
for file in "$@"; do
    echo "{\"${file#grader/}\", \"\""
    od -An -v -to1 "$file" | sed 's/ /\\/g; s/.*/"&"/'
    echo '},'
done
echo '{0}};'
