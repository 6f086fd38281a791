/* Which ids are one person.
 *
 * A key is an id from a download (see identity_of_delivery.h), a roster or a decision. Whose it is
 * gets settled when it comes (see matching.h), and recorded. Every other run reads that record. A
 * person goes by the first of their keys that the book met. Decisions and scores are stored under a
 * key, so they follow the work when people are joined or parted. */
#ifndef BOOK_PEOPLE_PEOPLE_BY_KEY_H
#define BOOK_PEOPLE_PEOPLE_BY_KEY_H

#include "book/store/term_state.h"

/* Fills the term's `students`, with their deliveries, and its indexes. */
void people_resolve(term *state);

/* Whether the book has this key as that of someone on a roster. */
bool people_have_matched(const term *state, const char *key);

/* The key that an instructor means by an id or a name. Fatal unless exactly one student matches,
 * with a message that starts with `where`. */
const char *people_find(const term *state, const char *who, const char *where);

/* Fatal if an enrolment after the first `checked` gives someone's id to another person. */
void people_require_distinct(const term *state, guint checked);

/* An id that does not say whose it is, for marking without names. people_find knows it. */
char *people_alias(const term *state, const char *key);

#endif
