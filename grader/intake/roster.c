#include "intake/roster.h"

#include "intake/person_names.h"

#include <string.h>

static const field enrolment_fields[] = {
    {MEMBER(enrolment, id), FIELD_TEXT},
    {MEMBER(enrolment, name), FIELD_TEXT},
    {MEMBER(enrolment, ids), FIELD_TEXTS},
    {MEMBER(enrolment, from_canvas), FIELD_FLAG},
    {MEMBER(enrolment, participant), FIELD_LARGE},
    {MEMBER(enrolment, section), FIELD_TEXT},
    {0},
};
const shape enrolment_shape = {sizeof(enrolment), enrolment_fields};

char *roster_sound_id(const char *cell)
{
    /* A spreadsheet may take an id for a number, and save it as 101.0 or as 1.23457E+11. */
    if (text_matches(SPOILT_NUMBER, cell))
        return g_strdup("");
    return text_matches("^\\d+[.,]0+$", cell) ? g_strndup(cell, strcspn(cell, ".,"))
                                              : g_strdup(cell);
}

double roster_number(const char *cell)
{
    g_autoptr(GString) number = g_string_new(cell);
    if (strchr(cell, '.') || text_matches("^[1-9]\\d{0,2},\\d{3}$", cell))
        g_string_replace(number, ",", "", 0);
    return text_matches("^\\d+([.,]\\d+)?$", number->str)
               ? g_ascii_strtod(g_strdelimit(number->str, ",", '.'), NULL)
               : -1;
}

const char *roster_group(const roster *list, const enrolment *person)
{
    return sheet_cell(person->row, list->group_column);
}

int roster_count_named(const roster *list, const char *name)
{
    g_autofree char *wanted = name_key(name);
    return list ? GPOINTER_TO_INT(g_hash_table_lookup(list->named, wanted)) : 0;
}

void roster_free(roster *list)
{
    g_ptr_array_unref(list->enrolments);
    g_ptr_array_unref(list->other_rows);
    g_hash_table_unref(list->named);
    sheet_free(list->table);
    g_free(list);
}
