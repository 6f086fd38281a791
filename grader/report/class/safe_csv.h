/* Writes CSV that a spreadsheet opens safely. */
#ifndef REPORT_CLASS_SAFE_CSV_H
#define REPORT_CLASS_SAFE_CSV_H

#include <glib.h>

/* Appends a cell, and then `after`. Text that a spreadsheet would run gets a ' in front. */
void csv_add_text(GString *out, const char *text, char after);

/* A list of lists of strings. */
GPtrArray *csv_rows_new(void);

/* Adds a row that starts with the NULL-terminated cells, and returns it. */
GPtrArray *csv_add_row(GPtrArray *rows, ...) G_GNUC_NULL_TERMINATED;

char *csv_from_rows(GPtrArray *rows);

/* Like csv_from_rows, with quotes around every cell. */
char *csv_quoting_all(GPtrArray *rows);

#endif
