#include "book/grades/grades.h"

#include "base/time.h"
#include "book/grades/counting_attempt.h"
#include "book/grades/lateness.h"
#include "book/store/decisions_in_force.h"

#include <string.h>

const submitted_file *grade_attachment(const grade *standing, const outline_check *check)
{
    const submitted_file *newest = NULL;
    EACH (attempt, made, standing->attempts)
        EACH (submitted_file, file, made->attachments)
            if (file->hash && (strings_contain(check->files, file->name) ||
                               (file == made->accepted && check->files->len > 0)))
                newest = file;
    return newest;
}

static result *result_without_work(const edition *outline, bool came_too_late)
{
    result *blank = result_new(outline->id, outline->title);
    g_autoptr(finding) nothing = finding_new(CAUSE_MISSING_FILE, "Nothing was handed in%s.",
                                             came_too_late ? " by the cutoff" : "");
    EACH (outline_check, check, outline->checks) {
        check_result *added = result_add_check(blank, check->id, check->title, check->points);
        if (check->manual)
            check_describe_manual(added, check->files, NULL);
        else if (!result_first_failure(blank))
            check_fail(added, nothing);
    }
    return blank;
}

bool grade_shows(const grade *standing, const decision *comment)
{
    bool is_there = !comment->seen;
    for (guint i = 0; !is_there && standing->counts && i < standing->counts->graded->len; i++)
        is_there = g_strcmp0(((submitted_file *)standing->counts->graded->pdata[i])->hash,
                             comment->seen) == 0;
    return is_there;
}

static result *grade_bare_result(const grade *standing)
{
    result *final = standing->counts
                        ? result_copy(standing->counts->verdict)
                        : result_without_work(standing->due->outline, grade_past_cutoff(standing));
    EACH (check_result, check, final->checks)
        EACH (outline_check, planned, standing->due->outline->checks) {
            const submitted_file *attached = grade_attachment(standing, planned);
            if (attached && check->status == STATUS_MANUAL && !strcmp(planned->id, check->id))
                check_describe_manual(check, planned->files, attached->shown);
        }
    return final;
}

/* Counting such a mark would only raise the maximum, and so lower the student's share. */
bool grade_sets_aside(const grade *standing, const decision *mark)
{
    const decision *score = decisions_find(standing->decisions, DECIDE_SCORE);
    return score && mark->kind == DECIDE_MARK && mark->since_run > score->stamp.run;
}

static const decision *mark_for(const grade *standing, const check_result *check)
{
    const decision *mark = NULL;
    EACH (decision, made, standing->decisions)
        if (check->status == STATUS_MANUAL && g_strcmp0(made->check, check->id) == 0)
            mark = made;
    return mark;
}

static double sum_of_maxima(const result *final)
{
    double whole = 0;
    EACH (check_result, check, final->checks)
        whole += check->max_score;
    return whole;
}

bool grade_awaits_mark(const grade *standing, const check_result *check)
{
    const result *final = standing->final;
    bool is_taken_in = final->adjusted && final->max_score >= sum_of_maxima(final);
    return standing->counts && check_awaits_mark(check) && !final->excused && !is_taken_in &&
           !mark_for(standing, check);
}

static void apply_marks(const grade *standing, result *final, bool only_shared)
{
    EACH (check_result, check, final->checks) {
        const decision *mark = mark_for(standing, check);
        if (!mark || (only_shared && !mark->is_shared))
            continue;
        if (!only_shared && grade_sets_aside(standing, mark)) {
            text_set(&check->message, "Your instructor's score stands in place of a mark.");
            continue;
        }
        check->score = MIN(decision_points(mark), check->max_score);
        g_free(check->reason);
        check->reason = decision_explanation(mark);
        /* "A person marks this" is true no longer. That a file is absent still is. */
        if (check->present != ANSWER_NO)
            text_set(&check->message, NULL);
    }
    EACH (decision, made, standing->decisions)
        if (made->kind == DECIDE_COMMENT && grade_shows(standing, made) &&
            (made->is_shared || !only_shared))
            g_ptr_array_add(final->comments,
                            record_copy(&suspect_shape, &(suspect_line){made->file, made->line,
                                                                        NULL, made->reason}));
    result_total(final);
}

result *grade_groups_result(const grade *standing)
{
    result *final = grade_bare_result(standing);
    apply_marks(standing, final, true);
    return final;
}

bool grade_is_revealed(const grade *standing)
{
    bool is_closed = lateness_is_closed(standing);
    for (guint i = 0; standing->group && i < standing->group->len; i++)
        is_closed &= lateness_is_closed(standing->group->pdata[i]);
    return standing->due->revealed && is_closed;
}

static void describe_attempt(const grade *standing, result *final)
{
    const attempt *counting = standing->counts;
    const attempt *held = grade_held_attempt(standing);
    const decision *choice = decisions_find(standing->decisions, DECIDE_FILE);
    const decision *pin = decisions_find(standing->decisions, DECIDE_ATTEMPT);
    final->attempt = standing->attempts->len > 1 ? counting->number : 0;
    final->late = lateness_of(standing, counting).is_late;
    if (counting->sourceless)
        strings_add(final->remarks,
                    "The source of this work was never kept, so its grade stands as it was given.");
    if (choice && (counting->by_choice || counting->sourceless)) {
        final->file_reason = g_strdup(choice->reason);
        strings_add(final->remarks, "Your instructor chose this file: %s", choice->reason);
    }
    if (grade_pinned_attempt(standing))
        strings_add(final->remarks, "Your instructor chose attempt %d: %s", counting->number,
                    pin->reason);
    else if (held)
        strings_add(final->remarks, "Your newer attempt earns %g, so this one still counts.",
                    grade_earned_by(standing, held));
    else if (standing->due->policy.best_counts && final->attempt)
        strings_add(final->remarks, "Of your %u attempts, this is the best.",
                    standing->attempts->len);
    deadline own = lateness_deadline(standing);
    g_autofree char *due = lateness_format(own.due);
    if (own.extension)
        strings_add(final->remarks, "Your due date is %s: %s", due, own.extension->reason);
}

static void explain_cutoff(const grade *standing, result *final)
{
    g_autofree char *time =
        lateness_format(lateness_of(standing, grade_past_cutoff(standing)).time);
    g_autofree char *cutoff = time_format(standing->due->policy.cutoff);
    strings_add(final->remarks, "What you handed in at %s does not count, since the cutoff was %s.",
                time, cutoff);
}

static void apply_score(const grade *standing, const decision *made, result *final)
{
    double whole = sum_of_maxima(final);
    double points = MIN(decision_points(made), whole);
    final->adjusted = g_memdup2(&(score_change){final->score, points, g_strdup(made->reason)},
                                sizeof(score_change));
    double penalty =
        standing->counts ? lateness_penalty(standing, standing->counts, final->max_score) : 0;
    if (!standing->counts)
        strings_add(final->remarks, "Your instructor gave this score: %s", made->reason);
    else
        strings_add(final->remarks, "Your instructor changed the score from %g%s: %s",
                    MAX(final->score - penalty, 0), penalty > 0 ? " (after the late penalty)" : "",
                    made->reason);
    final->score = points;
    /* A score above the maximum so far must include manual checks that have no mark yet. */
    if (points > final->max_score)
        final->max_score = whole;
}

static void apply_points(grade *standing, result *final)
{
    const decision *score = decisions_find(standing->decisions, DECIDE_SCORE);
    g_autoptr(GPtrArray) adjustments = g_ptr_array_new();
    for (int is_own = 0; is_own < 2; is_own++)
        EACH (decision, made, is_own ? standing->decisions : standing->inherited)
            if (made->kind == DECIDE_ADJUST)
                g_ptr_array_add(adjustments, made);
    if (score)
        apply_score(standing, score, final);
    else if (standing->counts)
        final->penalty = lateness_penalty(standing, standing->counts, final->max_score);
    if (standing->counts)
        lateness_explain(standing, score ? 0 : final->max_score, final->penalty, final->remarks);
    EACH (decision, adjust, adjustments)
        final->adjustment += decision_points(adjust);
    double change = final->adjustment - final->penalty;
    double total = change == 0 ? final->score : points_to_cents(final->score + change);
    EACH (decision, adjust, adjustments)
        strings_add(final->remarks, "Your instructor adjusted the score by %+g%s: %s",
                    decision_points(adjust), total > final->max_score ? ", up to the maximum" : "",
                    adjust->reason);
    standing->overturned = (score || decisions_find(standing->decisions, DECIDE_ADJUST)) &&
                           final->score + final->adjustment >= final->max_score;
    final->score = total > 0 ? MIN(total, final->max_score) : 0;
}

static bool gives_a_result(const grade *standing)
{
    if (decisions_excuse(standing))
        return true;
    return !decisions_find(standing->decisions, DECIDE_WITHDRAW) &&
           (standing->counts || grade_past_cutoff(standing) ||
            decisions_find(standing->decisions, DECIDE_SCORE) ||
            decisions_find(standing->decisions, DECIDE_MARK));
}

static void compute(grade *standing)
{
    const decision *excuse = decisions_excuse(standing);
    const decision *admit = decisions_find(standing->decisions, DECIDE_ADMIT);
    bool withdrawn = decisions_find(standing->decisions, DECIDE_WITHDRAW);
    standing->counts = withdrawn ? NULL : grade_choose_attempt(standing);
    standing->earned = standing->counts ? grade_earned_by(standing, standing->counts) : -1;
    if (!gives_a_result(standing))
        return;
    result *final = standing->final = grade_bare_result(standing);
    apply_marks(standing, final, false);
    if (standing->counts)
        describe_attempt(standing, final);
    if (grade_past_cutoff(standing))
        explain_cutoff(standing, final);
    if (admit)
        final->admission = g_memdup2(
            &(admission){!strcmp(admit->value, "yes"), g_strdup(admit->reason)}, sizeof(admission));
    if (admit && final->admission->admit)
        strings_add(final->remarks, "Your instructor admitted it: %s", admit->reason);
    apply_points(standing, final);
    final->excused = excuse;
    if (excuse)
        strings_add(final->remarks, "You are excused from this assignment: %s", excuse->reason);
}

static int compare_due_dates(const void *left, const void *right)
{
    gint64 one = (*(homework *const *)left)->policy.due;
    gint64 other = (*(homework *const *)right)->policy.due;
    return (one > other) - (one < other);
}

void grades_compute(term *state)
{
    g_autoptr(GPtrArray) by_date = g_ptr_array_new();
    g_ptr_array_extend(by_date, state->homeworks, NULL, NULL);
    g_ptr_array_sort(by_date, compare_due_dates);
    EACH (student, person, state->students) {
        int free_days = state->late_days;
        EACH (homework, due, by_date) {
            grade *standing = term_grade(person, due);
            standing->free_days = free_days;
            grade_recall_too_late(state, standing);
            compute(standing);
            if (standing->counts && !standing->final->excused && !standing->final->adjusted)
                free_days -= lateness_of(standing, standing->counts).free_days;
        }
    }
}

char *grade_cell(const grade *standing)
{
    if (!standing->final || standing->final->excused)
        return g_strdup(standing->final ? "EX" : "");
    return g_strdup_printf("%g", standing->final->score);
}
