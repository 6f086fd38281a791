/* Which assignment a file is for. */
#ifndef BOOK_GRADES_WHICH_ASSIGNMENT_H
#define BOOK_GRADES_WHICH_ASSIGNMENT_H

#include "book/store/term.h"

/* Whether the file fits one of the names that the assignment asks for. */
bool file_fits_a_name(const edition *outline, const submitted_file *file,
                      bool (*fits)(const submitted_file *, const char *));

/* Whether another assignment that asks for the file has a better claim to it. */
bool file_is_for_other_assignment(const term *state, const homework *due, const delivery *handed,
                                  const submitted_file *file);

/* Whether --assign now gives an assignment one of the files that it lost when they first came. */
bool files_change_assignment(const term *state, const delivery *before, const delivery *again);

/* Records which assignment each file of a new delivery is for, so that one which is written later
 * cannot take it. Fatal if nothing tells which of two that is. */
void files_settle_assignment(const term *state, const delivery *handed);

/* Whether it was taken for the assignment's one file, as the only C file in its download. */
bool file_stands_in_assignment(const edition *outline, const submitted_file *file);

#endif
