/* The kit's and the course's own code, built for linking with students' code. What is built is kept
 * in the user's cache folder, which is safe to delete. Call these before any thread starts. */
#ifndef COMPILE_SUPPORT_H
#define COMPILE_SUPPORT_H

#include "course/assignment.h"

/* Builds all that the assignment needs, and loads its cases. If the assignment has a problem, the
 * first returns false and the second is fatal. */
bool support_try_prepare(assignment *task);
void support_prepare(assignment *task);

/* The part of that which needs no cases. */
void support_prepare_code(assignment *task);

/* What a student's file is linked with to be run by hand: the manifest's `run_with`. */
char *support_build_companion(const assignment *task);

/* The object that every program is linked with, and its sources. */
const char *support_runtime(void);
#define BY_HAND_FILES                                                                              \
    "runtime/report.c runtime/console.c runtime/files.c runtime/scan.c runtime/guards.c "          \
    "runtime/unset.c"
#define RUNTIME_FILES BY_HAND_FILES " runtime/clock.c runtime/leaks.c runtime/edits.c"

/* Builds one file from `sources`, which are paths, and from `embedded`, which are names with spaces
 * between. Returns its path. A failure becomes the problem of `task`, or is fatal if that is NULL.
 */
char *support_build(assignment *task, const char *options, const char *const *sources,
                    const char *embedded);
#define PATHS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
