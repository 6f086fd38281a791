/* Files that are in no grade: those that no assignment knows, and those that have gone. */
#ifndef BOOK_GRADES_UNGRADED_FILES_H
#define BOOK_GRADES_UNGRADED_FILES_H

#include "book/store/term_state.h"

/* Lists the student's files that no assignment claims, or that could not be read. */
void ungraded_gather(term *state, student *person);

/* Adds a notice for work that has gone from any of these folders since it was last given. */
void ungraded_note_gone(term *state, char **downloads);

#endif
