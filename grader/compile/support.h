/* The kit's and the course's own code, built for linking with students' code. What is built is kept
 * in the user's cache folder, which is safe to delete. Call these before any thread starts. */
#ifndef COMPILE_SUPPORT_H
#define COMPILE_SUPPORT_H

#include "course/assignment.h"

/* A strategy is linked in the shape that rps/runtime/image.c copies: two segments, bound at once.
 */
#define LIBRARY_OPTIONS "-shared -nostartfiles -Wl,-z,now,-z,relro,-z,noseparate-code,-Bsymbolic"

/* Builds all that the assignment needs, and loads its cases. If the assignment has a problem, the
 * first returns false and the second is fatal. */
bool support_try_prepare(assignment *task);
void support_prepare(assignment *task);

/* What a student's file is linked with to be run by hand: the manifest's `run_with`. */
char *support_build_companion(const assignment *task);

/* Paths of what has been built. */
const char *support_runtime(void);
const char *support_driver(const test_suite *suite);
const char *support_host(bool sanitized);
const char *support_bots(void);

#endif
