#include "intake/csv_sheet.h"

#include "base/fatal.h"
#include "base/files.h"

#include <csv.h>
#include <string.h>

enum { MOST_SHEET_BYTES = 16 << 20, MOST_TITLE_ROWS = 50 };

typedef struct {
    GPtrArray *rows;
    sheet_row *open_row;
    guint count;
} reader;

static void free_row(void *item)
{
    sheet_row *row = item;
    g_ptr_array_unref(row->cells);
    g_free(row);
}

static void on_cell(void *bytes, size_t size, void *context)
{
    reader *state = context;
    if (!state->open_row) {
        state->open_row = g_new(sheet_row, 1);
        *state->open_row = (sheet_row){state->count + 1, strings_new()};
    }
    g_autoptr(GString) cell = g_string_new_len(bytes, (gssize)size);
    g_string_replace(cell, "\xc2\xa0", " ", 0);
    g_ptr_array_add(state->open_row->cells,
                    text_safe(g_strstrip(g_strdelimit(cell->str, "\n\t", ' '))));
}

static void on_row(G_GNUC_UNUSED int terminator, void *context)
{
    reader *state = context;
    sheet_row *row = g_steal_pointer(&state->open_row);
    state->count++;
    g_autofree char *everything = row ? strings_join(row->cells, "") : NULL;
    if (row && *everything)
        g_ptr_array_add(state->rows, row);
    else if (row)
        free_row(row);
}

static GPtrArray *parse(const char *text, unsigned char separator)
{
    reader state = {.rows = g_ptr_array_new_with_free_func(free_row)};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    csv_parse(&parser, text, strlen(text), on_cell, on_row, &state);
    csv_fini(&parser, on_cell, on_row, &state);
    csv_free(&parser);
    return state.rows;
}

static bool find_header(sheet *table, const char *const *headings)
{
    for (guint i = 0; i < MIN(table->rows->len, MOST_TITLE_ROWS); i++) {
        table->header = table->rows->pdata[i];
        const char *const *heading = headings;
        while (*heading && sheet_column(table, *heading) >= 0)
            heading++;
        if (*heading)
            continue;
        g_ptr_array_steal_index(table->rows, i);
        g_ptr_array_remove_range(table->rows, 0, i);
        return true;
    }
    return false;
}

char *sheet_load(const char *path)
{
    g_autoptr(GString) bytes = files_try_read(path, MOST_SHEET_BYTES + 1);
    must(bytes != NULL, "read", path);
    if (bytes->len > MOST_SHEET_BYTES)
        fatal("%s is larger than the limit of 16 MB", path);
    if (!g_utf8_validate_len(bytes->str, bytes->len, NULL))
        fatal("%s is not UTF-8 text: in your spreadsheet, save it as \"CSV UTF-8\"", path);
    g_autofree char *plain = text_plain(bytes->str);
    return g_utf8_normalize(plain, -1, G_NORMALIZE_NFC);
}

sheet *sheet_parse(const char *path, const char *text, const char *const *headings,
                   const char *expected)
{
    sheet *table = g_new0(sheet, 1);
    table->path = g_strdup(path);
    for (const char *separator = ",;\t|"; *separator; separator++) {
        table->rows = parse(text, (unsigned char)*separator);
        if (find_header(table, headings))
            return table;
        g_ptr_array_unref(table->rows);
    }
    fatal("%s has no header row: it needs %s", path, expected);
}

void sheet_free(sheet *table)
{
    free_row(table->header);
    g_ptr_array_unref(table->rows);
    g_free(table->path);
    g_free(table);
}

int sheet_column(const sheet *table, const char *heading)
{
    g_autofree char *pattern = g_strdup_printf("(?i)^(%s)$", heading);
    for (guint i = 0; i < table->header->cells->len; i++)
        if (text_matches(pattern, table->header->cells->pdata[i]))
            return (int)i;
    return -1;
}

const char *sheet_cell(const sheet_row *row, int column)
{
    return column >= 0 && (guint)column < row->cells->len ? row->cells->pdata[column] : "";
}
