/* Runs cases within the limits that a grade is given by, for every kind of suite.
 *
 * The limits are those of a plain build, since the checks can make a right program hundreds of
 * times slower or larger. So a case climbs as far as it has to:
 *   1. The checked build runs it, for a short time. Most cases end here.
 *   2. If that meets a limit, the plain build runs it. If that meets one too, the case has failed.
 *   3. Otherwise the checked build runs it again, patiently, so that its memory is still checked.
 *   4. If even that is not enough, the plain run counts.
 *
 * A program that hangs usually does so in many cases. So the time that hangs may take is bounded:
 * docs/security.md has the rule. */
#ifndef SUITES_LIMIT_LADDER_H
#define SUITES_LIMIT_LADDER_H

#include "suites/runner.h"

typedef struct {
    runner *checked;
    fill_kind fill;
    double hung;      /* the time that hangs have had, in cases' limits */
    bool is_hopeless; /* even a patient run was too slow */
    bool has_just_hung;
    const test_case *last_hang;
    double seconds_each;  /* the clock time of the last case */
    GThread *early;       /* the first rung of the next case, already begun; or NULL */
    GThread *early_plain; /* the next case's second rung, already begun; or NULL */
} ladder;

/* The terms that the plain build has now. */
run_terms ladder_terms(const ladder *climb, const case_settings *settings);

/* Takes note of a run that counts. ladder_next does this for its own. */
void ladder_note(ladder *climb, const case_run *did);

/* Takes the first case out of `open`, which are all of one suite. If they share a process, takes
 * them all. Returns the runs that count, in order. */
GPtrArray *ladder_next(ladder *climb, GPtrArray *open);

/* For a ladder whose cases are left unfinished. */
void ladder_clear(ladder *climb);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ladder, ladder_clear)

#endif
