#include "intake/roster.h"

#include "base/fatal.h"

#include <string.h>

#define ID_HEADINGS                                                                                \
    "((sis|student|user|canvas|net)[ _-]?)*(id|login([ _-]?id)?|user[ _-]?name)([ _-]?number)?|"   \
    "student[ _-]?(number|no\\.?)"
#define NAME_HEADINGS "student|((student|full)[ _-]?)?name"
#define FIRST_HEADINGS "(first|given)[ _-]?name"
#define LAST_HEADINGS "(last|family|sur)[ _-]?name"

static const field enrolment_fields[] = {
    {MEMBER(enrolment, id), FIELD_TEXT},
    {MEMBER(enrolment, name), FIELD_TEXT},
    {MEMBER(enrolment, ids), FIELD_TEXTS},
    {MEMBER(enrolment, from_canvas), FIELD_FLAG},
    {0},
};
const shape enrolment_shape = {sizeof(enrolment), enrolment_fields};

static void free_enrolment(void *item)
{
    record_free(&enrolment_shape, item);
}

static enrolment *read_row(const sheet *table, const sheet_row *row, GArray *id_columns,
                           const int *name_columns)
{
    enrolment *person = record_new(&enrolment_shape);
    person->row = row;
    for (guint i = 0; i < id_columns->len; i++) {
        g_autofree char *id = g_strdup(sheet_cell(row, g_array_index(id_columns, int, i)));
        /* A spreadsheet may take an id for a number, and save it as 101.0. */
        if (text_matches("^\\d+[.,]0+$", id))
            id[strcspn(id, ".,")] = '\0';
        g_autofree char *folded = g_utf8_casefold(id, -1);
        if (*id && !strings_contain(person->ids, folded))
            g_ptr_array_add(person->ids, g_steal_pointer(&folded));
        if (*id && !person->id)
            person->id = g_strdup(id);
    }
    person->name = name_columns[0] >= 0 ? g_strdup(sheet_cell(row, name_columns[0]))
                                        : g_strjoin(", ", sheet_cell(row, name_columns[1]),
                                                    sheet_cell(row, name_columns[2]), NULL);
    if (!person->id)
        fatal("%s, row %u: \"%s\" has no id", table->path, row->number, person->name);
    return person;
}

roster *roster_parse(const char *path, const char *text)
{
    static const char *const headings[] = {ID_HEADINGS, NAME_HEADINGS "|" LAST_HEADINGS, NULL};
    roster *list = g_new0(roster, 1);
    sheet *table = list->table = sheet_parse(path, text, headings, "the columns id and name");
    list->from_canvas = sheet_column(table, "student") >= 0 && sheet_column(table, "id") >= 0 &&
                        sheet_column(table, "section") >= 0;
    list->enrolments = g_ptr_array_new_with_free_func(free_enrolment);
    const int name_columns[] = {sheet_column(table, NAME_HEADINGS),
                                sheet_column(table, LAST_HEADINGS),
                                sheet_column(table, FIRST_HEADINGS)};
    g_autoptr(GArray) id_columns = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < (int)table->header->cells->len; i++)
        if (text_matches("(?i)^(" ID_HEADINGS ")$", sheet_cell(table->header, i)))
            g_array_insert_val(id_columns, i == sheet_column(table, "id") ? 0 : id_columns->len, i);

    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (sheet_row, row, table->rows) {
        const char *name = sheet_cell(row, name_columns[0]);
        if (g_ascii_strcasecmp(name, "Points Possible") == 0) {
            list->points_possible = row;
        } else if (*name || !list->from_canvas) { /* Canvas also has a row of posting policies */
            enrolment *person = read_row(table, row, id_columns, name_columns);
            person->from_canvas = list->from_canvas;
            g_ptr_array_add(list->enrolments, person);
            if (!g_hash_table_add(seen, person->ids->pdata[0]))
                fatal("%s, row %u: the id %s is there twice", path, row->number, person->id);
        }
    }
    if (list->enrolments->len == 0)
        fatal("%s has a header but no students", path);
    return list;
}

void roster_free(roster *list)
{
    g_ptr_array_unref(list->enrolments);
    sheet_free(list->table);
    g_free(list);
}
