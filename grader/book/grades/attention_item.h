/* One thing that needs a person. */
#ifndef BOOK_GRADES_ATTENTION_ITEM_H
#define BOOK_GRADES_ATTENTION_ITEM_H

#include "book/store/term.h"

/* Adds an item, and returns it; or NULL if it has been dismissed. Its id depends on `about`, and
 * not on its message. */
item *attention_add(term *state, const student *person, const homework *due, const char *kind,
                    const char *about, const char *format, ...) G_GNUC_PRINTF(6, 7);

#endif
