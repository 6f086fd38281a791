/* Turns what the compiler and linker say into what a beginner needs. Any bytes are accepted. */
#ifndef EXPLAIN_DIAGNOSTICS_H
#define EXPLAIN_DIAGNOSTICS_H

#include "course/result.h"

/* The first error, with a hint for the usual causes, or NULL if the messages hold none. Its `file`
 * is the name that the compiler used. */
finding *diagnostics_first_error(const char *messages, const char *source);

/* Adds a note for each of the first few warnings. */
void diagnostics_add_warnings(const char *messages, GPtrArray *notes);

/* The options that ask for warnings that point at real bugs. */
extern const char diagnostics_options[];

#endif
