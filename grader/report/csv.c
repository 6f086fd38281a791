#include "report/csv.h"

#include "model/text.h"

#include <string.h>

void csv_add_text(GString *out, const char *text, char after)
{
    const char *first = text + strspn(text, " ");
    bool is_number = *text == '-' && text[1 + strspn(text + 1, "0123456789.")] == '\0';
    /* The semicolon is the separator in much of the world. */
    bool quoted = strpbrk(text, ",;\"");
    g_string_append(out, quoted ? "\"" : "");
    g_string_append(out, *first && strchr("=+-@", *first) && !is_number ? "'" : "");
    for (; *text; text++)
        g_string_append_len(out, *text == '"' ? "\"\"" : text, 1 + (*text == '"'));
    g_string_append(out, quoted ? "\"" : "");
    g_string_append_c(out, after);
}

char *csv_from_rows(GPtrArray *rows)
{
    GString *out = g_string_new(NULL);
    EACH (GPtrArray, row, rows)
        for (guint i = 0; i < row->len; i++)
            csv_add_text(out, row->pdata[i], i + 1 < row->len ? ',' : '\n');
    return g_string_free(out, FALSE);
}
