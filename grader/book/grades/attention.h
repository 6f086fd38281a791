/* What needs a person. An item is worked out from the book, so it stays until it is settled. */
#ifndef BOOK_GRADES_ATTENTION_H
#define BOOK_GRADES_ATTENTION_H

#include "book/store/term_state.h"

/* Fills the term's `attention` and `unassigned`, and each student's `ungraded`. */
void attention_gather(term *state);

#endif
