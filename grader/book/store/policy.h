/* Due dates, penalties and which attempt counts: an INI file with a section for each assignment. */
#ifndef BOOK_STORE_POLICY_H
#define BOOK_STORE_POLICY_H

#include "book/store/term.h"

/* Puts a new policy in the book, and in force. Fatal, naming the key, for any mistake. */
void policy_give(term *state, const char *path);

/* Puts the book's policy in force. */
void policy_recall(term *state);

/* Has the book stay in this machine's zone, unless it has one, or the policy names one. */
void policy_keep_zone(term *state);

#endif
