/* The compiler, and the kit's own code that it builds for linking with students' code. */
#ifndef BUILD_TOOLCHAIN_H
#define BUILD_TOOLCHAIN_H

#include "model/assignment.h"
#include "sandbox/sandbox.h"

#define SANITIZE "-fsanitize=address"

/* A strategy is linked in the shape that runtime/image.c copies: two segments, bound at once. */
#define LIBRARY_OPTIONS "-shared -nostartfiles -Wl,-z,now,-z,relro,-z,noseparate-code,-Bsymbolic"

/* Finds gcc and starts the sandbox. Call once, before any thread starts. */
void toolchain_init(void);
const char *toolchain_version(void);

/* Whether variables that are never set get a fixed pattern. It takes gcc 12. */
bool toolchain_fills_variables(void);

/* The compiler, with the options that fix which language students write. Add to it with
 * command_add, which takes a NULL-terminated list. */
GPtrArray *toolchain_command(void);
void command_add(GPtrArray *command, ...) G_GNUC_NULL_TERMINATED;

/* Adds options that are separated by spaces. */
void command_add_words(GPtrArray *command, const char *options);

/* Runs the compiler, or another tool, confined to the folder. */
sandbox_outcome *toolchain_run(GPtrArray *command, const char *folder);

/* Builds all that the assignment needs, and loads its cases. Call before any thread starts.
 * If the assignment has a problem, the first returns false and the second is fatal. */
bool toolchain_try_prepare(assignment *task);
void toolchain_prepare(assignment *task);

/* What a student's file is linked with to be run by hand: the manifest's `run_with`. */
char *toolchain_build_companion(const assignment *task);

/* The path of gcov for this compiler. */
char *toolchain_gcov(void);

/* Paths of what toolchain_prepare built. */
const char *toolchain_runtime(void);
const char *toolchain_driver(const test_suite *suite);
const char *toolchain_host(bool sanitized);
const char *toolchain_bots(void);

#endif
