#include "book/grades/stale_marks.h"

#include "book/grades/attempts.h"
#include "book/grades/attention_item.h"
#include "book/grades/counting_attempt.h"
#include "book/grades/grades.h"
#include "book/store/decisions_in_force.h"

#include <string.h>

static void add_unseen_file(term *state, const grade *standing, const decision *mark)
{
    const outline_check *check = edition_manual_check(standing->due->outline, mark->check);
    const submitted_file *attached = check && mark->seen ? grade_attachment(standing, check) : NULL;
    if (attached && strcmp(attached->hash, mark->seen) != 0)
        attention_add(state, standing->owner, standing->due, "unseen-file", attached->hash,
                      "The mark \"%s %s\" was given before %s was accepted. Look at that and mark "
                      "again, or dismiss this.",
                      mark->check, mark->value, attached->shown);
}

/* A comment that is older than the work is no loss, since it was shown with the work before. */
static void add_unseen_work(term *state, const grade *standing, const decision *made)
{
    const attempt *counts = standing->counts;
    if (!counts || !attention_speaks_for_group(standing))
        return;
    g_autofree char *about = g_strdup_printf("%s %d", counts->work, made->stamp.id);
    if (made->work && strcmp(made->work, counts->work) != 0)
        attention_add(state, standing->owner, standing->due, "unseen-work", about,
                      "The mark \"%s %s\" was given for other code than now counts. Look at the "
                      "work and mark it again, or dismiss this.",
                      made->check, made->value);
    if (made->kind == DECIDE_COMMENT && !grade_shows(standing, made) &&
        made->stamp.run >= counts->from->stamp.run)
        attention_add(state, standing->owner, standing->due, "unseen-work", about,
                      "The %s is on an earlier version, so the student does not see it. Comment "
                      "again, and dismiss this.",
                      made->check);
}

static void add_set_aside(term *state, const grade *standing, const decision *mark)
{
    const result *final = standing->final;
    const outline_check *check = edition_manual_check(standing->due->outline, mark->check);
    if (!check || !final || final->excused)
        return;
    g_autofree char *about = g_strdup_printf("%d", mark->stamp.id);
    attention_add(state, standing->owner, standing->due, "mark-after-score", about,
                  "The mark \"%s %s\" came after a score, which stands: they have %g of %g. To "
                  "count the mark, give a new score that includes it. Otherwise dismiss this.",
                  mark->check, mark->value, final->score, final->max_score);
}

void stale_marks_list(term *state, const grade *standing)
{
    const attempt *held = grade_held_attempt(standing);
    const attempt *newest = standing->attempts->pdata[standing->attempts->len - 1];
    g_autofree char *digest = attempt_digest(held ? held : newest);
    const check_result *failure = held ? result_first_failure(held->verdict) : NULL;
    if (held && !attention_is_settled(standing, 0, false))
        attention_add(state, standing->owner, standing->due, "held-attempt", digest,
                      "Attempt %d earns %g (%s), so attempt %d still counts, with %g. Decide on an "
                      "attempt, or dismiss this.",
                      held->number, grade_earned_by(standing, held),
                      failure ? failure->cause : "late", standing->counts->number,
                      standing->earned);
    const decision *choice = decisions_find(standing->decisions, DECIDE_ATTEMPT);
    EACH (decision, made, standing->decisions) {
        /* Once an attempt has been chosen, a mark is judged by the version of the code that it was
         * given for, and not by its date. */
        const decision *latest =
            choice && made->kind == DECIDE_MARK && made->work && choice->stamp.run > made->stamp.run
                ? choice
                : made;
        bool knew_newest = newest->from->stamp.run <= latest->stamp.run;
        if (made->kind == DECIDE_MARK && knew_newest)
            add_unseen_file(state, standing, made);
        if (grade_sets_aside(standing, made))
            add_set_aside(state, standing, made);
        if (knew_newest)
            add_unseen_work(state, standing, made);
        bool was_about_the_work = made->kind == DECIDE_SCORE || made->kind == DECIDE_MARK ||
                                  made->kind == DECIDE_ATTEMPT || made->kind == DECIDE_WITHDRAW;
        g_autofree char *about =
            g_strdup_printf("%s %s %d", decision_word(made), made->value, newest->number);
        if (was_about_the_work && (!made->is_shared || attention_speaks_for_group(standing)) &&
            !knew_newest && newest->verdict)
            attention_add(state, standing->owner, standing->due, "newer-attempt", about,
                          "Attempt %d, whose checks earn %g after any late penalty, came after the "
                          "decision \"%s %s\". That "
                          "stays in force: change it, or dismiss this.",
                          newest->number, grade_earned_by(standing, newest), decision_word(made),
                          made->value);
    }
}

/* A mark from a later run clears the item, since it may be the lost mark under the check's new
 * id. */
void stale_marks_list_lost(term *state, const grade *standing)
{
    const decision *lost = NULL;
    EACH (decision, made, standing->decisions)
        if (made->kind == DECIDE_MARK && !edition_manual_check(standing->due->outline, made->check))
            lost = made;
        else if (made->kind == DECIDE_MARK && lost && made->stamp.run > lost->stamp.run)
            lost = NULL;
    if (lost && !attention_is_settled(standing, 0, false))
        attention_add(state, standing->owner, standing->due, "lost-mark", lost->check,
                      "The mark \"%s %s\" no longer counts, since there is no such check now. Give "
                      "it under the check's new id, or dismiss this.",
                      lost->check, lost->value);
}
