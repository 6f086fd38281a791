/* Notes on habits that cost nothing in themselves. */
#ifndef EXPLAIN_HABITS_H
#define EXPLAIN_HABITS_H

#include <glib.h>
#include <stdbool.h>

/* With `failing`, also notes those that often explain a wrong answer. */
void habits_add_notes(const char *source, bool failing, bool drops_errors, GPtrArray *notes);

#endif
