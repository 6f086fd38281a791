/* Reads the compiler's and the linker's errors. Any bytes are accepted. */
#ifndef EXPLAIN_DIAGNOSTICS_H
#define EXPLAIN_DIAGNOSTICS_H

#include "compile/workspace.h"
#include "course/result.h"
#include "explain/advice.h"

/* The first error, with its file as the compiler names it. NULL if the messages name no error. */
finding *diagnostics_first_error(const char *messages);

/* Adds plain words, if the error and its line of `source` are of a known kind. `source` may be
 * NULL. Returns the entry of advice that was used, or NULL. */
const advice *diagnostics_advise(finding *found, const char *messages, const char *source);

/* The finding for a name that the course's code needs, and the student has not defined. */
finding *diagnostics_undefined(const char *name);

/* Whether a tool's messages speak of a full disk or the like, or of its own crash. */
bool diagnostics_blame_machine(const char *messages);

/* If the compiler stopped for want of a file of the student's own, makes that the cause. */
void diagnostics_missing_header(const workspace *space, finding *found, const char *messages);

/* The pattern for trouble that no student's code can cause. A crash of gcc is not among it. */
extern const char diagnostics_of_machine[];

#endif
