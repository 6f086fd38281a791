/* Works out what to import into the course's gradebook, from its last export. */
#ifndef BOOK_EXPORT_GRADEBOOK_H
#define BOOK_EXPORT_GRADEBOOK_H

#include "book/store/term_state.h"

/* Fills the term's `import`, and adds to its `attention` and `notices`. */
void gradebook_fill(term *state);

#endif
