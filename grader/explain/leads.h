/* The lines that led to a wrong step, in a beginner's words. */
#ifndef EXPLAIN_LEADS_H
#define EXPLAIN_LEADS_H

#include "course/result.h"
#include "explain/recording.h"

/* Fills in the finding's `leads`. */
void leads_find(const recording *run, guint64 step, finding *found);

#endif
