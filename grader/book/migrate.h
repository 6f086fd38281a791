/* Opens a results folder of format 1, which kept verdicts and decisions in grades.json, built
 * strategies in its cache, and no source. */
#ifndef BOOK_MIGRATE_H
#define BOOK_MIGRATE_H

#include "book/book.h"

bool migrate_is_due(const class_book *book);

/* Fatal if it is damaged. */
json_t *migrate_read(const class_book *book);

/* Takes `grades`. Copies it into a book that `is_new`, and then moves the old files aside. */
void migrate_into(class_book *book, json_t *grades, bool is_new);

#endif
