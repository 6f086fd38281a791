/* One thing that needs a person. */
#ifndef BOOK_GRADES_ATTENTION_ITEM_H
#define BOOK_GRADES_ATTENTION_ITEM_H

#include "book/store/term_state.h"

/* Adds an item, and returns it; or NULL if it has been dismissed. Its id depends on `about`, and
 * not on its message. */
item *attention_add(term *state, const student *person, const homework *due, const char *kind,
                    const char *about, const char *format, ...) G_GNUC_PRINTF(6, 7);

/* Whether a decision gives the student's whole score. With `by_choice_too`, a decision that chooses
 * the work, or changes its time or points, also counts if it was made in `since_run` or later. */
bool attention_is_settled(const grade *standing, int since_run, bool by_choice_too);

/* Whether this is the member under whom a group's items are listed. */
bool attention_speaks_for_group(const grade *standing);

#endif
