/* Writes CSV that a spreadsheet opens safely. */
#ifndef REPORT_CSV_H
#define REPORT_CSV_H

#include <glib.h>

/* Appends a cell, and then `after`. Text that a spreadsheet would run gets a ' in front. */
void csv_add_text(GString *out, const char *text, char after);

/* `rows` is a list of lists of strings. */
char *csv_from_rows(GPtrArray *rows);

#endif
