# The students' commands. This file is the Makefile of their handout, and part of the kit's.

# Through sh, since an unzip may have dropped the run bits. The settings reach the shell as
# variables, so a path may hold spaces or quotes.
RPSKIT := sh grader/rpskit

# Not every shell expands the ~ in SRC=~/path.
from_home = $(if $(filter ~/%,$(firstword $(1))),$(HOME)$(subst ^~,,^$(1)),$(1))
override SRC := $(call from_home,$(value SRC))
override ARGS := $(value ARGS)
export ASSIGN SRC CASE ARGS

# A task in the editor gives the path of the file that is open, in place of ASSIGN=.
override EDITING := $(value EDITING)
ifneq ($(filter starter/% assignments/%,$(firstword $(EDITING))),)
ASSIGN := $(word 2,$(subst /, ,$(EDITING)))
endif

# In a handout, any command lays out the starters that are missing.
$(if $(wildcard scripts/update.sh),$(shell sh scripts/update.sh))

OWN_WORK = $${SRC:+"$$SRC"}
COMMA := ,
HOW_TO_SAY = $(if $(EDITING),Open your file in starter/ first.,Say which assignment$(COMMA) as in: make $@ ASSIGN=12.1)
NEED_ASSIGN = @test -n "$$ASSIGN" || { echo "$(HOW_TO_SAY)"; $(RPSKIT) list; exit 2; } >&2

.PHONY: help setup grade run trace check coverage spar doctor
.NOTPARALLEL:

help:
	@sed -n 's/^## //p' $(MAKEFILE_LIST)

## make grade ASSIGN=12.1     grade starter/12.1, or the file or folder in SRC=
##                            (VERBOSE=1 adds the compiler's and sanitizer's own words)
grade:
	$(NEED_ASSIGN)
	@$(RPSKIT) grade --own-work $(if $(VERBOSE),--verbose) $(if $(EDITING),--format editor) -- "$$ASSIGN" $(OWN_WORK)

## make run ASSIGN=12.1       run your program at the keyboard
##                            (ARGS= gives it arguments; CASE= runs it as that case does)
run:
	$(NEED_ASSIGN)
	@$(RPSKIT) run $${CASE:+--case "$$CASE"} $${ARGS:+--args "$$ARGS"} -- "$$ASSIGN" $(OWN_WORK)

## make trace ASSIGN=12.1     step through a case that fails, in a browser (CASE= chooses one)
trace:
	$(NEED_ASSIGN)
	@$(RPSKIT) trace $${CASE:+--case "$$CASE"} -- "$$ASSIGN" $(OWN_WORK)

## make check ASSIGN=13.1     run your unit tests, or else list the cases that pass and fail
check:
	$(NEED_ASSIGN)
	@$(RPSKIT) check -- "$$ASSIGN" $(OWN_WORK)

## make coverage ASSIGN=12.1  see which of your lines the cases reach
coverage:
ifeq ($(ASSIGN)$(wildcard tests),tests)
	@sh scripts/coverage.sh
else
	$(NEED_ASSIGN)
	@$(RPSKIT) coverage -- "$$ASSIGN" $(OWN_WORK)
endif

## make spar                  play your strategy against the practice bots, and write a replay
spar:
	@$(RPSKIT) spar -- $(OWN_WORK)

## make doctor                see what this machine supports
doctor:
	@$(RPSKIT) doctor --own-work

## make setup                 install what is missing (Debian and Ubuntu)
setup:
	@sh scripts/setup.sh $(SETUP)
