/* Lists the decisions that were made about other work than now counts, and the newer work that
 * does not count. */
#ifndef BOOK_GRADES_STALE_MARKS_H
#define BOOK_GRADES_STALE_MARKS_H

#include "book/store/term_state.h"

/* For a student who has at least one attempt. */
void stale_marks_list(term *state, const grade *standing);

/* Lists a mark whose check the manifest no longer has. */
void stale_marks_list_lost(term *state, const grade *standing);

#endif
