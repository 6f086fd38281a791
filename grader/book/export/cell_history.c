#include "book/export/cell_history.h"

#include "book/grades/attention_item.h"
#include "book/store/book_settings.h"
#include "book/store/decisions_in_force.h"
#include "intake/service.h"

#include <string.h>

cell_history cell_history_recall(term *state, const homework *due)
{
    g_autofree char *written = g_strconcat("written ", due->id, NULL);
    g_autofree char *edited = g_strconcat("edited ", due->id, NULL);
    return (cell_history){state, due, book_recall_table(state->book, written),
                          book_recall_table(state->book, edited)};
}

void cell_history_remember(cell_history *history)
{
    g_autofree char *written = g_strconcat("written ", history->due->id, NULL);
    g_autofree char *edited = g_strconcat("edited ", history->due->id, NULL);
    book_remember_table(history->state->book, written, history->written);
    book_remember_table(history->state->book, edited, history->edited);
    json_decref(history->written);
    json_decref(history->edited);
}

/* One spelling for each value. */
static char *plain_cell(const char *cell)
{
    if (roster_number(cell) >= 0)
        return g_strdup_printf("%g", points_to_cents(roster_number(cell)));
    return g_strdup(text_matches("(?i)^(ex|excused)$", cell)                        ? "EX"
                    : text_matches("(?i)^(-|needs grading.*|in progress.*)$", cell) ? ""
                                                                                    : cell);
}

char *cell_history_theirs(const cell_history *history, const char *row, const char *exported)
{
    /* An old export undoes no edit that a newer one has shown. */
    const char *edit = json_string_value(json_object_get(history->edited, row));
    return plain_cell(edit && book_recall(history->state->book, ROSTER_IS_OLD) ? edit : exported);
}

static json_t *values_written(const cell_history *history, const student *person)
{
    const char *row = person->enrolled->id;
    if (json_object_get(history->written, row))
        return json_object_get(history->written, row);
    json_t *values = json_array();
    /* Before format 5, the values were kept under any of the student's keys. */
    EACH (char, key, person->keys) {
        json_array_extend(values, json_object_get(history->written, key));
        json_object_del(history->written, key);
    }
    /* Format 1 kept no record, and wrote the score as it was. */
    EACH (delivery, handed, person->deliveries)
        if (json_array_size(values) == 0 && handed->inherited &&
            strcmp(handed->inherited->assignment, history->due->id) == 0)
            json_array_append_new(values, json_sprintf("%g", handed->inherited->score));
    json_object_set_new(history->written, row, values);
    return values;
}

bool cell_history_export_is_current(const term *state)
{
    return state->roster_is_fresh && !book_recall(state->book, ROSTER_IS_OLD);
}

/* Returns whether rpskit wrote the gradebook's value. If a new export shows that value, the values
 * written before it can no longer be in the gradebook, and are forgotten. */
static bool recognise(json_t *values, const char *theirs, bool is_fresh)
{
    size_t found = json_array_size(values);
    while (found > 0 &&
           g_strcmp0(json_string_value(json_array_get(values, found - 1)), theirs) != 0)
        found--;
    for (size_t i = 1; is_fresh && i < found; i++)
        json_array_remove(values, 0);
    return found > 0;
}

/* The cell's value that an `overwrite` decision allows to be replaced. NULL once a new export has
 * shown rpskit's value in the cell, which uses the decision up. */
static char *value_to_overwrite(term *state, const decision *leave, bool cell_is_ours)
{
    g_autofree char *setting = g_strdup_printf("spent %d", leave->stamp.id);
    if (cell_is_ours && cell_history_export_is_current(state) &&
        leave->stamp.id <= state->last_scored)
        book_remember(state->book, setting, "yes");
    return book_recall(state->book, setting) ? NULL : plain_cell(leave->value);
}

bool cell_history_offer(cell_history *history, const student *person, const char *theirs,
                        const char *ours)
{
    json_t *values = values_written(history, person);
    const course_system *system = service_find(history->state->roster->system);
    const decision *leave =
        decisions_find(term_grade(person, history->due)->decisions, DECIDE_OVERWRITE);
    bool is_ours = recognise(values, theirs, cell_history_export_is_current(history->state));
    g_autofree char *condemned = leave ? value_to_overwrite(history->state, leave, is_ours) : NULL;
    const char *last = json_string_value(json_array_get(values, json_array_size(values) - 1));
    if (*theirs && !is_ours)
        json_object_set_new(history->edited, person->enrolled->id, json_of_text(theirs));
    else
        json_object_del(history->edited, person->enrolled->id);
    /* An export that was given before may not show what has been imported since. */
    if (strcmp(theirs, ours) == 0 &&
        (json_array_size(values) <= is_ours ||
         (!is_ours && cell_history_export_is_current(history->state)))) {
        json_array_clear(values);
        json_object_del(history->edited, person->enrolled->id);
        if (*ours)
            json_array_append_new(values, json_string(ours));
        return false;
    }
    g_autofree char *about = g_strconcat(theirs, " ", ours, NULL);
    if (*theirs && !is_ours && g_strcmp0(condemned, theirs) != 0) {
        history->kept += *ours != '\0';
        item *needed =
            !*ours
                ? NULL
                : attention_add(history->state, person, history->due, "gradebook-cell", about,
                                "%s has \"%s\", which rpskit did not put there, and the grade here "
                                "is %s. The cell "
                                "is kept. Decide on a score or to overwrite it, or dismiss this.",
                                system->title, theirs, ours);
        if (needed)
            needed->cell = g_strdup(theirs);
        return false;
    }
    if (!*ours || (roster_number(ours) < 0 && !system->takes_blank_and_excuse)) {
        /* The export is old, so its blank cell may have been filled since. */
        if (!*theirs && !cell_history_export_is_current(history->state))
            book_remember_number(history->state->book, SCORES_AT_EXPORT, -1);
        attention_add(
            history->state, person, history->due, "enter-by-hand", about,
            *ours ? "%s cannot import this: excuse the student there by hand, and dismiss this."
                  : "There is no grade now, and an import never clears one. If %s has one, clear "
                    "it by hand. Then dismiss this.",
            system->title);
        return false;
    }
    if (g_strcmp0(last, ours) != 0)
        json_array_append_new(values, json_string(ours));
    return true;
}

bool cell_history_fears_import(const cell_history *history, const char *row, const char *theirs)
{
    json_t *values = json_object_get(history->written, row);
    const char *last = json_string_value(json_array_get(values, json_array_size(values) - 1));
    return *theirs ? last && strcmp(last, theirs) != 0 && !json_object_get(history->edited, row)
                   : service_find(history->state->roster->system)->takes_blank_and_excuse;
}
