/* Which of a student's attempts counts. */
#ifndef BOOK_GRADES_COUNTING_ATTEMPT_H
#define BOOK_GRADES_COUNTING_ATTEMPT_H

#include "book/store/term_state.h"

/* The attempt that counts, by an `attempt` decision or else by the policy; or NULL. */
const attempt *grade_choose_attempt(const grade *standing);

/* The attempt that an `attempt` decision chose, or NULL. */
const attempt *grade_pinned_attempt(const grade *standing);

/* The newest attempt that earns too little to displace the one that counts, or NULL. */
const attempt *grade_held_attempt(const grade *standing);

/* The attempt's automatic points, less any late penalty. */
double grade_earned_by(const grade *standing, const attempt *made);

/* The newest attempt, if it came too late to count; or NULL. */
const attempt *grade_past_cutoff(const grade *standing);

/* Notes the newer attempts that only their lateness keeps from counting. Help that comes
 * afterwards, such as a later due date, must not let a weaker one of them lower the grade. */
void grade_remember_too_late(term *state, const grade *standing);

/* Sets each attempt's `was_too_late` from what grade_remember_too_late has noted. */
void grade_recall_too_late(const term *state, const grade *standing);

#endif
