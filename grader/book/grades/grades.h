/* A student's result: the attempt that counts, after marks, decisions and penalties. */
#ifndef BOOK_GRADES_GRADES_H
#define BOOK_GRADES_GRADES_H

#include "book/store/term_state.h"

/* Fills each grade's `counts`, `earned` and `final`. */
void grades_compute(term *state);

/* The verdict on the work that counts, with its attachments, and only those marks and comments
 * that were made for a whole group. */
result *grade_groups_result(const grade *standing);

/* Whether the student's feedback shows hidden cases. */
bool grade_is_revealed(const grade *standing);

/* As in grades.csv: a number, "EX" or "". */
char *grade_cell(const grade *standing);

/* Whether a manual check is still to be marked: there is work that counts, it has no mark, and no
 * `score` takes it in. */
bool grade_awaits_mark(const grade *standing, const check_result *check);

/* Whether a mark has no effect, since it came after a `score`, which stands for the whole. */
bool grade_sets_aside(const grade *standing, const decision *mark);

/* The newest file that a manual check looks for, or NULL. */
const submitted_file *grade_attachment(const grade *standing, const outline_check *check);

/* Whether a comment is on a file that counts. */
bool grade_shows(const grade *standing, const decision *comment);

#endif
