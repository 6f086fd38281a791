/* Finds where an assignment's cases are weak: the single edits of its reference that they miss. */
#ifndef AUTHOR_UNCAUGHT_EDITS_H
#define AUTHOR_UNCAUGHT_EDITS_H

#include "course/assignment.h"

/* Advice for the author, as lines of text. The reference must have got full marks. */
char *uncaught_report(assignment *task);

#endif
