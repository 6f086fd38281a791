/* Due dates, penalties and which attempt counts: an INI file with a section for each assignment. */
#ifndef BOOK_STORE_POLICY_H
#define BOOK_STORE_POLICY_H

#include "book/store/term_state.h"

/* Puts a new policy in the book, and in force. Fatal, naming the key, for any mistake. */
void policy_give(term *state, const char *path);

/* Puts the book's policy in force. */
void policy_recall(term *state);

/* Stores this machine's time zone in the book, unless the book or the policy already has a zone. */
void policy_keep_zone(term *state);

#endif
