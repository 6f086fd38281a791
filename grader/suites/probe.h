/* Tries cases on a program that has been changed, to see whether they pass. No grade is given by
 * it, so each has only a short time. */
#ifndef SUITES_PROBE_H
#define SUITES_PROBE_H

#include "suites/runner.h"

typedef struct {
    run_options options;
    guint most_failures;    /* no more are run after this many; 0 for no limit */
    bool counts_spacing;    /* a slip in white space alone fails a case too */
    GPtrArray *events;      /* if not NULL, each case's are added */
    guint processes, hangs; /* these two are added to. One that sleeps counts as many processes */
} probe;

/* Returns the cases that fail. */
GPtrArray *probe_failures(runner *changed, GPtrArray *cases, probe *how);

#endif
