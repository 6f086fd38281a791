#include "score/points.h"

#include "course/kinds.h"

#include <math.h>

static int total(counts cases)
{
    return cases.right + cases.unreached + cases.wrong;
}

static bool is_mostly_tainted(const tally *entry)
{
    return total(entry->tainted) > total(entry->clean);
}

static double price_of_faults(const ledger *marks)
{
    return ledger_of_kind(marks, &clean_run_check)->check->points;
}

/* What a program does after a memory error is luck, so those cases are left out. A check that then
 * has too few is forgiven, as long as such checks are worth no more than the error costs. Past
 * that, an error would pay, and luck is all there is to go by. */
static bool forgives_tainted_checks(const ledger *marks)
{
    double points = 0;
    EACH (tally, entry, marks->tallies)
        points += is_mostly_tainted(entry) ? entry->check->points : 0;
    return points <= price_of_faults(marks);
}

static counts judged(const ledger *marks, const tally *entry)
{
    counts more =
        price_of_faults(marks) == 0 || (is_mostly_tainted(entry) && !forgives_tainted_checks(marks))
            ? entry->tainted
            : (counts){0};
    return (counts){entry->clean.right + more.right, entry->clean.unreached + more.unreached,
                    entry->clean.wrong + more.wrong};
}

static bool mostly_works(const ledger *marks, const tally *entry)
{
    counts cases = judged(marks, entry);
    return cases.right > 0 && 2 * cases.right >= total(cases);
}

/* Without this, a program that does nothing would earn points for doing it cleanly. */
static bool has_what_it_needs(const ledger *marks, const rubric_check *check)
{
    EACH (tally, entry, marks->tallies)
        if (mostly_works(marks, entry) &&
            g_strv_contains((const char *const *)check->needs, entry->check->id))
            return true;
    return !*check->needs;
}

/* Cases spoilt by another check's slip are forgiven, as long as most were not, and a crash has its
 * own price. */
static double share_right(const ledger *marks, counts cases)
{
    bool is_forgiven =
        2 * cases.unreached <= total(cases) &&
        (price_of_faults(marks) > 0 || !ledger_of_kind(marks, &clean_run_check)->first);
    int counted = is_forgiven ? cases.right + cases.wrong : total(cases);
    return cases.right == counted ? 1 : (double)cases.right / counted;
}

static double points_earned(const rubric_check *check, double share)
{
    if (share == 1)
        return check->points;
    return check->kind == &output_check ? floor(2 * check->points * share + 1e-9) / 2 : 0;
}

static const char *attachment_for(const rubric_check *check, const submission *work)
{
    EACH (handed_file, file, work->attachments)
        if (!file->refusal && strings_contain(check->files, file->name))
            return file->shown;
    return NULL;
}

static void score_automatic(check_result *scored, const ledger *marks, const tally *entry)
{
    counts cases = judged(marks, entry);
    bool was_run = total(entry->clean) + total(entry->tainted) > 0;
    bool earns = was_run && has_what_it_needs(marks, entry->check);
    double share = earns ? share_right(marks, cases) : 0;
    scored->score = points_earned(entry->check, share);
    scored->review = entry->for_review;
    if (entry->first && cases.wrong > 0) {
        check_fail(scored, entry->first);
    } else if (earns && total(cases) == 0) {
        scored->message = g_strdup("This cannot be judged until the memory error is mended.");
    } else if (share == 1 && cases.unreached > 0 && entry->check->kind == &clean_run_check) {
        scored->message = g_strdup("A crash or a hang in a test costs that test alone.");
    } else if (share == 1) {
        scored->status = STATUS_PASS;
        scored->message = g_strdup(entry->evidence);
    } else {
        scored->message =
            g_strdup(was_run && !earns ? "This counts once more of the program works."
                                       : "This cannot be judged until what failed is mended.");
    }
    if (cases.wrong > 0 && total(cases) > 1) {
        scored->cases = total(cases);
        scored->cases_failed = cases.wrong;
    }
}

static void leave_to_instructor(check_result *scored)
{
    scored->message = g_strdup_printf(
        "Its cases are all hidden, so only your instructor can give its %g point%s.",
        scored->max_score, plural(scored->max_score));
    scored->max_score = 0;
}

void points_award(const ledger *marks, const submission *work, result *graded)
{
    EACH (tally, entry, marks->tallies) {
        const rubric_check *check = entry->check;
        check_result *scored = result_add_check(graded, check->id, check->title, check->points);
        if (check->kind == &manual_check)
            check_describe_manual(scored, check->files, attachment_for(check, work));
        else if (check->suite && check->suite->cases->len == 0)
            leave_to_instructor(scored);
        else
            score_automatic(scored, marks, entry);
    }
    result_total(graded);
}
