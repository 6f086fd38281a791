/* Which assignment a file is for. */
#ifndef BOOK_GRADES_WHICH_ASSIGNMENT_H
#define BOOK_GRADES_WHICH_ASSIGNMENT_H

#include "book/store/term_state.h"

/* Whether the file fits one of the names that the assignment asks for. */
bool file_fits_a_name(const edition *outline, const submitted_file *file,
                      bool (*fits)(const submitted_file *, const char *));

/* Whether another assignment that asks for the file has a better claim to it. */
bool file_is_for_other_assignment(const term *state, const homework *due, const delivery *handed,
                                  const submitted_file *file);

/* Whether --assign now gives an assignment one of the files that it lost when they first came. */
bool files_change_assignment(const term *state, const delivery *before, const delivery *again);

/* Records which assignment each file of a new delivery is for, so that an assignment written later
 * cannot take the file. Fatal if two assignments ask for a file and nothing tells them apart. */
void files_settle_assignment(const term *state, const delivery *handed);

/* Whether the file stands in for the assignment's one file, as the only C file in its delivery. */
bool file_stands_in_assignment(const edition *outline, const submitted_file *file);

#endif
