#!/bin/sh
# The tests' coverage of the grader, and the cases' coverage of the references.
set -eu
export RPSKIT_VARIANT=coverage
out=build/coverage

sh grader/rpskit --version >/dev/null
find build -name '*.gcda' -delete
rm -rf "$out"
mkdir -p "$out"
make -sr -j"$(nproc)" -f tests/tests.mk unit
# These two run copies of the grader elsewhere, or as users who cannot write its counts.
/usr/bin/python3 -m pytest -q -n 2 --dist loadfile tests --ignore tests/sandbox/test_sandbox.py --ignore tests/cli/test_packaging.py
lcov --quiet --capture --directory build/objects/rpskit-coverage --base-directory . --no-external \
    --output-file "$out/lcov.info"

for id in $(sh grader/rpskit list | cut -d ' ' -f 1); do
    sh grader/rpskit coverage "$id" "reference/$id" >/dev/null
    sed "s|/build/coverage-$id/|/reference/$id/|" "build/coverage-$id/lcov.info" >>"$out/lcov.info"
done
genhtml --quiet --no-function-coverage --output-directory "$out" "$out/lcov.info"
lcov --summary "$out/lcov.info" 2>&1 | grep lines
echo "The report is $out/index.html"
