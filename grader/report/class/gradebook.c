/* Lays out the grades for Canvas to import, under the roster's own columns where it has them. */
#include "report/class/classroom.h"

#include "base/fatal.h"
#include "book/grades.h"
#include "book/people.h"
#include "intake/names.h"
#include "report/csv.h"

#include <string.h>

static const char *const identity_headings[] = {"Student", "ID", "SIS User ID", "SIS Login ID",
                                                "Section"};

/* Canvas ends a heading with its own number for the assignment, as in "HW 12.1 (4711)". */
static bool heading_names(const char *heading, const homework *due)
{
    const edition *task = due->outline;
    g_auto(GStrv) parts = text_match("^(.*?)( \\(\\d+\\))?$", heading);
    if (due->policy.column)
        return !g_ascii_strcasecmp(heading, due->policy.column) ||
               !g_ascii_strcasecmp(parts[1], due->policy.column);
    if (text_matches("(?i)(current|final) (score|points|grade)$", heading))
        return false;
    g_autofree char *id = g_regex_escape_string(task->id, -1);
    g_autofree char *whole_id = g_strdup_printf("(?i)(?<![\\d.])%s(?!\\.?\\d|[a-z])", id);
    g_autofree char *key = name_key(parts[1]);
    g_autofree char *title = name_key(task->title);
    g_autofree char *name = name_key(task->name);
    return text_matches(whole_id, parts[1]) || !strcmp(key, title) || !strcmp(key, name);
}

static int own_column(const roster *list, const homework *due)
{
    const sheet *table = list->table;
    int found = -1;
    for (int i = 0; list->from_canvas && i < (int)table->header->cells->len; i++) {
        if (!heading_names(sheet_cell(table->header, i), due))
            continue;
        if (found >= 0)
            fatal("%s: both \"%s\" and \"%s\" could be assignment %s: say which with column, in "
                  "--policy",
                  table->path, sheet_cell(table->header, found), sheet_cell(table->header, i),
                  due->id);
        found = i;
    }
    if (found < 0 && due->policy.column && list->from_canvas)
        fatal("%s has no column \"%s\", which the policy gives for %s", table->path,
              due->policy.column, due->id);
    return found;
}

void classroom_require_columns(const classroom *room)
{
    EACH (homework, due, room->exported)
        if (room->state->roster)
            own_column(room->state->roster, due);
}

/* Canvas wants these first and in this order, wherever the roster has them. */
static void add_identity_columns(GPtrArray *rows, const roster *list, GPtrArray *students)
{
    for (size_t i = 0; i < G_N_ELEMENTS(identity_headings); i++) {
        int column = sheet_column(list->table, identity_headings[i]);
        if (list->from_canvas && column < 0)
            continue;
        strings_add(rows->pdata[0], "%s", identity_headings[i]);
        strings_add(rows->pdata[1], "%s", i == 0 ? "Points Possible" : "");
        guint at = 2;
        EACH (student, person, students)
            strings_add(rows->pdata[at++], "%s",
                        i == 0   ? person->enrolled->name
                        : i == 1 ? person->enrolled->id
                                 : sheet_cell(person->enrolled->row, column));
    }
}

/* A cell that is passed on as it came, but for a decimal comma. */
static char *number_cell(const sheet_row *row, int column)
{
    char *cell = g_strdup(row ? sheet_cell(row, column) : "");
    return text_matches("^-?\\d+,\\d\\d?$", cell) ? g_strdelimit(cell, ",", '.') : cell;
}

static void add_column(GPtrArray *rows, const roster *list, GPtrArray *students,
                       const homework *due, GPtrArray *notices)
{
    int column = own_column(list, due);
    double possible = edition_points(due->outline, false);
    guint at = 2;
    EACH (student, person, students) {
        const grade *standing = term_grade(person, due);
        possible = MAX(possible, standing->final ? standing->final->max_score : 0);
        /* An empty cell would wipe a grade that Canvas already has. */
        g_ptr_array_add(rows->pdata[at++], standing->final
                                               ? grade_cell(standing)
                                               : number_cell(person->enrolled->row, column));
    }
    if (column >= 0)
        strings_add(notices, "Canvas will import %s into \"%s\".", due->id,
                    sheet_cell(list->table->header, column));
    else if (list->from_canvas)
        strings_add(notices, "No column of the roster names %s, so Canvas will add one.", due->id);
    if (column >= 0 || due->policy.column)
        strings_add(rows->pdata[0], "%s",
                    column >= 0 ? sheet_cell(list->table->header, column) : due->policy.column);
    else
        strings_add(rows->pdata[0], "%s %s", due->id, due->outline->title);
    g_autofree char *theirs = number_cell(list->points_possible, column);
    if (*theirs && g_ascii_strtod(theirs, NULL) != possible)
        strings_add(notices, "The roster has %s out of %s, but its grades are out of %g.", due->id,
                    theirs, possible);
    g_ptr_array_add(rows->pdata[1], *theirs ? g_strdup(theirs) : g_strdup_printf("%g", possible));
}

char *classroom_canvas_csv(const classroom *room, GPtrArray *notices)
{
    const roster *list = room->state->roster;
    g_autoptr(GPtrArray) students = g_ptr_array_new();
    EACH (enrolment, enrolled, list->enrolments)
        if (people_with_key(room->state, enrolled->id)->listed)
            g_ptr_array_add(students, people_with_key(room->state, enrolled->id));
    g_autoptr(GPtrArray) rows = csv_rows_new();
    while (rows->len < 2 + students->len)
        csv_add_row(rows, NULL);
    add_identity_columns(rows, list, students);
    EACH (homework, due, room->exported)
        add_column(rows, list, students, due, notices);
    return csv_from_rows(rows);
}
