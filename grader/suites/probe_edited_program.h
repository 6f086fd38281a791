/* Tries cases on a program that has been changed, to see whether they pass. No grade depends on the
 * outcome, so each case has only a short time. */
#ifndef SUITES_PROBE_EDITED_PROGRAM_H
#define SUITES_PROBE_EDITED_PROGRAM_H

#include "suites/runner.h"

typedef struct {
    run_options options;
    guint most_failures;    /* no more are run after this many; 0 for no limit */
    bool counts_spacing;    /* a slip in white space alone fails a case too */
    GPtrArray *events;      /* if not NULL, gets each case's events */
    guint processes, hangs; /* running totals; a sleep counts as extra processes */
} probe;

/* Returns the cases that fail. */
GPtrArray *probe_failures(runner *changed, GPtrArray *cases, probe *how);

#endif
