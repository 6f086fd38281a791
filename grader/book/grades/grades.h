/* Which attempt counts, and the score after decisions and penalties. */
#ifndef BOOK_GRADES_GRADES_H
#define BOOK_GRADES_GRADES_H

#include "book/store/term_state.h"

/* Fills each grade's `counts`, `earned` and `final`. */
void grades_compute(term *state);

/* Notes the newer attempts that only their lateness keeps from counting. Help that comes
 * afterwards, such as a later due date, must not let a weaker one of them lower the grade. */
void grade_remember_too_late(term *state, const grade *standing);

/* The verdict on the work that counts, with its attachments, and only those marks and comments
 * that were made for a whole group. */
result *grade_groups_result(const grade *standing);

/* Whether the student's feedback shows hidden cases. */
bool grade_is_revealed(const grade *standing);

/* As in grades.csv: a number, "EX" or "". */
char *grade_cell(const grade *standing);

/* The newest attempt that earns too little to displace the one that counts, or NULL. */
const attempt *grade_held_attempt(const grade *standing);

/* Whether a manual check is still to be marked: there is work that counts, it has no mark, and no
 * `score` takes it in. */
bool grade_awaits_mark(const grade *standing, const check_result *check);

/* Whether a mark has no effect, since it came after a `score`, which stands for the whole. */
bool grade_sets_aside(const grade *standing, const decision *mark);

/* The newest file that a manual check looks for, or NULL. */
const submitted_file *grade_attachment(const grade *standing, const outline_check *check);

/* The attempt's automatic points, less any late penalty. */
double grade_earned_by(const grade *standing, const attempt *made);

/* The newest attempt, if it came too late to count; or NULL. */
const attempt *grade_past_cutoff(const grade *standing);

/* Whether a comment is on a file that counts. */
bool grade_shows(const grade *standing, const decision *comment);

#endif
