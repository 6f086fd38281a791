# Builds the C side of the tests. Run it from the top of the kit: make -f tests/tests.mk TARGET.
include grader/grader.mk

VARIANT := rpskit$(if $(RPSKIT_VARIANT),-$(RPSKIT_VARIANT))
OUT := build/tests/$(VARIANT)
LIBRARY_SOURCES := $(filter-out grader/cli/%,$(SOURCES)) grader/cli/kind_table.c
LIBRARY := $(call objects,$(VARIANT),$(LIBRARY_SOURCES))
TEST_COMPILE = $(CC) $(COMPILE) -Iassignments/include -Itests $($(VARIANT)_OPTIONS)
CHECK = $(shell pkg-config --cflags --libs check)

.PHONY: unit tools fuzz compile-flags

unit: $(OUT)/grader-tests $(OUT)/reference-tests tools
	$(OUT)/grader-tests
	$(OUT)/reference-tests

tools: $(OUT)/parse $(OUT)/engine $(OUT)/history-rates build/tests/referee build/tests/without

$(OUT)/grader-tests: $(wildcard tests/unit/*.[ch]) $(filter-out tests/references/%,$(wildcard tests/*/test_*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	$(TEST_COMPILE) $(filter-out %.h,$^) $(LIBRARIES) $(CHECK) -lm -o $@

# The references have mains of their own, and the tests' comes first.
$(OUT)/reference-tests: tests/references/test_references.c reference/13.1/coin_game.c \
		reference/14.1/rps_instructor.c reference/14.2/match.c assignments/include/bots.c
	@mkdir -p $(@D)
	$(TEST_COMPILE) $^ -Wl,--allow-multiple-definition $(CHECK) -lm -o $@

$(OUT)/engine $(OUT)/parse: $(OUT)/%: tests/tools/%.c $(LIBRARY)
	@mkdir -p $(@D)
	$(TEST_COMPILE) $^ $(LIBRARIES) -o $@

$(OUT)/history-rates: tests/tools/history_rates.c $(LIBRARY)
	@mkdir -p $(@D)
	$(TEST_COMPILE) $^ $(LIBRARIES) -o $@

build/tests/referee: tests/tools/referee.c grader/rps/runtime/clock.c grader/rps/runtime/random.c $(HEADERS)
	@mkdir -p $(@D)
	$(CC) $(COMPILE) -Iassignments/include -O2 -rdynamic $(filter %.c,$^) -o $@

build/tests/without: tests/tools/without.c
	@mkdir -p $(@D)
	$(CC) $(COMPILE) -O2 $< -lseccomp -o $@

SECONDS ?= 60
PARSERS := transcript comparison tokens syntax faults diagnostics board imports names

build/tests/fuzz: tests/tools/fuzz.c tests/unit/properties.c $(LIBRARY_SOURCES) $(HEADERS) build/objects/embedded.o
	@mkdir -p $(@D)
	clang $(COMPILE) -Itests -w -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
		$(filter %.c %.o,$^) $(LIBRARIES) -o $@

fuzz: $(addprefix fuzz-,$(PARSERS))
fuzz-%: build/tests/fuzz
	@mkdir -p build/corpus/$*
	PARSER=$* $< -max_total_time=$(SECONDS) -timeout=5 -artifact_prefix=build/corpus/ \
		build/corpus/$* 2>build/corpus/$*.log || { tail -n 40 build/corpus/$*.log; false; }
	@echo "$*: $$(tail -n 1 build/corpus/$*.log)"

compile-flags:
	@echo $(COMPILE) -Iassignments/include -Itests
