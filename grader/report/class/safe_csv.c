#include "report/class/safe_csv.h"

#include "base/text.h"

#include <csv.h>
#include <string.h>

static void add_cell(GString *out, const char *text, char after, bool always_quoted)
{
    const char *first = text + strspn(text, " ");
    bool is_number = *text == '-' && text[1 + strspn(text + 1, "0123456789.")] == '\0';
    bool is_formula = *first && strchr("=+-@", *first) && !is_number;
    g_autofree char *cell = g_strconcat(is_formula ? "'" : "", text, NULL);
    /* The semicolon is the separator in much of the world. */
    if (always_quoted || strpbrk(text, ",;\"")) {
        size_t at = out->len;
        g_string_set_size(out, at + csv_write(NULL, 0, cell, strlen(cell)));
        csv_write(out->str + at, out->len - at, cell, strlen(cell));
    } else {
        g_string_append(out, cell);
    }
    g_string_append_c(out, after);
}

void csv_add_text(GString *out, const char *text, char after)
{
    add_cell(out, text, after, false);
}

GPtrArray *csv_rows_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

GPtrArray *csv_add_row(GPtrArray *rows, ...)
{
    GPtrArray *row = strings_new();
    va_list cells;
    va_start(cells, rows);
    for (const char *cell; (cell = va_arg(cells, const char *));)
        g_ptr_array_add(row, g_strdup(cell));
    va_end(cells);
    g_ptr_array_add(rows, row);
    return row;
}

static char *join_rows(GPtrArray *rows, bool always_quoted)
{
    GString *out = g_string_new(NULL);
    EACH (GPtrArray, row, rows)
        for (guint i = 0; i < row->len; i++)
            add_cell(out, row->pdata[i], i + 1 < row->len ? ',' : '\n', always_quoted);
    return g_string_free(out, FALSE);
}

char *csv_from_rows(GPtrArray *rows)
{
    return join_rows(rows, false);
}

char *csv_quoting_all(GPtrArray *rows)
{
    return join_rows(rows, true);
}
