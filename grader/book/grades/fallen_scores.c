#include "book/grades/fallen_scores.h"

#include "book/grades/attention_item.h"
#include "book/grades/counting_attempt.h"
#include "book/store/decisions_in_force.h"

#include <string.h>

static bool is_open_fall(const grade *standing, const score_entry *entry)
{
    return entry->fell && standing->earned < entry->fell_from &&
           !attention_is_settled(standing, entry->stamp.run, true);
}

/* Whether the same attempt was graded again, by other cases or by another grader. */
static bool is_from_regrade(const grade *standing, const score_entry *entry)
{
    guint place = 0;
    g_ptr_array_find(standing->scores, entry, &place);
    const score_entry *before = place > 0 ? standing->scores->pdata[place - 1] : NULL;
    return before && before->attempt == entry->attempt && before->edition != entry->edition;
}

/* Lists as one item the scores that a regrade or a new release changed in one run. Adds their
 * entries to `told`. */
static void add_changes_of_run(term *state, const homework *due, int run, GHashTable *told)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_autoptr(GPtrArray) changes = strings_new();
    EACH (student, person, state->students) {
        const grade *standing = term_grade(person, due);
        EACH (score_entry, entry, standing->scores) {
            bool is_open = entry->by_new_rules
                               ? !attention_is_settled(standing, run + 1, true)
                               : is_open_fall(standing, entry) && is_from_regrade(standing, entry);
            if (!person->listed || entry->stamp.run != run || !is_open)
                continue;
            g_ptr_array_add(entries, entry);
            strings_add(changes, "%s (%g to %g)", person->id, entry->fell_from, entry->earned);
        }
    }
    const score_entry *first = entries->len > 0 ? entries->pdata[0] : NULL;
    if (!first || (entries->len == 1 && !first->by_new_rules))
        return;
    EACH (score_entry, entry, entries)
        g_hash_table_add(told, entry);
    g_autofree char *about = g_strdup_printf("%d", run);
    g_autofree char *list = strings_join(changes, ", ");
    attention_add(state, NULL, due, first->by_new_rules ? "new-rules" : "scores-fell", about,
                  "%s: %s. Decide on a score for any that should stand, and dismiss this.",
                  first->by_new_rules ? "This release of rpskit changes what some work earns"
                                      : "A change to the assignment or the grader lowered these",
                  list);
}

GHashTable *fallen_scores_list_together(term *state)
{
    GHashTable *told = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (score_entry, entry, book_log(state->book, LOG_SCORES))
        if ((entry->fell || entry->by_new_rules) &&
            g_hash_table_add(runs, g_strdup_printf("%d %s", entry->stamp.run, entry->assignment)))
            add_changes_of_run(state, term_homework(state, entry->assignment), entry->stamp.run,
                               told);
    return told;
}

/* Whoever gives a time means its penalty, but may not know that an earlier attempt then earns more.
 */
static void add_fall_by_time(term *state, const grade *standing)
{
    const attempt *better = standing->counts;
    if (!better || !decisions_find(standing->decisions, DECIDE_HANDED_IN) ||
        decisions_find(standing->decisions, DECIDE_ATTEMPT) ||
        attention_is_settled(standing, 0, false))
        return;
    EACH (attempt, made, standing->attempts)
        if (made->verdict && made->number < standing->counts->number &&
            grade_earned_by(standing, made) > grade_earned_by(standing, better))
            better = made;
    g_autofree char *about = g_strdup_printf("by time %g %d", standing->earned, better->number);
    if (better != standing->counts)
        attention_add(state, standing->owner, standing->due, "score-fell", about,
                      "With the time that was given, attempt %d earns %g of the automatic points, "
                      "and counts. Attempt %d earns %g. Decide on an attempt, or dismiss this.",
                      standing->counts->number, standing->earned, better->number,
                      grade_earned_by(standing, better));
}

void fallen_scores_list(term *state, const grade *standing, GHashTable *told)
{
    guint listed = state->attention->len;
    EACH (score_entry, entry, standing->scores) {
        g_autofree char *about =
            g_strdup_printf("%g %g %d", entry->fell_from, entry->earned, entry->attempt);
        g_autofree char *now =
            standing->counts ? g_strdup_printf("%g", standing->earned) : g_strdup("nothing");
        if (is_open_fall(standing, entry) && !g_hash_table_contains(told, entry))
            attention_add(state, standing->owner, standing->due, "score-fell", about,
                          "Of the automatic points, the work earned %g, and now earns %s: %s. "
                          "Decide on an attempt or a "
                          "score, or dismiss this.",
                          entry->fell_from, now, entry->why);
    }
    if (state->attention->len == listed)
        add_fall_by_time(state, standing);
}
