#include "book/export/gradebook.h"

#include "book/export/cell_history.h"
#include "book/export/columns.h"
#include "book/grades/attention_item.h"
#include "book/people/people_by_key.h"
#include "book/store/book_settings.h"

#include <math.h>
#include <string.h>

typedef struct {
    term *state;
    const homework *due; /* the first of `parts`, under whose id the column is remembered */
    GPtrArray *parts;    /* the assignments that are added up in it */
    import_column place;
    int last_change;  /* the id of the last change to any of its scores, or 0 */
    GPtrArray *cells; /* for each enrolment */
    bool *changes;    /* for each enrolment: whether its cell changes */
    bool *harms;      /* for each enrolment: importing its old cell could undo a newer grade */
    int changed, kept;
    double ours_most; /* for a column that is new */
    json_t *earlier;  /* the column as an earlier export had it, if the newest lacks it; or NULL */
} filling;

static const course_system *system_of(const roster *list)
{
    return service_find(list->system);
}

/* A part that was not handed in counts 0, and one that is excused is left out. */
static char *our_cell(const filling *work, const student *person)
{
    double score = 0, most = 0, whole = 0;
    guint given = 0, excused = 0;
    EACH (homework, part, work->parts) {
        const result *final = term_grade(person, part)->final;
        given += final && !final->excused;
        excused += final && final->excused;
        if (final && final->excused)
            continue;
        score += final ? final->score : 0;
        most += final ? final->max_score : edition_points(part->outline, false);
        whole += edition_points(part->outline, true);
    }
    if (given == 0)
        return g_strdup(excused == work->parts->len ? "EX" : "");
    /* A column that has room for the marks by hand is already on our scale. */
    double scale = work->place.most > 0 ? work->place.most : excused ? work->ours_most : whole;
    return g_strdup_printf(
        "%g", round(100 * score * (most == 0 || scale == whole ? 1 : scale / most)) / 100);
}

static const char *cell_of(const filling *work, const enrolment *enrolled)
{
    const char *earlier =
        json_string_value(json_object_get(json_object_get(work->earlier, "cells"), enrolled->id));
    return earlier ? earlier : sheet_cell(enrolled->row, work->place.column);
}

/* Keeps the export's column, or returns the one that was kept if this export lacks it. */
static json_t *earlier_column(const filling *work)
{
    const roster *list = work->state->roster;
    g_autofree char *setting = g_strconcat("column ", work->due->id, NULL);
    if (work->place.column < 0)
        return list->is_export && book_recall(work->state->book, setting)
                   ? book_recall_table(work->state->book, setting)
                   : NULL;
    json_t *cells = json_object();
    EACH (enrolment, enrolled, list->enrolments)
        if (*cell_of(work, enrolled))
            json_object_set_new(cells, enrolled->id, json_of_text(cell_of(work, enrolled)));
    g_autoptr(json_t) column = json_pack(
        "{so so}", "heading", json_of_text(sheet_cell(list->table->header, work->place.column)),
        "cells", cells);
    if (system_of(list)->adds_columns && cell_history_export_is_current(work->state))
        book_remember_table(work->state->book, setting, column);
    return NULL;
}

static void fill_column(filling *work)
{
    term *state = work->state;
    /* One export may state the column's maximum, and the next not. */
    g_autofree char *most_setting = g_strconcat("maximum ", work->due->id, NULL);
    g_autofree char *most = g_strdup_printf("%g", work->place.most);
    if (work->place.most > 0)
        book_remember(state->book, most_setting, most);
    else if ((work->place.column >= 0 || work->earlier) && book_recall(state->book, most_setting))
        work->place.most = roster_number(book_recall(state->book, most_setting));
    cell_history history = cell_history_recall(state, work->due);
    EACH (enrolment, enrolled, state->roster->enrolments) {
        const student *person = term_student(state, enrolled->id);
        g_autofree char *theirs =
            cell_history_theirs(&history, enrolled->id, cell_of(work, enrolled));
        g_autofree char *ours = our_cell(work, person);
        bool writes = person->listed && cell_history_offer(&history, person, theirs, ours);
        work->changes[work->cells->len] |= writes;
        work->changed += writes;
        work->harms[work->cells->len] =
            !writes && cell_history_fears_import(&history, enrolled->id, theirs);
        strings_add(work->cells, "%s", writes ? ours : theirs);
    }
    work->kept = history.kept;
    cell_history_remember(&history);
}

/* A spreadsheet drops the zeros at the start of a number. The book may have seen them. */
static void restore_zeros(GPtrArray *cells, const term *state, const student *person)
{
    g_autoptr(GPtrArray) ids = strings_new();
    strings_extend(ids, person->keys);
    EACH (enrolment, enrolled, book_log(state->book, LOG_ENROLMENTS))
        if (strings_contain(person->keys, enrolled->id))
            strings_extend(ids, enrolled->ids);
    for (guint i = 0; i < cells->len; i++)
        EACH (char, id, ids)
            if (*id == '0' && id[strspn(id, "0")] &&
                strcmp(id + strspn(id, "0"), cells->pdata[i]) == 0)
                text_set((char **)&cells->pdata[i], id);
}

static char *heading_of(const filling *work)
{
    const homework *due = work->due;
    if (work->earlier)
        return g_strdup(json_string_value(json_object_get(work->earlier, "heading")));
    if (work->place.column >= 0)
        return g_strdup(sheet_cell(work->state->roster->table->header, work->place.column));
    return due->policy.column ? g_strdup(due->policy.column)
                              : g_strconcat(due->id, " ", due->outline->title, NULL);
}

static void describe(const filling *work, const char *heading)
{
    g_autofree char *scale = work->place.most > 0
                                 ? g_strdup_printf(", out of %g", work->place.most)
                                 : g_strdup_printf(", unscaled, out of %g", work->ours_most);
    g_autofree char *kept =
        work->kept > 0
            ? g_strdup_printf(" It keeps %d that someone else entered: see above.", work->kept)
            : g_strdup("");
    g_autoptr(GPtrArray) ids = strings_new();
    EACH (homework, part, work->parts)
        strings_add(ids, "%s", part->id);
    g_autofree char *all = strings_join(ids, " and ");
    strings_add(work->state->notices, "For %s, %s-import.csv changes %d cell%s in %s\"%s\"%s.%s",
                all, work->state->roster->system, work->changed, plural(work->changed),
                work->place.column < 0 && !work->earlier ? "a new column, " : "", heading, scale,
                kept);
}

static double most_given(const filling *work)
{
    double sum = 0;
    EACH (homework, part, work->parts) {
        double most = edition_points(part->outline, false);
        EACH (student, person, work->state->students)
            if (term_grade(person, part)->final)
                most = MAX(most, term_grade(person, part)->final->max_score);
        sum += most;
    }
    return sum;
}

/* Whether adding this column could undo a newer grade. A row that changes in one column is imported
 * whole, with its old cells in the other columns. */
static bool risks_harm(const filling *work, const bool *changed_rows, const bool *harmful_rows)
{
    if (!work->state->roster->is_export ||
        book_recall_number(work->state->book, SCORES_AT_EXPORT) ==
            (int)book_log(work->state->book, LOG_SCORES)->len)
        return false;
    bool risks = false;
    for (guint i = 0; i < work->cells->len; i++)
        risks |= (changed_rows[i] && work->harms[i]) || (work->changes[i] && harmful_rows[i]);
    return risks;
}

static int last_change(const term *state, const homework *due)
{
    int last = 0;
    EACH (student, person, state->students)
        EACH (score_entry, entry, term_grade(person, due)->scores)
            last = MAX(last, entry->stamp.id);
    return last;
}

static void ask_for_export(const filling *work, const char *why)
{
    g_autofree char *about = g_strdup_printf("%d", work->last_change);
    attention_add(work->state, NULL, work->due, "new-export", about,
                  "Grades have changed that the import file cannot carry, since %s.", why);
}

static void add_column(filling work, bool *changed_rows, bool *harmful_rows, GArray *columns)
{
    term *state = work.state;
    const roster *list = state->roster;
    g_autofree char *carried = g_strconcat("carried ", work.due->id, NULL);
    if (work.place.column < 0 && !system_of(list)->adds_columns) {
        if (book_recall(state->book, carried) &&
            book_recall_number(state->book, carried) < work.last_change)
            ask_for_export(&work, "the newest export has no column for them. Give a new export "
                                  "that has, with --roster");
        if (work.due->covered)
            strings_add(state->notices,
                        "%s is not in the import file, since the roster has no column for it: %s.",
                        work.due->id,
                        list->participant_column >= 0
                            ? "this worksheet's numbers are another assignment's"
                            : "name one with column, in --policy");
        return;
    }
    g_autoptr(GPtrArray) cells = work.cells = strings_new();
    g_autofree bool *changes = work.changes = g_new0(bool, list->enrolments->len);
    g_autofree bool *harms = work.harms = g_new0(bool, list->enrolments->len);
    work.ours_most = most_given(&work);
    g_autoptr(json_t) earlier = work.earlier = earlier_column(&work);
    fill_column(&work);
    if (work.changed > 0 && risks_harm(&work, changed_rows, harmful_rows)) {
        ask_for_export(&work,
                       "a cell from the old export could wipe a grade. Import the file as it is. "
                       "Then export the gradebook again, and give that with --roster");
        return;
    }
    book_remember_number(state->book, carried, work.last_change);
    g_autofree char *heading = heading_of(&work);
    if (work.due->covered || work.changed > 0)
        describe(&work, heading);
    for (guint i = 0; work.changed > 0 && i < state->import->len; i++)
        strings_add(state->import->pdata[i], "%s", i > 0 ? (char *)cells->pdata[i - 1] : heading);
    for (guint i = 0; work.changed > 0 && i < cells->len; i++) {
        changed_rows[i] |= changes[i];
        harmful_rows[i] |= harms[i];
    }
    g_array_append_vals(columns,
                        &(import_column){work.place.column, earlier && work.place.most > 0
                                                                ? work.place.most
                                                                : work.ours_most},
                        work.changed > 0);
}

/* Whether the score entry with the id `last` is from the newest run that changed a score. That
 * run's columns go first, so that only an older column ever waits for a new export. */
static bool is_of_last_run(const term *state, int last)
{
    GPtrArray *scores = book_log(state->book, LOG_SCORES);
    return last && ((score_entry *)scores->pdata[last - 1])->stamp.run ==
                       ((score_entry *)scores->pdata[scores->len - 1])->stamp.run;
}

void gradebook_fill(term *state)
{
    const roster *list = state->roster;
    if (!list)
        return;
    GPtrArray *rows = state->import =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i <= list->enrolments->len; i++) {
        const enrolment *enrolled = i > 0 ? list->enrolments->pdata[i - 1] : NULL;
        g_ptr_array_add(rows, strings_new());
        system_of(list)->add_identity(rows->pdata[i], list,
                                      enrolled ? enrolled->row : list->table->header);
        if (enrolled)
            restore_zeros(rows->pdata[i], state, term_student(state, enrolled->id));
    }
    g_autofree bool *changes = g_new0(bool, list->enrolments->len);
    g_autofree bool *harms = g_new0(bool, list->enrolments->len);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(import_column));
    if (state->roster_is_fresh)
        book_remember_number(state->book, SCORES_AT_EXPORT,
                             cell_history_export_is_current(state)
                                 ? (int)book_log(state->book, LOG_SCORES)->len
                                 : -1);
    for (int is_latest = 1; is_latest >= 0; is_latest--)
        EACH (homework, due, state->homeworks) {
            g_autoptr(GPtrArray) parts = columns_parts(state, due);
            int last = 0;
            bool is_wanted = false;
            EACH (homework, part, parts) {
                last = MAX(last, last_change(state, part));
                is_wanted |= columns_are_wanted(state, part);
            }
            if (is_wanted && due == parts->pdata[0] && is_of_last_run(state, last) == is_latest)
                add_column((filling){state, due, parts, columns_find(state, due), last}, changes,
                           harms, columns);
        }
    for (guint i = list->enrolments->len; i > 0; i--)
        if (!changes[i - 1])
            g_ptr_array_remove_index(rows, i);
    if (list->is_export && !cell_history_export_is_current(state) && rows->len > 1)
        strings_add(state->notices,
                    "That goes by an export that you gave earlier. If anyone has edited %s since, "
                    "give a new one before you import.",
                    system_of(list)->title);
    book_remember(state->book, ROSTER_IS_FRESH, NULL);
    if (system_of(list)->finish_import)
        system_of(list)->finish_import(rows, list, columns);
}
