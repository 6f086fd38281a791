/* The record of every change of score. Grades do not depend on it. */
#ifndef BOOK_GRADES_SCORE_HISTORY_H
#define BOOK_GRADES_SCORE_HISTORY_H

#include "book/store/term_state.h"

/* Fills each grade's `scores`. */
void scores_recall(term *state);

/* Adds an entry and a notice for each score that has changed, and fills each grade's `scores`. */
void scores_record(term *state);

#endif
