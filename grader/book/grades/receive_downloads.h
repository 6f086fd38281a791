/* Adds downloads and rosters to the book. */
#ifndef BOOK_GRADES_RECEIVE_DOWNLOADS_H
#define BOOK_GRADES_RECEIVE_DOWNLOADS_H

#include "book/store/term_state.h"

/* Keeps every delivery of a download that the book does not hold, and marks all of them `given`. */
void receive_downloads(term *state, char **paths);

/* Makes the file at `path` the present roster. Call people_require_distinct before the next
 * commit. */
void receive_roster(term *state, const char *path);

/* Dates Moodle's work by the worksheet that this run was given, once people are known. */
void receive_times(term *state);

#endif
