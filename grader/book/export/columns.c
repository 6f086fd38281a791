#include "book/export/columns.h"

#include "base/fatal.h"
#include "book/store/book_settings.h"
#include "intake/person_names.h"

#include <string.h>

#define WORKSHEET_FOR "worksheet for"

static bool share_column(const homework *one, const homework *other)
{
    return one == other || (one && one->policy.column && other->policy.column &&
                            g_ascii_strcasecmp(one->policy.column, other->policy.column) == 0);
}

GPtrArray *columns_parts(const term *state, const homework *due)
{
    GPtrArray *parts = g_ptr_array_new();
    EACH (homework, other, state->homeworks)
        if (other->outline && share_column(due, other))
            g_ptr_array_add(parts, other);
    return parts;
}

static bool title_names(const char *heading, const char *title, const homework *due)
{
    const edition *task = due->outline;
    if (due->policy.column)
        return !g_ascii_strcasecmp(heading, due->policy.column) ||
               !g_ascii_strcasecmp(title, due->policy.column);
    g_autofree char *id = g_regex_escape_string(task->id, -1);
    g_autofree char *whole_id = g_strdup_printf("(?i)(?<![\\d.])%s(?!\\.?\\d|[a-z])", id);
    g_autofree char *key = name_key(title);
    g_autofree char *full = name_key(task->title);
    g_autofree char *name = name_key(task->name);
    /* For the name vote, "Vote homework" is ours, but "Vote for your TA" is not. */
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *among_plain_words =
        g_strdup_printf("^(?1)*%s(?: "
                        "(?1)*)?$(?(DEFINE)((?:\\d+|assignment|exercise|game|homework|hw\\d*|"
                        "lab\\d*|problem|program|project|set|week)(?: |$)))",
                        escaped);
    bool has_name = text_matches(among_plain_words, key);
    return text_matches(whole_id, title) || !strcmp(key, full) || has_name;
}

import_column columns_find(const term *state, const homework *due)
{
    const roster *list = state->roster;
    const sheet *table = list->table;
    import_column found = {-1, 0};
    for (int i = 0; i < (int)table->header->cells->len; i++) {
        double most = 0;
        g_autofree char *title = service_find(list->system)->read_column(list, i, &most);
        bool is_its = title && (list->participant_column >= 0
                                    ? columns_have_worksheet(state, due)
                                    : title_names(sheet_cell(table->header, i), title, due));
        if (is_its && found.column >= 0)
            fatal("%s: both \"%s\" and \"%s\" could be assignment %s: say which with column, in "
                  "--policy",
                  table->path, sheet_cell(table->header, found.column),
                  sheet_cell(table->header, i), due->id);
        found = is_its ? (import_column){i, most} : found;
    }
    if (found.column < 0 && due->policy.column && due->covered && list->is_export &&
        list->participant_column < 0)
        fatal("%s has no column \"%s\", which the policy gives for %s", table->path,
              due->policy.column, due->id);
    return found;
}

/* Counts the attempts whose Moodle number agrees, or disagrees, with the worksheet's. Moodle
 * numbers the students afresh for each assignment, so this shows which assignment a worksheet is
 * for. */
static int count_numbers(const term *state, const homework *due, bool that_agree)
{
    int count = 0;
    EACH (student, person, state->students)
        EACH (attempt, made, term_grade(person, due)->attempts)
            count += person->enrolled && made->from->via == SERVICE_MOODLE &&
                     made->from->participant &&
                     (made->from->participant == person->enrolled->participant) == that_agree;
    return count;
}

static bool fits_worksheet(const term *state, const homework *due)
{
    bool came_with_groups = false;
    EACH (student, person, state->students)
        EACH (delivery, handed, person->deliveries)
            came_with_groups |=
                handed->given && handed->group && term_grade(person, due)->in_downloads;
    return came_with_groups || count_numbers(state, due, false) <= count_numbers(state, due, true);
}

bool columns_have_worksheet(const term *state, const homework *due)
{
    const char *id = book_recall(state->book, WORKSHEET_FOR);
    return state->roster && state->roster->participant_column >= 0 && id &&
           share_column(term_homework(state, id), due);
}

bool columns_are_wanted(const term *state, const homework *due)
{
    return due->outline && (due->in_force || term_has_work(state, due));
}

static void identify_worksheet(term *state)
{
    const homework *found = NULL;
    bool any_named = false;
    EACH (homework, due, state->homeworks)
        any_named |= due->named && due->outline;
    for (int loosely = 0; loosely < 2 && !found; loosely++)
        EACH (homework, due, state->homeworks) {
            if (!(any_named ? due->named : columns_are_wanted(state, due)) ||
                !(loosely || due->covered) || !fits_worksheet(state, due))
                continue;
            if (found && !share_column(found, due))
                fatal("%s could be the worksheet of %s or of %s: say which with --assign",
                      state->roster->table->path, found->id, due->id);
            found = due;
        }
    book_remember(state->book, WORKSHEET_FOR, found ? found->id : NULL);
}

void columns_choose(term *state)
{
    if (!state->roster)
        return;
    if (state->roster->participant_column >= 0 &&
        (state->roster_was_given || !book_recall(state->book, WORKSHEET_FOR)))
        identify_worksheet(state);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    EACH (homework, due, state->homeworks) {
        int column = columns_are_wanted(state, due) ? columns_find(state, due).column : -1;
        const homework *other = g_hash_table_lookup(taken, GINT_TO_POINTER(column));
        if (other && column >= 0 && !share_column(other, due))
            fatal("%s: \"%s\" could be assignment %s or %s: say which with column, in --policy",
                  state->roster->table->path, sheet_cell(state->roster->table->header, column),
                  other->id, due->id);
        g_hash_table_insert(taken, GINT_TO_POINTER(column), due);
    }
}
