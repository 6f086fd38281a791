#include "book/grades/score_history.h"

#include "book/grades/counting_attempt.h"
#include "book/grades/grades.h"
#include "book/grades/lateness.h"
#include "book/people/identity_of_delivery.h"
#include "book/people/people_by_key.h"
#include "book/store/book_settings.h"
#include "book/store/decisions_in_force.h"

#include <string.h>

/* Where two ids were joined, the scores under the id that stays are used. The other id's scores are
 * used only if there are none. */
void scores_recall(term *state)
{
    for (int own = 1; own >= 0; own--)
        EACH (score_entry, entry, book_log(state->book, LOG_SCORES)) {
            const student *person = term_student(state, entry->student);
            if (!person || own != (!entry->id || strcmp(entry->id, person->id) == 0))
                continue;
            GPtrArray *scores = term_grade(person, term_homework(state, entry->assignment))->scores;
            const score_entry *last = scores->len ? scores->pdata[scores->len - 1] : NULL;
            if (own || !last || (last->id && strcmp(last->id, person->id) != 0))
                g_ptr_array_add(scores, entry);
        }
}

static char *explain_change(const term *state, const grade *standing, const score_entry *before,
                            const score_entry *now)
{
    g_autoptr(GPtrArray) causes = strings_new();
    GPtrArray *editions = book_log(state->book, LOG_EDITIONS);
    const edition *old = before && before->edition ? editions->pdata[before->edition - 1] : NULL;
    bool same_attempt = before && now->attempt == before->attempt;
    if (now->attempt && !same_attempt)
        strings_add(causes, "attempt %d counts", now->attempt);
    const edition *outline = standing->due->in_force;
    if (old && outline && same_attempt && now->earned != before->earned) {
        if (strcmp(old->cases, outline->cases) != 0)
            strings_add(causes, "the assignment was changed");
        else if (strcmp(old->tools, outline->tools) != 0)
            strings_add(causes, "the grader or compiler was changed");
        else if (!standing->steered)
            strings_add(causes, "the late rules, the free days or the work's time were changed");
    }
    for (guint i = 0; standing->new_decisions && i < standing->new_decisions->len; i++) {
        const decision *made = standing->new_decisions->pdata[i];
        strings_add(causes, "the decision \"%s\" was %s", decision_word(made),
                    made->value ? "made" : "taken back");
    }
    if (!standing->counts && grade_past_cutoff(standing))
        strings_add(causes, "the work came after the cutoff");
    if (causes->len == 0)
        strings_add(causes, "the policy or the roster was changed");
    if (standing->counts && standing->final && standing->final->penalty > 0)
        strings_add(causes, "the late penalty was %g%%",
                    lateness_of(standing, standing->counts).percent);
    return strings_join(causes, "; ");
}

static void record(term *state, grade *standing, bool tell)
{
    const score_entry *before =
        standing->scores->len ? standing->scores->pdata[standing->scores->len - 1] : NULL;
    g_autofree char *cell = grade_cell(standing);
    const char *was = before ? before->cell : "";
    score_entry now = {.student = standing->counts
                                      ? (char *)identity_key_of(state, standing->counts->from)
                                      : standing->owner->id,
                       .id = standing->owner->id,
                       .assignment = (char *)standing->due->id,
                       .cell = cell,
                       .earned = standing->earned,
                       .attempt = standing->counts ? standing->counts->number : 0,
                       .edition = standing->due->in_force ? standing->due->in_force->stamp.id : 0};
    if (!strcmp(was, cell) &&
        (!before || (before->earned == now.earned && before->attempt == now.attempt)))
        return;
    now.fell = before && now.earned < before->earned && !standing->steered;
    now.by_new_rules = before && before->attempt && before->earned != now.earned &&
                       !standing->new_decisions && book_was_upgraded(state->book) &&
                       !standing->in_downloads;
    now.fell_from = now.fell || now.by_new_rules ? before->earned : 0;
    score_entry *kept = record_copy(&score_shape, &now);
    kept->why = explain_change(state, standing, before, &now);
    book_append(state->book, LOG_SCORES, kept);
    g_ptr_array_add(standing->scores, kept);
    const student *person = standing->owner;
    const char *name = term_name_beside_id(person);
    /* A decided score may have raised the maximum too. */
    g_autofree char *scale =
        standing->final && standing->final->adjusted && !standing->final->excused
            ? g_strdup_printf(" of %g", standing->final->max_score)
            : g_strdup("");
    if (tell && person->listed && strcmp(was, cell) != 0)
        strings_add(state->notices, "Changed: %s, %s: %s -> %s%s%s%s", person->id,
                    standing->due->id, *was ? was : "nothing", *cell ? cell : "nothing", scale,
                    name ? "  " : "", name ? name : "");
}

void scores_record(term *state)
{
    scores_recall(state);
    EACH (homework, due, state->homeworks) {
        bool had_any = false;
        EACH (student, person, state->students)
            had_any |= term_grade(person, due)->scores->len > 0;
        EACH (student, person, state->students) {
            record(state, term_grade(person, due), had_any);
            grade_remember_too_late(state, term_grade(person, due));
        }
    }
    /* So that this run sees the scores as the next will. */
    EACH (student, person, state->students)
        EACH (grade, standing, person->grades)
            g_ptr_array_set_size(standing->scores, 0);
    scores_recall(state);
    book_remember_number(state->book, DECISIONS_SCORED,
                         (int)book_log(state->book, LOG_DECISIONS)->len);
}
