/* Decides which keys are one person, when a download, a roster or a same-as comes.
 *
 * Keys are joined, firmest first, by a `same-as`, by a Moodle worksheet's number, by a Moodle name
 * that only one person has, by an id on any roster that the book has seen, and by a name there. */
#ifndef BOOK_PEOPLE_MATCHING_H
#define BOOK_PEOPLE_MATCHING_H

#include "book/store/term_state.h"

/* Adds an owner_entry for each key that is new, or that differs from the one in `recorded`. Fatal
 * if a roster would give one person's work to another. */
void matching_record(term *state, GPtrArray *recorded);

#endif
