/* What one row of an overrides file may say. */
#ifndef BOOK_GRADES_DECISION_ROWS_H
#define BOOK_GRADES_DECISION_ROWS_H

#include "book/store/term_state.h"

typedef struct {
    const char *student, *assignment, *word, *value, *reason;
    const char *unmet; /* for a mark: the numbers of the items that were not ticked */
    const char *where; /* what a message starts with */
} decision_row;

/* DECIDE_MARK for any word that is not a decision's. */
decision_kind decision_row_kind(const decision_row *row);

/* The decision that the row makes, with its value in one spelling. Fatal if it is not sound. */
decision *decision_row_read(term *state, const decision_row *row);

/* The attempt that the last run's outputs show, or else the newest; or NULL. */
const attempt *attempt_on_show(const term *state, const grade *standing);

/* Checks a decision that is about to be added. Fatal if the student's work lacks the file, line or
 * attempt that the decision names. */
void decision_row_require_target(const term *state, decision *made, const char *where);

#endif
