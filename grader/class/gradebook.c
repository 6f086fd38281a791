/* Lays out the grades for Canvas to import, under the roster's own columns where it has them. */
#include "class/roster.h"

#include "model/fatal.h"

#include <string.h>

static const char *const identity_headings[] = {"Student", "ID", "SIS User ID", "SIS Login ID",
                                                "Section"};

/* Canvas ends a heading with its own number for the assignment, as in "12.1 RPS (4711)". */
static bool heading_names(const char *heading, const assignment *task)
{
    g_auto(GStrv) parts = text_match("^(.*?)( \\(\\d+\\))?$", heading);
    if (text_matches("(?i)(current|final) (score|points|grade)$", heading))
        return false;
    g_autofree char *id = g_regex_escape_string(task->id, -1);
    g_autofree char *whole_id = g_strdup_printf("(?i)(?<![\\d.])%s(?!\\.?\\d|[a-z])", id);
    g_autofree char *key = roster_name_key(parts[1]);
    g_autofree char *title = roster_name_key(task->title);
    g_autofree char *name = roster_name_key(task->name);
    return text_matches(whole_id, parts[1]) || !strcmp(key, title) || !strcmp(key, name);
}

static int own_column(const roster *list, const assignment *task)
{
    const sheet *table = list->table;
    int found = -1;
    for (int i = 0; list->from_canvas && i < (int)table->header->cells->len; i++) {
        if (!heading_names(sheet_cell(table->header, i), task))
            continue;
        if (found >= 0)
            fatal("%s: both \"%s\" and \"%s\" could be assignment %s: delete one from this file",
                  table->path, sheet_cell(table->header, found), sheet_cell(table->header, i),
                  task->id);
        found = i;
    }
    return found;
}

/* Canvas wants these first and in this order, wherever the roster has them. */
static void add_identity_columns(GPtrArray *rows, const roster *list)
{
    for (size_t i = 0; i < G_N_ELEMENTS(identity_headings); i++) {
        int column = sheet_column(list->table, identity_headings[i]);
        if (list->from_canvas && column < 0)
            continue;
        strings_add(rows->pdata[0], "%s", identity_headings[i]);
        strings_add(rows->pdata[1], "%s", i == 0 ? "Points Possible" : "");
        guint at = 2;
        EACH (enrolment, enrolled, list->enrolments)
            strings_add(rows->pdata[at++], "%s",
                        i == 0   ? enrolled->name
                        : i == 1 ? enrolled->id
                                 : sheet_cell(enrolled->row, column));
    }
}

/* A cell that is passed on as it came, but for a decimal comma. */
static char *number_cell(const sheet_row *row, int column)
{
    char *cell = g_strdup(row ? sheet_cell(row, column) : "");
    return text_matches("^-?\\d+,\\d\\d?$", cell) ? g_strdelimit(cell, ",", '.') : cell;
}

static const json_t *only_result(const enrolment *enrolled, const assignment *task,
                                 class_list *everyone)
{
    const json_t *found = NULL;
    EACH (student, person, enrolled->students) {
        if (found && student_result(person, task)) {
            strings_add(everyone->unassigned,
                        "%s: has %s under two ids, so the import file leaves "
                        "that grade alone",
                        enrolled->name, task->id);
            return NULL;
        }
        found = found ? found : student_result(person, task);
    }
    return found;
}

static void add_column(GPtrArray *rows, const roster *list, class_list *everyone,
                       const assignment *task)
{
    int column = own_column(list, task);
    double possible = 0;
    EACH (rubric_check, check, task->checks)
        possible += check->kind == CHECK_MANUAL ? 0 : check->points;
    guint at = 2;
    EACH (enrolment, enrolled, list->enrolments) {
        const json_t *result = only_result(enrolled, task, everyone);
        possible = MAX(possible, get_number(result, "max_score"));
        /* An empty cell would wipe a grade that Canvas already has. */
        if (result)
            strings_add(rows->pdata[at++], "%g", get_number(result, "score"));
        else
            g_ptr_array_add(rows->pdata[at++], number_cell(enrolled->row, column));
    }
    if (column >= 0)
        strings_add(everyone->notices, "Canvas will import %s into \"%s\".", task->id,
                    sheet_cell(list->table->header, column));
    else if (list->from_canvas)
        strings_add(everyone->notices, "No column of the roster names %s, so Canvas will add one.",
                    task->id);
    if (column < 0)
        strings_add(rows->pdata[0], "%s %s", task->id, task->title);
    else
        strings_add(rows->pdata[0], "%s", sheet_cell(list->table->header, column));
    g_autofree char *theirs = number_cell(list->points_possible, column);
    if (*theirs && g_ascii_strtod(theirs, NULL) != possible)
        strings_add(everyone->notices, "The roster has %s out of %s, but its grades are out of %g.",
                    task->id, theirs, possible);
    g_ptr_array_add(rows->pdata[1], *theirs ? g_strdup(theirs) : g_strdup_printf("%g", possible));
}

GPtrArray *roster_import_rows(const roster *list, class_list *everyone, GPtrArray *tasks)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    while (rows->len < 2 + list->enrolments->len)
        g_ptr_array_add(rows, strings_new());
    add_identity_columns(rows, list);
    EACH (assignment, task, tasks)
        add_column(rows, list, everyone, task);
    return rows;
}
