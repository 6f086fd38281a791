/* Which of the student's lines the cases reached, from the counts that they left. */
#ifndef EXPLAIN_COVERAGE_H
#define EXPLAIN_COVERAGE_H

#include "compile/build.h"

typedef struct {
    char *file; /* as the compiler names it */
    int line;
    guint64 count;
} line_count;

/* An array of line_count, for each line that has code. Empty if nothing ran. */
GArray *coverage_count(const build *made);

#endif
