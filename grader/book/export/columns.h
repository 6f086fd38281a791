/* Which column of the roster is an assignment's. */
#ifndef BOOK_EXPORT_COLUMNS_H
#define BOOK_EXPORT_COLUMNS_H

#include "book/store/term_state.h"
#include "intake/service.h"

/* Whether an assignment belongs in the import file, whichever this run is about. */
bool columns_are_wanted(const term *state, const homework *due);

/* Settles which assignment a Moodle worksheet is for. Fatal if a wanted assignment fits two
 * columns, or two assignments fit a column that the policy does not have them share. */
void columns_choose(term *state);

/* Whether the roster is Moodle's worksheet for this assignment. */
bool columns_have_worksheet(const term *state, const homework *due);

/* The assignment's column in the roster, or -1. `most` is 0 if the export states no maximum. */
import_column columns_find(const term *state, const homework *due);

/* The assignments that the policy gives the same column as this one, itself among them. */
GPtrArray *columns_parts(const term *state, const homework *due);

#endif
