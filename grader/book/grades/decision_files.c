#include "book/grades/decision_files.h"
#include "book/grades/attempts.h"

#include "base/fatal.h"
#include "base/files.h"
#include "book/grades/decision_rows.h"
#include "book/people/people_by_key.h"
#include "book/store/book_settings.h"
#include "book/store/decisions_in_force.h"

#include <string.h>

#define ROWS_SAID "said by "

enum { STUDENT, ASSIGNMENT, DECISION, VALUE, REASON, COLUMNS };
static const char *const headings[] = {
    "student|(student[ _]?)?id", "assignment", "decision", "value", "reason", NULL};

typedef struct {
    decision_row words;
    const char *source;
    const char *was;      /* what the page took to be in force; or "" */
    const char *saw;      /* the number of the attempt that the page showed; or "" */
    const char *saw_file; /* the hash of the attachment that it showed, or "none"; or "" */
    const char *saw_work; /* the hash of the code that it showed; or "" */
    const char *by;
    int number;
    bool is_stale;  /* some file has said the same before */
    decision *made; /* until the book takes it */
    char *slot;     /* equal for two rows of which one replaces the other */
    char *digest;
} file_row;

static void free_row(void *item)
{
    file_row *row = item;
    record_free(&decision_shape, row->made);
    g_free((char *)row->words.where);
    g_free(row->slot);
    g_free(row->digest);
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
        bool is_of_a_sheet = sheet_column(table, "rubric") >= 0;
        bool has_words = *cells[REASON] || *sheet_cell(line, sheet_column(table, "unmet"));
        if (is_of_a_sheet && !has_words && !*cells[VALUE])
            continue;
        cells[REASON] = is_of_a_sheet && !has_words ? "Marked by hand." : cells[REASON];
        char *where = g_strdup_printf("%s, row %u: ", table->path, line->number);
        if (is_of_a_sheet && !*cells[VALUE])
            fatal("%sgive the points, under value", where);
        for (guint i = table->header->cells->len; i < line->cells->len; i++)
            if (*sheet_cell(line, (int)i))
                fatal("%sit has more cells than the header: put quotes around a cell that holds "
                      "the separator",
                      where);
        file_row row = {{cells[STUDENT], cells[ASSIGNMENT], cells[DECISION], cells[VALUE],
                         cells[REASON], sheet_cell(line, sheet_column(table, "unmet")), where},
                        source,
                        sheet_cell(line, sheet_column(table, "was")),
                        sheet_cell(line, sheet_column(table, "attempt")),
                        sheet_cell(line, sheet_column(table, "attachment")),
                        sheet_cell(line, sheet_column(table, "work")),
                        sheet_cell(line, sheet_column(table, "by")),
                        (int)line->number};
        g_ptr_array_add(rows, g_memdup2(&row, sizeof row));
    }
}

static char *slot_of(const term *state, const decision *made)
{
    return g_strjoin("\n", decision_subject(state, made), made->assignment, decision_word(made),
                     made->kind == DECIDE_DISMISS   ? made->value
                     : made->kind == DECIDE_COMMENT ? made->reason
                                                    : NULL,
                     NULL);
}

static GPtrArray *decisions_beside(const term *state, const decision *made)
{
    return decisions_list(state, term_student(state, made->student), made->assignment);
}

static const grade *grade_of(const term *state, const decision *made)
{
    return *made->assignment && *made->student ? term_grade(term_student(state, made->student),
                                                            term_homework(state, made->assignment))
                                               : NULL;
}

/* A student may have many comments and dismissals, and `none` takes back only one. The choice is
 * the one that the row's reason names, or else the newest from the same file, or else the newest of
 * all. A row from the marking page must name one. */
static void choose_revoked(const term *state, decision *made)
{
    int best = state->only_decides ? 2 : 0;
    EACH (decision, earlier, decisions_beside(state, made)) {
        const char *words = made->kind == DECIDE_DISMISS ? earlier->value : earlier->reason;
        int fit = !strcmp(words, made->reason) ? 2 : g_strcmp0(earlier->source, made->source) == 0;
        if (earlier->kind == made->kind && g_strcmp0(earlier->check, made->check) == 0 &&
            fit >= best) {
            best = fit;
            made->revokes = earlier->stamp.id;
        }
    }
}

static const decision *decision_it_replaces(const term *state, const decision *made)
{
    EACH (decision, earlier, decisions_beside(state, made))
        if (decisions_clash(made, earlier))
            return earlier;
    return NULL;
}

static bool changes_anything(const term *state, const file_row *row)
{
    const decision *earlier = decision_it_replaces(state, row->made);
    if (!earlier)
        return row->made->value;
    /* The same mark is a new decision, if its maker has seen newer work. */
    bool saw_newer = false;
    if (*row->saw && grade_of(state, row->made))
        EACH (attempt, made, grade_of(state, row->made)->attempts)
            saw_newer |= made->from->stamp.run > earlier->stamp.run;
    saw_newer |= *row->saw_file && earlier->seen && g_strcmp0(earlier->seen, row->made->seen) != 0;
    saw_newer |= (*row->saw || *row->saw_work) && earlier->work &&
                 g_strcmp0(earlier->work, row->made->work) != 0;
    g_autofree char *now = decision_explanation(row->made);
    g_autofree char *before = decision_explanation(earlier);
    return saw_newer || g_strcmp0(row->made->value, earlier->value) != 0 ||
           strcmp(now, before) != 0;
}

static void require_unchanged(const term *state, const file_row *row)
{
    const decision *earlier = decision_it_replaces(state, row->made);
    g_autofree char *unmet = earlier ? strings_join(earlier->unmet, "") : NULL;
    g_autofree char *now =
        earlier ? g_strconcat(earlier->value, " ", earlier->reason, unmet, NULL) : g_strdup("none");
    if (*row->was && strcmp(row->was, g_strchomp(now)) != 0)
        fatal("%sthis was changed elsewhere, and is now %s%s%s", row->words.where,
              earlier ? earlier->value : "revoked", earlier ? ": " : "",
              earlier ? decision_explanation(earlier) : "");
}

static void require_seen(const term *state, const file_row *row)
{
    const char *attached = row->made->kind == DECIDE_MARK ? row->made->seen : NULL;
    if (*row->saw_file && attached && strcmp(row->saw_file, *attached ? attached : "none") != 0)
        fatal("%sanother file counts for this check now. Look at the work again", row->words.where);
    const grade *standing = *row->saw || *row->saw_work ? grade_of(state, row->made) : NULL;
    const attempt *shown = standing ? attempt_on_show(state, standing) : NULL;
    bool saw_other_work =
        shown && ((*row->saw && shown->number != g_ascii_strtoll(row->saw, NULL, 10)) ||
                  (*row->saw_work && strcmp(row->saw_work, shown->work) != 0));
    if (saw_other_work)
        fatal("%sattempt %d counts now, and this was not about it. Look at the work again",
              row->words.where, shown->number);
}

/* A row that a marker saved says which work they saw. The decision keeps that, so that a person is
 * asked if other work counts by now. */
static void take_as_seen(file_row *row)
{
    decision *made = row->made;
    if (!*row->saw_work || !made->value)
        return;
    if (made->kind == DECIDE_MARK)
        text_set(&made->work, row->saw_work);
    if (*row->saw_file && (made->seen || made->kind == DECIDE_COMMENT))
        text_set(&made->seen, strcmp(row->saw_file, "none") == 0 ? "" : row->saw_file);
}

static void note_replacement(term *state, const file_row *row)
{
    const decision *earlier = decision_it_replaces(state, row->made);
    if (earlier && row->made->value && !state->only_decides &&
        g_strcmp0(earlier->source, row->source) != 0)
        strings_add(state->notices, "%sthis replaces \"%s %s\", from %s.", row->words.where,
                    decision_word(earlier), earlier->value, files_base(earlier->source));
}

/* A short hash of what a row decides, which is equal however the row is spelt. */
static char *digest_row(const term *state, const decision *made, const char *seen)
{
    g_autofree char *reason = decision_explanation(made);
    g_autofree char *all = g_strjoin(
        "\n", *made->student ? decision_subject(state, made) : "", made->assignment,
        decision_word(made), made->value ? made->value : "", reason, *seen ? seen : NULL, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    return g_strndup(hash, 16);
}

/* The digests of the rows that were given before, including rows that changed nothing at the
 * time. */
static GHashTable *rows_said(const term *state)
{
    GHashTable *said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (decision, made, book_log(state->book, LOG_DECISIONS))
        g_hash_table_add(said, digest_row(state, made, ""));
    g_autoptr(GPtrArray) lists = book_recall_all(state->book, ROWS_SAID);
    EACH (char, list, lists) {
        g_autofree char **digests = g_strsplit(list, " ", -1);
        for (char **digest = digests; *digest; digest++)
            g_hash_table_add(said, *digest);
    }
    return said;
}

static void remember_rows(term *state, GPtrArray *rows)
{
    g_autoptr(GString) said = g_string_new(NULL);
    EACH (file_row, row, rows)
        if (!row->is_stale)
            g_string_append_printf(said, "%s ", row->digest);
    if (said->len > 0)
        book_remember(state->book, ROWS_SAID, said->str);
}

static bool is_for_a_group(decision_kind kind)
{
    return kind == DECIDE_MARK || kind == DECIDE_COMMENT || kind == DECIDE_EXTEND ||
           kind == DECIDE_HANDED_IN || kind == DECIDE_ATTEMPT || kind == DECIDE_FILE ||
           kind == DECIDE_ATTACH;
}

/* Points a copied `attempt` decision at the member's own attempt with the same work. Returns false
 * if the member has none. */
static bool renumber(decision *copy, const grade *from, const grade *member)
{
    EACH (attempt, chosen, from->attempts)
        EACH (attempt, theirs, member->attempts)
            if (chosen->from->stamp.id == copy->delivery &&
                strcmp(chosen->work, theirs->work) == 0) {
                g_free(copy->value);
                copy->value = g_strdup_printf("%d", theirs->number);
                copy->delivery = theirs->from->stamp.id;
                return true;
            }
    return false;
}

/* Copies a decision to each other member of the group, unless a new row decides the same thing for
 * that member. */
static void share_with_group(term *state, decision *made, GHashTable *rows)
{
    const grade *standing = is_for_a_group(made->kind) ? grade_of(state, made) : NULL;
    if (!standing || !standing->group || standing->group->len < 2)
        return;
    const decision *revoked = made->revokes ? decision_it_replaces(state, made) : NULL;
    made->is_shared = true;
    EACH (grade, member, standing->group) {
        decision *copy = record_copy(&decision_shape, made);
        text_set(&copy->student, member->owner->id);
        g_autofree char *slot = slot_of(state, copy);
        const file_row *own = g_hash_table_lookup(rows, slot);
        bool has_own = member == standing || (own && !own->is_stale);
        made->is_shared &= member == standing || !has_own;
        /* Each member's copy of a comment has its own id, so the copy to revoke is found by its
         * text. */
        copy->revokes = 0;
        text_set(&copy->reason, revoked ? revoked->reason : made->reason);
        if (made->kind == DECIDE_EXTEND || made->kind == DECIDE_HANDED_IN)
            text_set(&copy->reason, "This was decided for your group.");
        if (has_own || (copy->delivery && !renumber(copy, standing, member)))
            record_free(&decision_shape, copy);
        else
            book_append(state->book, LOG_DECISIONS, copy);
    }
}

/* Rows are applied in three stages. `same-as` is first, since it bears on every other row. `file`
 * and `attach` are next, since they bear on the attempts' numbers. */
static int stage_of(const file_row *row)
{
    decision_kind kind = decision_row_kind(&row->words);
    return kind == DECIDE_SAME_AS ? 0 : kind == DECIDE_FILE || kind == DECIDE_ATTACH ? 1 : 2;
}

/* Adds the decisions of one stage to the book. Returns whether there were any. */
static bool take_stage(term *state, GPtrArray *rows, int stage)
{
    g_autoptr(GHashTable) said = rows_said(state);
    g_autoptr(GHashTable) last = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (file_row, row, rows) {
        if (stage_of(row) != stage)
            continue;
        row->made = decision_row_read(state, &row->words);
        row->made->source = g_strdup(row->source);
        row->made->row = row->number;
        row->made->by = *row->by ? text_brief(row->by, 60) : NULL;
        if (state->only_decides)
            require_seen(state, row);
        else
            take_as_seen(row);
        row->slot = slot_of(state, row->made);
        g_autofree char *seen = g_strconcat(row->saw, row->saw_work, row->saw_file, NULL);
        row->digest = digest_row(state, row->made, seen);
        row->is_stale = !state->only_decides && g_hash_table_contains(said, row->digest);
        if (!row->made->value &&
            (row->made->kind == DECIDE_DISMISS || row->made->kind == DECIDE_COMMENT))
            choose_revoked(state, row->made);
        const file_row *earlier = g_hash_table_lookup(last, row->slot);
        if (earlier && earlier->source == row->source && earlier->made->value && row->made->value)
            fatal("%san earlier row already decides this", row->words.where);
        if (!earlier || earlier->source == row->source || earlier->is_stale || !row->is_stale)
            g_hash_table_insert(last, row->slot, row);
    }
    bool added = false;
    EACH (file_row, row, rows) {
        if (!row->made || stage_of(row) != stage || g_hash_table_lookup(last, row->slot) != row ||
            !changes_anything(state, row))
            continue;
        if (row->is_stale && (row->made->value || !row->made->revokes))
            strings_add(state->notices,
                        "%sthis row was given before, so a newer decision stands. To apply it "
                        "again, change its reason.",
                        row->words.where);
        if (row->is_stale)
            continue;
        require_unchanged(state, row);
        if (!*row->saw_work)
            require_seen(state, row);
        note_replacement(state, row);
        if (!row->made->seen || row->made->kind != DECIDE_COMMENT)
            decision_row_require_target(state, row->made, row->words.where);
        share_with_group(state, row->made, last);
        book_append(state->book, LOG_DECISIONS, g_steal_pointer(&row->made));
        added = true;
    }
    return added;
}

static void note_rows_that_have_gone(term *state, GPtrArray *rows, GPtrArray *sources)
{
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (file_row, row, rows)
        g_hash_table_add(present, row->slot);
    g_autoptr(GPtrArray) in_force = decisions_in_force(state);
    EACH (decision, made, in_force) {
        g_autofree char *slot = slot_of(state, made);
        if (state->only_decides || !made->source || !strings_contain(sources, made->source) ||
            made->is_shared || g_hash_table_contains(present, slot))
            continue;
        strings_add(
            state->notices,
            "Still in force, though gone from %s: %s %s. To revoke it, add the row %s,%s,%s,none",
            files_base(made->source), decision_word(made), made->value,
            decision_subject(state, made), made->assignment, decision_word(made));
    }
}

void decision_files_give(term *state, char **paths)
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
    attempts_gather(state, true);
    for (int stage = 0; stage < 3; stage++)
        if (take_stage(state, rows, stage))
            attempts_gather(state, true);
    note_rows_that_have_gone(state, rows, sources);
    if (!state->only_decides)
        remember_rows(state, rows);
}
