/* Adds the instructor's decisions to the book, from CSV files with the columns student, assignment,
 * decision, value and reason. */
#ifndef BOOK_GRADES_DECISION_FILES_H
#define BOOK_GRADES_DECISION_FILES_H

#include "book/store/term_state.h"

/* Fatal, naming the row, for any mistake. Leaves the term as attempts_gather does
 * `with_waiting`. */
void decision_files_give(term *state, char **paths);

#endif
