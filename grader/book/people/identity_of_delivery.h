/* The key of a delivery: an id that only one person can have had.
 *
 * Mostly that is the id in the download. Moodle gives only a name, and a number that holds for one
 * assignment, so there the key is both: "Ann Lee_7". A Canvas id that turns up under a second name
 * becomes "101_wubo". */
#ifndef BOOK_PEOPLE_IDENTITY_OF_DELIVERY_H
#define BOOK_PEOPLE_IDENTITY_OF_DELIVERY_H

#include "book/store/term_state.h"

/* Fills the term's `delivery_keys`, and mends the ids of a worksheet's rows to match. */
void identity_assign(term *state);

/* The key that identity_assign gave a delivery: its student's id, made distinct from a namesake's.
 */
const char *identity_key_of(const term *state, const delivery *handed);

typedef enum {
    NAME_IS_OWN,
    NAME_WAS_JOINED, /* it is shared, by a sign that books before format 4 did not heed */
    NAME_IS_SHARED
} name_sharing;

/* The name_sharing of the Moodle names that the downloads show to be more than one person's.
 * `joined` says whether a decision has made two keys one. */
GHashTable *identity_shared_names(const term *state,
                                  bool (*joined)(void *, const char *, const char *),
                                  void *context);

#endif
