/* Compares two stretches of output under rules that are looser than byte for byte. */
#ifndef EXPLAIN_LOOSE_H
#define EXPLAIN_LOOSE_H

#include "explain/compare.h"

typedef struct {
    const char *text; /* the whole transcript */
    span at;
} stretch;

/* Adds a line_mark for each expected line, and for text that none accounts for. */
void loose_compare(GArray *marks, guint part, stretch want, stretch got, const leniency *rules);

#endif
