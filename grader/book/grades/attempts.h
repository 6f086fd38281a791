/* What each delivery adds to each assignment. */
#ifndef BOOK_GRADES_ATTEMPTS_H
#define BOOK_GRADES_ATTEMPTS_H

#include "book/store/term_state.h"

/* Works out the people, their decisions and their attempts, and marks the files that are `claimed`.
 * `with_waiting` shows what a run would find if it covered every assignment. */
void attempts_gather(term *state, bool with_waiting);

/* A hash of all that the grader is given for an attempt. */
char *attempt_digest(const attempt *made);

/* Whether a delivery has work for the assignment, be that new or old. */
bool attempts_in(term *state, const grade *standing, const delivery *handed);

#endif
