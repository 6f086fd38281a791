#include "book/overrides.h"

#include "base/fatal.h"
#include "base/files.h"
#include "book/decisions.h"
#include "book/people.h"
#include "book/rulings.h"

#include <string.h>

enum { STUDENT, ASSIGNMENT, DECISION, VALUE, REASON, COLUMNS };
static const char *const headings[] = {
    "student|(student[ _]?)?id", "assignment", "decision", "value", "reason", NULL};

typedef struct {
    ruling words;
    const char *source;
    const char *was; /* what the page took to be in force; or "" */
    int number;
    decision *made; /* until the book takes it */
    char *slot;     /* equal for two rows of which one replaces the other */
} override_row;

static void free_row(void *item)
{
    override_row *row = item;
    record_free(&decision_shape, row->made);
    g_free((char *)row->words.where);
    g_free(row->slot);
    g_free(row);
}

/* Without the ' that guards a cell in decisions.csv. */
static const char *unguarded(const char *cell)
{
    return cell + (cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1]));
}

static void add_rows(GPtrArray *rows, const sheet *table, const char *source)
{
    int columns[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        columns[i] = sheet_column(table, headings[i]);
    EACH (sheet_row, line, table->rows) {
        const char *cells[COLUMNS];
        for (int i = 0; i < COLUMNS; i++)
            cells[i] = unguarded(sheet_cell(line, columns[i]));
        /* A row of a marking sheet that has not been filled in. */
        if (!*cells[VALUE] && !*cells[REASON] && sheet_column(table, "rubric") >= 0)
            continue;
        char *where = g_strdup_printf("%s, row %u: ", table->path, line->number);
        for (guint i = table->header->cells->len; i < line->cells->len; i++)
            if (*sheet_cell(line, (int)i))
                fatal("%sit has more cells than the header: put quotes around a cell that holds "
                      "the separator",
                      where);
        override_row row = {{cells[STUDENT], cells[ASSIGNMENT], cells[DECISION], cells[VALUE],
                             cells[REASON], where},
                            source,
                            sheet_cell(line, sheet_column(table, "was")),
                            (int)line->number};
        g_ptr_array_add(rows, g_memdup2(&row, sizeof row));
    }
}

static char *slot_of(const term *state, const decision *made)
{
    return g_strjoin("\n", decision_subject(state, made), made->assignment, decision_word(made),
                     made->kind == DECIDE_DISMISS ? made->value : NULL, NULL);
}

static bool changes_anything(const term *state, const decision *made)
{
    EACH (decision, earlier,
          decisions_list(state, people_with_key(state, made->student), made->assignment))
        if (decisions_clash(made, earlier))
            return g_strcmp0(made->value, earlier->value) != 0 ||
                   strcmp(made->reason, earlier->reason) != 0;
    return made->value;
}

static void require_unchanged(const term *state, const override_row *row)
{
    g_autofree char *now = g_strdup("none");
    EACH (decision, earlier,
          decisions_list(state, people_with_key(state, row->made->student), row->made->assignment))
        if (decisions_clash(row->made, earlier)) {
            g_free(now);
            now = g_strconcat(earlier->value, " ", earlier->reason, NULL);
        }
    if (*row->was && strcmp(row->was, g_strchomp(now)) != 0)
        fatal("%sthis was changed elsewhere, and is now \"%s\"", row->words.where, now);
}

/* Who is who bears on every other row, and which file is meant bears on the attempts' numbers. */
static int stage_of(const override_row *row)
{
    decision_kind kind = ruling_kind(&row->words);
    return kind == DECIDE_SAME_AS ? 0 : kind == DECIDE_FILE ? 1 : 2;
}

/* Returns whether it added any. */
static bool take_stage(term *state, GPtrArray *rows, int stage)
{
    g_autoptr(GHashTable) last = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (override_row, row, rows) {
        if (stage_of(row) != stage)
            continue;
        row->made = ruling_read(state, &row->words);
        row->made->source = g_strdup(row->source);
        row->made->row = row->number;
        row->slot = slot_of(state, row->made);
        const override_row *earlier = g_hash_table_lookup(last, row->slot);
        if (earlier && earlier->source == row->source && earlier->made->value && row->made->value)
            fatal("%san earlier row already decides this", row->words.where);
        g_hash_table_insert(last, row->slot, row);
    }
    bool added = false;
    EACH (override_row, row, rows) {
        if (stage_of(row) != stage || g_hash_table_lookup(last, row->slot) != row ||
            !changes_anything(state, row->made))
            continue;
        require_unchanged(state, row);
        ruling_require_target(state, row->made, row->words.where);
        book_append(state->book, LOG_DECISIONS, g_steal_pointer(&row->made));
        added = true;
    }
    return added;
}

static void note_rows_that_have_gone(term *state, GPtrArray *rows, GPtrArray *sources)
{
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (override_row, row, rows)
        g_hash_table_add(present, row->slot);
    g_autoptr(GPtrArray) in_force = decisions_in_force(state);
    EACH (decision, made, in_force) {
        g_autofree char *slot = slot_of(state, made);
        if (!made->source || !strings_contain(sources, made->source) ||
            g_hash_table_contains(present, slot))
            continue;
        strings_add(
            state->notices,
            "Still in force, though gone from %s: %s %s. To revoke it, add the row %s,%s,%s,none",
            files_base(made->source), decision_word(made), made->value,
            decision_subject(state, made), made->assignment, decision_word(made));
    }
}

void overrides_give(term *state, char **paths)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_free);
    g_autoptr(GPtrArray) sources = strings_new();
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_row);
    for (char **path = paths; path && *path; path++) {
        g_autofree char *text = sheet_load(*path);
        g_autofree char *absolute = g_canonicalize_filename(*path, NULL);
        sheet *table = sheet_parse(*path, text, headings,
                                   "the columns student, assignment, decision, value and reason");
        g_ptr_array_add(tables, table);
        g_ptr_array_add(sources, text_safe(state->only_decides ? "the marking page" : absolute));
        add_rows(rows, table, sources->pdata[sources->len - 1]);
    }
    term_gather(state, true);
    for (int stage = 0; stage < 3; stage++)
        if (take_stage(state, rows, stage))
            term_gather(state, true);
    note_rows_that_have_gone(state, rows, sources);
}
