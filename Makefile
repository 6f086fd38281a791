# The instructor's and developer's commands. `make help` lists them.

# Only the tests and the linters need a browser and clang.
SETUP := $(if $(filter test test-asan lint format bench fuzz coverage,$(MAKECMDGOALS)),development,course)
ifneq ($(filter test-systems,$(MAKECMDGOALS)),)
SETUP := systems
endif

include scripts/student.mk

ifdef COURSE
export RPSKIT_COURSE := $(call from_home,$(COURSE))
endif
PREFIX ?= ~/.local
override PREFIX := $(call from_home,$(PREFIX))
export PREFIX DESTDIR REVEAL

VERSION := $(shell sed -n 's/.*RPSKIT_VERSION "\(.*\)"/\1/p' grader/course/result.h)
BUILD := $(MAKE) --no-print-directory -sr -j$(shell nproc) -f
# Debian's pytest belongs to the system's Python.
PYTHON := /usr/bin/python3

.PHONY: grader demo verify handout gradescope classroom50 install dist test test-asan test-systems lint format bench fuzz clean

grader:
	@$(RPSKIT) --version >/dev/null

## make demo                  grade the example class, and play its tournament
demo:
	@$(RPSKIT) tournament examples/class --out build/demo

## make verify                prove the checks of every assignment, or of ASSIGN=
verify:
	@$(RPSKIT) verify $(ASSIGN)

## make handout               build dist/handout.tar.gz, the students' repository
## make gradescope ASSIGN=    build dist/gradescope-<id>.zip
## make classroom50 ASSIGN=   build dist/classroom50-<id>/, an autograder
##                            (these four take COURSE=, a folder of your own assignments)
handout gradescope classroom50: grader
	$(if $(filter-out handout,$@),$(NEED_ASSIGN))
	@$(BUILD) grader/grader.mk build/rpskit-student
	@sh scripts/package.sh $@ $(ASSIGN)

## make install PREFIX=       install rpskit, by default under ~/.local
install: grader
	@sh scripts/package.sh install

## make dist                  build dist/rpskit-<version>.tar.gz
dist:
	@sh scripts/package.sh dist $(VERSION)

## make test                  run every test; make test-asan runs one of each with the grader sanitized
test-asan: export RPSKIT_VARIANT = asan
# The grader forks often, and each fork pays for all the freed memory that is held back.
test-asan: export ASAN_OPTIONS = quarantine_size_mb=16
test test-asan: grader
	@$(BUILD) tests/tests.mk unit
	$(PYTHON) -m pytest -q -rs -n 4 --dist load tests

## make test-systems          as root: compare verdicts with newer Debians, gVisor and arm64
test-systems: grader
	@$(BUILD) tests/tests.mk tools
	$(PYTHON) -m pytest -v tests/systems/compare_systems.py $(if $(ONLY),-k '$(ONLY)')

## make coverage              without ASSIGN=: the tests' coverage of the kit itself
## make lint                  run the linters; make format mends the layout
lint format:
	@sh scripts/lint.sh $@

## make bench                 measure the speed; FULL=1 adds the long runs
bench: grader
	@$(BUILD) tests/tests.mk tools
	@$(PYTHON) tests/bench/bench.py $(if $(FULL),--full) $(ONLY)

## make fuzz                  fuzz each parser for SECONDS=60
fuzz:
	@$(BUILD) tests/tests.mk fuzz

clean:
	rm -rf build dist
