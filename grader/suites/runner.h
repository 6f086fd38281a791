/* Runs cases on one build, just as it is asked to. limit_ladder.h has the limits that a grade is
 * given by.
 */
#ifndef SUITES_RUNNER_H
#define SUITES_RUNNER_H

#include "suites/case_run.h"

typedef struct runner {
    build *made;
    bool has_plain; /* a plain build can be made of the same files */
    GPtrArray *linked;
    struct runner *plain; /* NULL until it is needed */
    GRecMutex lock;
} runner;

/* The build has been compiled, and must outlast the runner and every run. */
runner *runner_new(build *made);
void runner_free(runner *own);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(runner, runner_free)

/* The suite's program in this build. The first call links it. */
linked_suite *runner_link(runner *own, const test_suite *suite);

/* A runner for the plain build: gcc's build of the student's own text. NULL if there is none that
 * links with the suite. */
runner *runner_plain(runner *own, const test_suite *suite);

/* Starts one process, for the first of the cases and for any more of its suite that can share it.
 * Returns what some of them did, one at least. */
GPtrArray *runner_start(runner *own, GPtrArray *cases, const run_terms *terms);

/* Like runner_start, and takes the cases that were run out of `open`. */
GPtrArray *runner_next(runner *own, GPtrArray *open, const run_terms *terms);

/* The first runs a case by itself. The second runs it after the earlier cases that share its
 * process, since it may depend on them. */
case_run *runner_run_alone(runner *own, const test_case *trial, const run_terms *terms);
case_run *runner_run_in_place(runner *own, const test_case *trial, const run_terms *terms);

#endif
