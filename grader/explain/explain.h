/* Says what went wrong in a run, and on which of the student's lines. */
#ifndef EXPLAIN_EXPLAIN_H
#define EXPLAIN_EXPLAIN_H

#include "compile/workspace.h"

/* Whether the run came to a natural end, memory errors or not. */
bool explain_ran_to_end(const sandbox_outcome *outcome);

/* The first fault in `report`, which is all or part of the outcome's. If there is none, and
 * `outcome` is not NULL, a fault in how the run ended. NULL for a clean run. Finding the line
 * takes a process, so it is done only if `program` is not NULL. */
finding *explain_run(const workspace *space, const char *program, const char *report,
                     const sandbox_outcome *outcome);

/* Gives `found` the line at which the report's first fault happened. */
void explain_place(const workspace *space, const char *program, const char *report, finding *found);

/* A pattern for a line of code. */
#define SCANF_WITHOUT_ADDRESS "\\bscanf\\s*\\(\\s*\"[^\"]*%l?[dcfiu][^&]*$"

#endif
