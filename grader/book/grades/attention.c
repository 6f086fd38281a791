#include "book/grades/attention.h"

#include "book/grades/attempts.h"
#include "book/grades/attention_item.h"
#include "book/grades/fallen_scores.h"
#include "book/grades/grades.h"
#include "book/grades/stale_marks.h"
#include "book/grades/undated_or_past_cutoff.h"
#include "book/grades/ungraded_files.h"
#include "book/store/decisions_in_force.h"

#include <string.h>

static void add_verdicts(term *state, const grade *standing)
{
    g_autofree char *digest = attempt_digest(standing->counts);
    const attempt *counts = standing->counts;
    if (counts->chosen && !counts->by_choice &&
        10 * counts->verdict->score <= counts->verdict->max_score)
        attention_add(state, standing->owner, standing->due, "bad-file", digest,
                      "%s was graded as the only C file, and earns %g. It may be other work.",
                      counts->chosen->shown, counts->verdict->score);
    EACH (check_result, check, standing->final->checks) {
        g_autofree char *message =
            g_strdelimit(g_strdup(check->message ? check->message : check->title), "\n", ' ');
        g_autofree char *about = g_strconcat(digest, check->id, NULL);
        if (check->review)
            attention_add(state, standing->owner, standing->due, "review", about,
                          "The check \"%s\" needs a second look. %s", check->id, message);
        else if (check->cause && g_str_has_suffix(check->cause, "-file"))
            attention_add(state, standing->owner, standing->due, check->cause, digest, "%s",
                          message);
    }
}

static void add_lacking_file(term *state, const grade *standing)
{
    const decision *choice = decisions_find(standing->decisions, DECIDE_FILE);
    bool found = false;
    EACH (attempt, made, standing->attempts)
        found |= made->by_choice || made->sourceless;
    if (choice && !found)
        attention_add(
            state, standing->owner, standing->due, "no-such-file", choice->value,
            "Not applied: the book has no \"%s\" to grade. Give the download that has it.",
            choice->value);
}

/* Whether the student has no work for the assignments that a delivery was given for. The delivery
 * may then hold that work under the wrong name. `handed` may be NULL. */
static bool left_a_gap(const term *state, const grade *standing, const delivery *handed)
{
    if (!handed || handed->meant_for->len == 0)
        return false;
    EACH (char, id, handed->meant_for)
        if (term_grade(standing->owner, term_homework(state, id))->attempts->len > 0)
            return false;
    return true;
}

static void add_misplaced(term *state, const grade *standing)
{
    const delivery *counting = standing->counts ? standing->counts->from : NULL;
    bool counts = !standing->misplaced && counting && !standing->counts->by_choice &&
                  delivery_is_for_another(counting, standing->due->id);
    const delivery *handed = counts ? counting : standing->misplaced;
    if (!handed && left_a_gap(state, standing, standing->waiting))
        handed = standing->waiting;
    if (!handed && left_a_gap(state, standing, standing->once_misplaced))
        handed = standing->once_misplaced;
    if (!handed)
        return;
    EACH (decision, made, standing->decisions)
        if (made->stamp.run >= handed->stamp.run && made->kind != DECIDE_MARK &&
            made->kind != DECIDE_COMMENT && made->kind != DECIDE_DISMISS &&
            made->kind != DECIDE_OVERWRITE)
            return;
    g_autofree char *meant = strings_join(handed->meant_for, ", ");
    g_autofree char *about = g_strdup_printf("%s %d", meant, handed->stamp.id);
    attention_add(
        state, standing->owner, standing->due, "other-assignment",
        handed == standing->waiting ? meant : about, "This came in a download for %s%s", meant,
        counts ? ", and counts. Decide on an attempt, or dismiss this."
        : handed == standing->waiting
            ? ", with nothing for that. It is kept, and not yet graded."
            : ", so it changes no grade. To grade it, choose its file. Otherwise dismiss this.");
}

static void add_unmarked(term *state, const homework *due)
{
    int marked = 0;
    int unmarked = 0;
    int newest = 0;
    EACH (student, person, state->students) {
        const grade *standing = term_grade(person, due);
        if (!person->listed || !standing->counts || standing->final->excused)
            continue;
        bool lacks_one = false;
        EACH (check_result, check, standing->final->checks) {
            marked += check->status == STATUS_MANUAL && check->reason;
            lacks_one |= grade_awaits_mark(standing, check);
        }
        unmarked += lacks_one && attention_speaks_for_group(standing);
        newest = MAX(newest, standing->counts->from->stamp.id);
    }
    /* The item's id depends on the newest delivery, so new work undoes a dismissal. */
    g_autofree char *about = g_strdup_printf("%d", newest);
    if (marked > 0 && unmarked > 0)
        attention_add(state, NULL, due, "unmarked", about,
                      "Marking by hand has begun, and %d submission%s still to mark.", unmarked,
                      unmarked == 1 ? " is" : "s are");
}

static void add_identity(term *state, student *person)
{
    if (person->doubt)
        attention_add(state, person, NULL, "namesake", "", "%s", person->doubt);
    /* Once the item is dismissed, the work and its feedback are this student's alone. */
    person->may_be_group =
        person->may_be_group &&
        attention_add(state, person, NULL, "group", "",
                      "Canvas has this work under another name, which may be a group's. Only this "
                      "student has its grade. Give the download again, with a roster that has a "
                      "group column, or dismiss this.");
    if (!state->roster || person->enrolled)
        return;
    strings_add(state->unassigned,
                "%s: matches no one row of the roster, and so is not in the import file",
                person->id);
    if (!person->doubt && !person->ever_enrolled)
        attention_add(state, person, NULL, "not-on-roster", "",
                      "This matches no one row of the roster, and so is not in the import file. "
                      "Say who it is with same-as, or withdraw it. For a group, give the download "
                      "again with a roster that has a group column.");
}

static bool was_given(const student *person, const delivery *shared)
{
    EACH (delivery, handed, person->deliveries)
        if (handed->stamp.run == shared->stamp.run && g_strcmp0(handed->group, shared->group) == 0)
            return true;
    return false;
}

/* Lists the students whose group changed within one assignment. The first pass finds each group's
 * newest delivery, and the second compares each student with it. */
static void add_changed_groups(term *state, const homework *due)
{
    g_autoptr(GHashTable) newest_runs = g_hash_table_new(g_str_hash, g_str_equal);
    for (int compares = 0; compares < 2; compares++)
        EACH (student, person, state->students) {
            const grade *standing = term_grade(person, due);
            const delivery *last = NULL;
            bool has_moved = false;
            EACH (attempt, made, standing->attempts) {
                has_moved |=
                    last && made->from->sender && strcmp(last->group, made->from->group) != 0;
                last = made->from->sender ? made->from : last;
            }
            const delivery *newest = last ? g_hash_table_lookup(newest_runs, last->group) : NULL;
            if (last && (!newest || newest->stamp.run < last->stamp.run))
                g_hash_table_insert(newest_runs, last->group, (void *)last);
            if (compares && last && person->listed && (has_moved || !was_given(person, newest)) &&
                !attention_is_settled(standing, newest->stamp.run, true))
                attention_add(state, person, due, "group-changed", newest->origin,
                              has_moved
                                  ? "They now have the work of %s, but handed this in with another "
                                    "group before. Decide on an attempt, or dismiss this."
                                  : "%s has handed this in again, with other members. Decide on a "
                                    "score, or dismiss this.",
                              last->group);
        }
}

/* An instructor who has solved the assignment in starter/ would otherwise lose right work unawares.
 */
static void note_starters(term *state, const homework *due)
{
    g_autoptr(GPtrArray) ids = strings_new();
    EACH (student, person, state->students)
        if (term_grade(person, due)->sent_starter && term_grade(person, due)->attempts->len == 0)
            strings_add(ids, "%s", person->id);
    g_autofree char *list = strings_join(ids, ", ");
    g_autofree char *brief = text_brief(list, 200);
    if (*list && due->covered)
        strings_add(
            state->notices,
            "Not graded for %s, since it is just what starter/ has held: the work of %s. To "
            "grade it all the same, choose it with a file decision.",
            due->id, brief);
}

static void add_homework(term *state, const homework *due)
{
    guint sourceless = 0;
    guint waiting = 0;
    EACH (student, person, state->students) {
        const grade *standing = term_grade(person, due);
        sourceless += person->listed && standing->counts && standing->counts->sourceless;
        waiting += person->listed && standing->waiting;
    }
    if (sourceless > 0)
        attention_add(state, NULL, due, "no-source", "",
                      "The source of %u grade%s was never kept, so it cannot be regraded. Give the "
                      "download again.",
                      sourceless, plural(sourceless));
    note_starters(state, due);
    add_unmarked(state, due);
    doubtful_times_list_undated(state, due);
    add_changed_groups(state, due);
    if (waiting > 0)
        strings_add(state->notices, "Kept, and not yet graded: work for %s from %u student%s.",
                    due->id, waiting, plural(waiting));
}

void attention_gather(term *state)
{
    g_autoptr(GPtrArray) decisions = decisions_in_force(state);
    EACH (decision, made, decisions)
        if (made->kind == DECIDE_DISMISS)
            g_hash_table_insert(state->dismissed, g_strdup(made->value), made);
    g_autoptr(GHashTable) told = fallen_scores_list_together(state);
    ungraded_gather(state, state->nobody);
    EACH (student, person, state->students) {
        if (!person->listed)
            continue;
        add_identity(state, person);
        ungraded_gather(state, person);
        EACH (grade, standing, person->grades) {
            if (standing->attempts->len > 0) {
                stale_marks_list(state, standing);
                doubtful_times_list(state, standing);
            }
            if (standing->counts && !attention_is_settled(standing, 0, false))
                add_verdicts(state, standing);
            fallen_scores_list(state, standing, told);
            add_lacking_file(state, standing);
            add_misplaced(state, standing);
            stale_marks_list_lost(state, standing);
        }
    }
    EACH (homework, due, state->homeworks)
        add_homework(state, due);
    EACH (decision, made, decisions)
        if (made->kind == DECIDE_DISMISS && made->stamp.id > state->last_scored &&
            g_hash_table_lookup(state->dismissed, made->value))
            strings_add(state->notices,
                        "%s, row %d: no item has the id %s. Another decision may have settled it.",
                        made->source, made->row, made->value);
}
