/* What the cases have shown so far, check by check. */
#ifndef SUITES_LEDGER_H
#define SUITES_LEDGER_H

#include "compile/workspace.h"

/* How one case went for one check. A worse mark replaces a better. */
typedef enum {
    MARK_NONE, /* the case has nothing to do with the check */
    MARK_RIGHT,
    MARK_UNREACHED, /* spoilt by a slip that another check is charged for */
    MARK_WRONG,
} mark;

typedef struct {
    int right, unreached, wrong;
} counts;

typedef struct {
    const rubric_check *check;
    mark current;
    counts clean, tainted; /* the cases without a memory error, and those with one */
    bool first_is_tainted;
    finding *first; /* the first thing that was wrong */
    const test_case *first_case;
    char *evidence;  /* for a pass that should be explained */
    bool for_review; /* near enough to the line for a person to look */
} tally;

typedef struct ledger {
    const workspace *space;
    const assignment *task;
    GPtrArray *tallies;      /* in the manifest's order */
    const test_suite *suite; /* the one that is being run */
    const test_case *trial;  /* and its case, or NULL */
    GPtrArray *failed;       /* the cases */
    GPtrArray *only;         /* if not NULL, the cases to run, of which nothing is explained */
    guint most_failures;     /* with `only`: no more are run after this many */
    workspace *plain;        /* see plain.h; NULL until it is tried */
    bool needed_plain;
    int timeouts;
    bool tainted; /* the present case has had a memory error */
} ledger;

ledger *ledger_new(const assignment *task);
void ledger_free(ledger *marks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ledger, ledger_free)

/* The tally of the first check of a kind, or NULL. */
tally *ledger_of_kind(const ledger *marks, const check_kind *kind);

tally *ledger_tally(const ledger *marks, const rubric_check *check);

/* The tally of the output check that owns a line, or any of several lines. */
tally *ledger_owner(const ledger *marks, const test_suite *suite, const char *lines);

/* The spacing check's tally, or `otherwise` if the assignment has none. */
tally *ledger_spacing(const ledger *marks, tally *otherwise);

void tally_mark(tally *entry, mark given);

/* Whether a finding from the present case would be kept, and so is worth explaining. */
bool ledger_wants_finding(const ledger *marks, const tally *entry, bool hidden);

/* Marks it wrong, and takes `found`, which is kept only if it is the first. It may be NULL. */
void ledger_charge(const ledger *marks, tally *entry, finding *found, bool hidden);

/* Returns a problem that leaves the submission with no points, or NULL. */
finding *ledger_run_suites(ledger *marks);

/* Both return whether to run it. */
bool ledger_wants_case(const ledger *marks, const test_case *trial);
bool ledger_begin_case(ledger *marks, const test_case *trial);

/* Counts the marks given since the last call. */
void ledger_end_case(ledger *marks);

/* Takes `missing`: something that the suite needs. It costs the checks that need it, and is told
 * once. */
void ledger_charge_suite(ledger *marks, const test_suite *suite, finding *missing, bool hidden);

/* Runs a case. The CPU limit drops once a program has shown that it hangs. */
sandbox_outcome *ledger_run(ledger *marks, sandbox_spec spec);

#endif
