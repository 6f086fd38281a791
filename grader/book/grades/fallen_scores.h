/* Lists the scores that have fallen, for a person to look at. */
#ifndef BOOK_GRADES_FALLEN_SCORES_H
#define BOOK_GRADES_FALLEN_SCORES_H

#include "book/store/term_state.h"

/* Lists as one item the scores that one cause has changed. Returns the set of their entries. */
GHashTable *fallen_scores_list_together(term *state);

/* Lists one student's fallen scores, except for the entries in `told`. */
void fallen_scores_list(term *state, const grade *standing, GHashTable *told);

#endif
