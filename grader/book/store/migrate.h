/* Opens a results folder of format 1, which kept verdicts and decisions in grades.json, what was
 * built in its cache, and no source. */
#ifndef BOOK_STORE_MIGRATE_H
#define BOOK_STORE_MIGRATE_H

#include "book/store/book.h"

bool migrate_is_due(const class_book *book);

/* Puts a file of the old cache in the book. Returns its hash, or NULL if it has gone. */
char *migrate_keep_product(class_book *book, const char *name);

/* Fatal if it is damaged. */
json_t *migrate_read(const class_book *book);

/* Takes `grades`. Copies it into a book that `is_new`, and then moves the old files aside. */
void migrate_into(class_book *book, json_t *grades, bool is_new);

#endif
