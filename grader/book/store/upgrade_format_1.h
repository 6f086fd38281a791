/* Opens a results folder of format 1, which kept verdicts and decisions in grades.json, what was
 * built in its cache, and no source. */
#ifndef BOOK_STORE_UPGRADE_FORMAT_1_H
#define BOOK_STORE_UPGRADE_FORMAT_1_H

#include "book/store/book.h"

extern const book_upgrade from_format_1;

/* Puts a file of the old cache in the book. Returns its hash, or NULL if it has gone. */
char *upgrade_keep_product(class_book *book, const char *name);

#endif
