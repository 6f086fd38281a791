/* What each delivery adds to each assignment. */
#ifndef BOOK_GRADES_ATTEMPTS_H
#define BOOK_GRADES_ATTEMPTS_H

#include "book/store/term.h"

/* Fills the attempts of the student's grades, and marks the files that are `claimed`. */
void attempts_derive(term *state, student *person, bool with_waiting);

/* A hash of all that the grader is given for an attempt. */
char *attempt_digest(const attempt *made);

/* Whether a delivery has work for the assignment, be that new or old. */
bool attempts_in(term *state, const grade *standing, const delivery *handed);

#endif
