/* Proves that a program used a value that was never set.
 *
 * It is first graded with such memory filled with one byte, and each read that finds that fill is a
 * lead. A right program can hold the same value. So the same binary is run again with another fill:
 * if the very same read then finds that one, it is proof, and the read's site has the name and the
 * line.
 *
 * The course's own code, and the library's, have no checks on their reads. There the proof is a
 * case that does one thing under the fill, and another when that memory holds 0.
 *
 * A program need not do the same in every run, and a few bits can match by chance. So either proof
 * must then hold many times over, with the two fills in turn. */
#ifndef SCORE_PROVE_UNSET_H
#define SCORE_PROVE_UNSET_H

#include "suites/scoresheet.h"

typedef struct {
    GArray *leads; /* in order */
    GPtrArray
        *doubted;    /* a few failing runs that another build, or another fill, does not repeat */
    bool may_matter; /* some case may have failed because of the fill, or of the added checks */
    bool has_tried_zero;
} unset_evidence;

unset_evidence *unset_evidence_new(void);
void unset_evidence_free(unset_evidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(unset_evidence, unset_evidence_free)

bool unset_has_lead(const case_run *did);

/* For each case that is run with the first fill. `plain` is the plain build's verdict, or NULL. */
void unset_gather(unset_evidence *evidence, runner *checked, const verdict *marks,
                  const verdict *plain);

/* NULL if there is no proof. Otherwise `*trial` is the case that gave it. */
finding *unset_prove(unset_evidence *evidence, runner *checked, const test_case **trial);

/* Takes `unset`, which then stands for whatever else the clean run has lost. */
void unset_charge(scoresheet *sheet, finding *unset, const test_case *trial);

/* For a run by hand, which cannot be repeated. If the visible cases prove one of its leads, returns
 * that. Otherwise `*doubt` may be set to a note. */
finding *unset_in_run(build *made, GPtrArray *events, char **doubt);

#endif
