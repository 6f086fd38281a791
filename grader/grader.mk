# Builds the grader. Run it from the top of the kit: make -f grader/grader.mk TARGET.
#   build/rpskit            the grader
#   build/rpskit-student    without the instructor's commands, and linked statically
#   build/rpskit-asan       under AddressSanitizer and UBSan
#   build/rpskit-coverage   counting the lines that run

CC := gcc
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wno-missing-field-initializers

STUDENT_SOURCES := $(foreach folder,base syntax course sandbox toolchain submission inserted compile edits explain suites score report rps cli,$(wildcard grader/$(folder)/*.c))
SOURCES := $(STUDENT_SOURCES) $(wildcard $(foreach folder,author author/import intake intake/services book/store book/people book/grades book/export report/class rps/league cli/instructor,grader/$(folder)/*.c))
EMBEDDED := $(wildcard grader/runtime/*.[chi] grader/runtime/frameworks/* grader/runtime/commands/* grader/rps/runtime/* grader/report/pages/* \
	grader/report/class/pages/* grader/rps/pages/* grader/rps/league/pages/* \
	grader/templates/*/*.* grader/templates/*/cases/*) \
	grader/sandbox/protocol.h grader/explain/advice.ini $(wildcard grader/compile/make/* grader/score/known/*)
HEADERS := $(wildcard grader/*/*.h grader/*/*/*.h)

STUDENT_PACKAGES := glib-2.0 libpcre2-8 jansson libseccomp
COMPILE = -std=gnu17 -D_GNU_SOURCE -Igrader $(WARNINGS) \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72 \
	$(patsubst -I%,-isystem%,$(shell pkg-config --cflags $(STUDENT_PACKAGES)))
LIBRARIES = $(shell pkg-config --libs $(STUDENT_PACKAGES)) -lm

# The students' handout comes without the instructor's half.
ifeq ($(wildcard grader/book),)
COMPILE += -DSTUDENT_ONLY
else
LIBRARIES += -larchive -lcsv -lsqlite3 -lyaml -lmicrohttpd
endif

rpskit_OPTIONS = $(CFLAGS)
rpskit-asan_OPTIONS = -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
rpskit-coverage_OPTIONS = -O0 -g --coverage -fprofile-update=atomic

objects = $(patsubst grader/%.c,build/objects/$(1)/%.o,$(2)) build/objects/embedded.o

build/objects/embedded.o: $(EMBEDDED) grader/embed.sh
	@mkdir -p $(@D)
	sh grader/embed.sh $(EMBEDDED) >$(@:.o=.s)
	$(CC) -c $(@:.o=.s) -o $@

define variant
build/objects/$(1)/%.o: grader/%.c grader/grader.mk
	@mkdir -p $$(@D)
	$$(CC) $$(COMPILE) $$($(1)_OPTIONS) -MMD -MP -c $$< -o $$@

build/$(1): $$(call objects,$(1),$$(SOURCES))
	$$(CC) $$($(1)_OPTIONS) $$(LDFLAGS) $$^ $$(LIBRARIES) -o $$@.new && mv $$@.new $$@
endef
$(foreach name,rpskit rpskit-asan rpskit-coverage,$(eval $(call variant,$(name))))

# The linker warns about GLib's lookups of users by name, which the grader does not rely on.
build/rpskit-student: grader/cli/main.c $(call objects,rpskit,$(filter-out %/main.c,$(STUDENT_SOURCES)))
	$(CC) $(COMPILE) $(CFLAGS) -DSTUDENT_ONLY -static -s $^ -o $@ \
		$(shell pkg-config --static --libs $(STUDENT_PACKAGES)) -lm 2>$@.log || { cat $@.log; false; }

# gcc lists the headers that each object was built from.
-include $(wildcard build/objects/*/*/*.d build/objects/*/*/*/*.d)

.DELETE_ON_ERROR:
