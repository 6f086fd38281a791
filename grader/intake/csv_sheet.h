/* A CSV file, as spreadsheets save them. */
#ifndef INTAKE_CSV_SHEET_H
#define INTAKE_CSV_SHEET_H

#include "base/text.h"

typedef struct {
    guint number; /* as a spreadsheet shows it */
    GPtrArray *cells;
} sheet_row;

typedef struct {
    char *path;
    sheet_row *header;
    GPtrArray *rows; /* below the header, without the empty ones */
} sheet;

/* The text of the file. Fatal if it is too large, or not UTF-8. */
char *sheet_load(const char *path);

/* The header is the first row, under any separator, that has a column for each of the
 * NULL-terminated `headings`. Fatal, with `expected` as the advice, if there is none. */
sheet *sheet_parse(const char *path, const char *text, const char *const *headings,
                   const char *expected);
void sheet_free(sheet *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sheet, sheet_free)

/* The first column whose whole heading matches the pattern, in any letter case, or -1. */
int sheet_column(const sheet *table, const char *heading);

/* "" for a column that the row, or the sheet, lacks. */
const char *sheet_cell(const sheet_row *row, int column);

#endif
