/* One submission, compiled in one way. */
#ifndef COMPILE_BUILD_H
#define COMPILE_BUILD_H

#include "compile/workspace.h"

/* What a file of the course's is called while it is compiled with the student's headers. */
#define COURSE_FILE_NAME "course-file.c"

typedef struct {
    bool is_zeroed;    /* memory that was never set holds 0, and not a pattern */
    bool is_plain;     /* without the checks on memory, which cost time and memory themselves */
    bool is_edited;    /* with single edits: see edits.h */
    bool counts_lines; /* for gcov */
    bool is_strict;    /* without Linux's additions to the standard headers */
} build_options;

typedef struct build {
    workspace *space;
    build_options options;
    /* Names in the folder. These three have an item for each of the student's C files. */
    GPtrArray *sources;
    GPtrArray *compiled; /* the source, or a copy with checks added */
    GPtrArray *objects;
    GPtrArray *provided; /* the course's objects */
    GString *warnings;
    bool has_own_fill; /* some variable was given UNSET_MARK */
} build;

build *build_new(const submission *work, build_options options);
/* Another of the same submission, once that has compiled. Trouble with either is the same trouble.
 */
build *build_like(const build *other, build_options options);
void build_free(build *made);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(build, build_free)

/* The compiler, set for the student's language. The second adds the checks on memory. */
GPtrArray *build_command(const build *made);
GPtrArray *build_checked_command(const build *made);

/* These return NULL, or else the compiler's failure. The first makes the `objects` and `warnings`.
 * The second takes more `options`, or NULL. */
sandbox_outcome *build_compile(build *made, const char *warning_options);
sandbox_outcome *build_course_file(const build *made, const char *text, const char *object,
                                   const char *options);
sandbox_outcome *build_provided(build *made);

#endif
