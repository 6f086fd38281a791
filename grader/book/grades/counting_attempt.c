#include "book/grades/counting_attempt.h"

#include "book/grades/lateness.h"
#include "book/store/book_settings.h"
#include "book/store/decisions_in_force.h"

double grade_earned_by(const grade *standing, const attempt *made)
{
    return MAX(made->verdict->score - lateness_penalty(standing, made, made->verdict->max_score),
               0);
}

static bool is_held(const grade *standing, const attempt *made, const attempt *counting)
{
    double earned = grade_earned_by(standing, made);
    return (made->was_too_late || 10 * earned <= made->verdict->max_score) &&
           earned < grade_earned_by(standing, counting);
}

/* A `file` decision passes over the attempts that were there to choose from. */
static bool is_eligible(const grade *standing, const attempt *made)
{
    const decision *choice = decisions_find(standing->decisions, DECIDE_FILE);
    if (lateness_of(standing, made).is_past_cutoff)
        return false;
    if (!made->verdict || !choice || made->by_choice || made->from->stamp.run > choice->stamp.run)
        return made->verdict;
    EACH (attempt, other, standing->attempts)
        if (other->by_choice && other->verdict)
            return false;
    return true;
}

const attempt *grade_pinned_attempt(const grade *standing)
{
    const decision *pin = decisions_find(standing->decisions, DECIDE_ATTEMPT);
    EACH (attempt, made, standing->attempts)
        if (pin && made->verdict && made->from->stamp.id == pin->delivery)
            return made;
    return NULL;
}

static const attempt *attempt_by_policy(const grade *standing)
{
    const attempt *counting = NULL;
    EACH (attempt, made, standing->attempts)
        if (is_eligible(standing, made) &&
            (!counting ||
             (standing->due->policy.best_counts
                  ? grade_earned_by(standing, made) > grade_earned_by(standing, counting)
                  : !is_held(standing, made, counting))))
            counting = made;
    return counting;
}

/* An extension never costs: it does not let a weaker attempt displace the one that would count. */
const attempt *grade_choose_attempt(const grade *standing)
{
    grade unextended = *standing;
    unextended.is_unextended = true;
    const attempt *without = attempt_by_policy(&unextended);
    const attempt *with = attempt_by_policy(standing);
    if (grade_pinned_attempt(standing))
        return grade_pinned_attempt(standing);
    return without && with && grade_earned_by(standing, without) > grade_earned_by(standing, with)
               ? without
               : with;
}

const attempt *grade_held_attempt(const grade *standing)
{
    if (!standing->counts || standing->due->policy.best_counts || grade_pinned_attempt(standing))
        return NULL;
    const attempt *last = NULL;
    EACH (attempt, made, standing->attempts)
        last = is_eligible(standing, made) ? made : last;
    return last == standing->counts ? NULL : last;
}

const attempt *grade_past_cutoff(const grade *standing)
{
    const attempt *newest = NULL;
    EACH (attempt, made, standing->attempts)
        newest =
            made != standing->counts && lateness_of(standing, made).is_past_cutoff ? made : NULL;
    return decisions_find(standing->decisions, DECIDE_WITHDRAW) ? NULL : newest;
}

static char *too_late_setting(const grade *standing, const attempt *made)
{
    return g_strdup_printf("too late %s %d", standing->due->id, made->from->stamp.id);
}

void grade_recall_too_late(const term *state, const grade *standing)
{
    for (guint i = 1; i < standing->attempts->len; i++) {
        attempt *made = standing->attempts->pdata[i];
        g_autofree char *name = too_late_setting(standing, made);
        made->was_too_late = book_recall(state->book, name);
    }
}

void grade_remember_too_late(term *state, const grade *standing)
{
    if (!standing->counts || standing->due->policy.best_counts || grade_pinned_attempt(standing))
        return;
    const attempt *counting = attempt_by_policy(standing);
    bool is_newer = false;
    EACH (attempt, made, standing->attempts) {
        g_autofree char *name = is_newer ? too_late_setting(standing, made) : NULL;
        if (name && made->verdict &&
            (lateness_of(standing, made).is_past_cutoff ||
             (is_eligible(standing, made) && 10 * made->verdict->score > made->verdict->max_score)))
            book_remember(state->book, name, "yes");
        is_newer |= made == counting;
    }
}
