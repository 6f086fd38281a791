/* Runs a visible case again, in a build that records each step. */
#ifndef SCORE_TRACE_CASE_H
#define SCORE_TRACE_CASE_H

#include "explain/recording.h"
#include "suites/scoresheet.h"

/* A run that has not ended after this many steps is stopped. */
enum { MOST_TRACED_STEPS = 3000000 };

/* How many steps are kept of a run: at its start, before and after where it goes wrong, and at its
 * end. */
typedef struct {
    guint64 start, before, after, end;
} kept_steps;

typedef struct {
    recording *run;
    int focus;      /* the index of the moment at which the run goes wrong, or else of its last */
    bool is_placed; /* `focus` is where the run goes wrong */
    transcript *session;
    GString *errors;         /* standard error */
    const GString *expected; /* for the page; or NULL */
} traced_run;

/* The failure that is most worth tracing, among the visible cases; or NULL. */
const tally *trace_case_choose(const scoresheet *marks);

/* `found` is what is wrong in the case, or NULL. Returns NULL if none of the student's code ran. */
traced_run *trace_case_run(runner *traced, const test_case *trial, const finding *found,
                           fill_kind fill, kept_steps kept);
void traced_run_free(traced_run *seen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(traced_run, traced_run_free)

/* What the case should print, with the student's own chosen text in it. NULL if that is no text. */
GString *trace_case_expected(const scoresheet *marks, const test_case *trial, const finding *found);

/* Adds to a finding what the run shows of it. */
void trace_case_tell(const build *traced, traced_run *seen, finding *found);

/* Adds to each finding of a visible case what its trace shows. */
void trace_case_explain(const scoresheet *marks);

#endif
