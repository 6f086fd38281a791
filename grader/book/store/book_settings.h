/* Named values that the book remembers from one run to the next, with all that they ever were. */
#ifndef BOOK_STORE_BOOK_SETTINGS_H
#define BOOK_STORE_BOOK_SETTINGS_H

#include "book/store/book.h"

/* The latest value that was remembered under a name, or NULL. */
const char *book_recall(const class_book *book, const char *name);
void book_remember(class_book *book, const char *name, const char *value);

/* Every value that was ever remembered under a name that begins with `start`. The book owns the
 * values. */
GPtrArray *book_recall_all(const class_book *book, const char *start);

/* Whether `value` was ever remembered under `name`. */
bool book_has_held(const class_book *book, const char *name, const char *value);

/* book_recall and book_remember for a number, which is 0 until one is remembered. */
int book_recall_number(const class_book *book, const char *name);
void book_remember_number(class_book *book, const char *name, int value);

/* The same for a JSON object, which is empty until one is remembered. */
json_t *book_recall_table(const class_book *book, const char *name);
void book_remember_table(class_book *book, const char *name, const json_t *table);

#endif
