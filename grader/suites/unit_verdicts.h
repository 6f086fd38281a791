/* Marks one unit test, from the run that counts for it. */
#ifndef SUITES_UNIT_VERDICTS_H
#define SUITES_UNIT_VERDICTS_H

#include "suites/suites.h"

typedef struct {
    const test_case *trial;
    guint first, last; /* its steps: one, or one for each turn of a loop. 0 for a plain main */
    guint group;       /* the step of its group's fixtures, or 0 */
    bool leads_group;  /* so what those do wrong is charged here */
    bool ends_early;   /* on purpose */
    bool ended_run;    /* in the notes of a case_run */
} unit_test;

/* The notes of a linked_suite. */
typedef struct {
    GArray *steps;            /* of sandbox_step, none of them wanted */
    GArray *tests;            /* of unit_test */
    sandbox_outcome *failure; /* of a run that could not even list them; or NULL */
} unit_listing;

/* The test's own, among those of its process. */
GPtrArray *unit_events(const unit_test *test, const sandbox_outcome *outcome);

/* For the last test, once all have passed: what main made should then have been freed. */
void unit_add_leaks_of_main(case_run *did);

/* Whether the framework gave a verdict on all of it; and whether that was a pass. */
bool unit_has_verdict(const case_run *did);
bool unit_passes(const case_run *did);

void unit_judge(verdict *marks);

#endif
