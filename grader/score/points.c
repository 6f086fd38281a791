#include "score/points.h"

#include "course/kinds.h"

#include <math.h>

static amount plus(amount one, amount other)
{
    return (amount){one.cases + other.cases, one.weight + other.weight};
}

/* The sum of the cases that got a mark from `best` to `worst`. */
static amount marked(counts cases, mark best, mark worst)
{
    amount sum = {0};
    for (mark each = best; each <= worst; each++)
        sum = plus(sum, cases.with[each]);
    return sum;
}

static amount total(counts cases)
{
    return marked(cases, MARK_IDLE, MARK_WRONG);
}

static amount not_right(counts cases)
{
    return marked(cases, MARK_UNREACHED, MARK_WRONG);
}

/* If every case weighs nothing, the share goes by the number of cases. */
static double share_of(amount part, amount whole)
{
    return whole.weight > 0 ? part.weight / whole.weight : (double)part.cases / whole.cases;
}

static bool is_shared_out(const rubric_check *check)
{
    return (check->kind == &output_check || check->kind->earns_shares) && !check->is_all_or_nothing;
}

/* The tiny constants allow for rounding errors in the sums of weights. */
static double points_earned(const rubric_check *check, double share)
{
    if (share > 1 - 1e-12)
        return check->points;
    return is_shared_out(check) ? floor(100 * check->points * share + 1e-7) / 100 : 0;
}

/* What follows a memory error is luck, and the error has its own price. So what goes wrong in those
 * cases is forgiven, unless it would cost more than that price: then an error would pay. */
static bool forgives_tainted(const scoresheet *marks)
{
    double cost = 0;
    EACH (tally, entry, marks->tallies) {
        amount all = plus(total(entry->clean), total(entry->tainted));
        amount spoilt = not_right(entry->tainted);
        spoilt.weight -= entry->tainted.earned_in_part;
        if (spoilt.cases > 0)
            cost += entry->check->points - points_earned(entry->check, 1 - share_of(spoilt, all));
    }
    const tally *clean = scoresheet_of_kind(marks, &clean_run_check);
    double price = clean ? clean->check->points : 0;
    return price > 0 && cost <= price + 1e-9;
}

static counts judged(const scoresheet *marks, const tally *entry)
{
    counts all = entry->clean;
    bool forgives = forgives_tainted(marks);
    all.earned_in_part += forgives ? 0 : entry->tainted.earned_in_part;
    for (mark given = MARK_IDLE; given <= MARK_WRONG; given++) {
        amount *into = &all.with[forgives ? MIN(given, MARK_RIGHT) : given];
        *into = plus(*into, entry->tainted.with[given]);
    }
    return all;
}

static bool asks_for_something(const scoresheet *marks)
{
    EACH (tally, entry, marks->tallies)
        if (entry->asks_for_something)
            return true;
    return false;
}

/* A case that asks for nothing counts once the program has passed one that asks for something: of
 * the same check if that has any, or else of another. */
static amount cases_earned(const scoresheet *marks, const tally *entry)
{
    bool has_shown_more = !asks_for_something(marks);
    EACH (tally, other, marks->tallies)
        if (other->asks_for_something && (other == entry || !entry->asks_for_something))
            has_shown_more |= judged(marks, other).with[MARK_RIGHT].cases > 0;
    counts cases = judged(marks, entry);
    amount earned = marked(cases, has_shown_more ? MARK_IDLE : MARK_RIGHT, MARK_RIGHT);
    earned.weight += cases.earned_in_part;
    return earned;
}

static bool mostly_works(const scoresheet *marks, const tally *entry)
{
    amount earned = cases_earned(marks, entry);
    return (earned.cases > 0 || earned.weight > 0) &&
           2 * share_of(earned, total(judged(marks, entry))) >= 1;
}

/* A few heavy cases that fail do not make a program one that does nothing. */
static bool does_something(const scoresheet *marks, const tally *entry)
{
    int right = cases_earned(marks, entry).cases;
    return mostly_works(marks, entry) ||
           (right > 0 && 2 * right >= total(judged(marks, entry)).cases);
}

/* Without this, a program that does nothing would earn points for doing it cleanly. */
static bool has_what_it_needs(const scoresheet *marks, const rubric_check *check)
{
    if (!marks->has_acted && asks_for_something(marks))
        return false;
    EACH (tally, entry, marks->tallies)
        if (does_something(marks, entry) &&
            g_strv_contains((const char *const *)check->needs, entry->check->id))
            return true;
    return !*check->needs;
}

/* Cases spoilt by another check's slip are left out, as long as half of all the cases are right. */
static amount cases_counted(const scoresheet *marks, const tally *entry)
{
    counts cases = judged(marks, entry);
    if (mostly_works(marks, entry))
        cases.with[MARK_UNREACHED] = (amount){0};
    return total(cases);
}

/* How the score was worked out, in words that an instructor can read out at an appeal. */
static char *show_sum(const check_result *scored, amount earned, amount counted, int withheld,
                      bool has_parts)
{
    if (has_parts)
        return g_strdup_printf("cases that weigh %g, of which %g is right: %g of %g",
                               counted.weight, earned.weight, scored->score, scored->max_score);
    bool is_weighted = earned.weight != earned.cases || counted.weight != counted.cases;
    g_autofree char *weights =
        g_strdup_printf(", weighing %g of %g", earned.weight, counted.weight);
    const char *reason =
        withheld ? ". Cases that an empty program would pass count only once another passes" : "";
    int unjudged = counted.cases - earned.cases - withheld - scored->cases_failed;
    g_autofree char *others = g_strdup_printf(". Another slip kept %d from being judged", unjudged);
    return g_strdup_printf("%d of %d cases%s: %g of %g%s%s", earned.cases, counted.cases,
                           is_weighted ? weights : "", scored->score, scored->max_score, reason,
                           unjudged > 0 ? others : "");
}

static const char *attachment_for(const rubric_check *check, const submission *work)
{
    EACH (submitted_file, file, work->attachments)
        if (!file->refusal && strings_contain(check->files, file->name))
            return file->shown;
    return NULL;
}

/* For a check that no case shows to be wrong. NULL if it has passed. */
static const char *why_not_passed(const scoresheet *marks, const tally *entry, bool earns,
                                  double share)
{
    counts cases = judged(marks, entry);
    if (cases.with[MARK_CUT_OFF].cases > 0)
        return "Your program was stopped before it got this far. What it did not get to do counts "
               "as wrong.";
    if (total(cases).cases > 0 && (!earns || (share < 1 && not_right(cases).cases == 0)))
        return "This counts once more of the program works.";
    if (share < 1)
        return "This cannot be judged until what failed is mended.";
    if (not_right(entry->tainted).cases > 0)
        return "This cannot be judged in full until the memory error is mended.";
    if (cases.with[MARK_UNREACHED].cases > 0 && entry->check->kind == &output_check)
        return "This cannot be judged in full until what failed is mended.";
    if (entry->unjudged)
        return entry->unjudged;
    if (cases.with[MARK_UNREACHED].cases > 0 && entry->check->kind == &clean_run_check)
        return "A crash or a hang in a test costs that test alone.";
    return NULL;
}

static void score_automatic(check_result *scored, const scoresheet *marks, const tally *entry)
{
    counts cases = judged(marks, entry);
    bool earns = total(cases).cases > 0 && has_what_it_needs(marks, entry->check);
    amount earned = cases_earned(marks, entry);
    amount counted = cases_counted(marks, entry);
    double share = !earns ? 0 : earned.cases == counted.cases ? 1 : share_of(earned, counted);
    const char *why_not = why_not_passed(marks, entry, earns, share);
    scored->score = points_earned(entry->check, share);
    scored->review = entry->for_review;
    if (entry->first && cases.with[MARK_WRONG].cases > 0) {
        check_fail(scored, entry->first);
    } else {
        scored->status = why_not ? STATUS_SKIP : STATUS_PASS;
        scored->message = g_strdup(why_not ? why_not : entry->evidence);
    }
    int failed = marked(cases, MARK_CUT_OFF, MARK_WRONG).cases;
    if (failed > 0 && total(cases).cases > 1) {
        scored->cases = total(cases).cases;
        scored->cases_failed = failed;
    }
    if (earns && share < 1 && (counted.cases > 1 || share > 0) && is_shared_out(entry->check))
        scored->sum = show_sum(scored, earned, counted,
                               marked(cases, MARK_IDLE, MARK_RIGHT).cases - earned.cases,
                               cases.earned_in_part > 0);
}

static void leave_to_instructor(check_result *scored)
{
    scored->message = g_strdup_printf(
        "Its cases are all hidden, so only your instructor can give its %g point%s.",
        scored->max_score, plural(scored->max_score));
    scored->max_score = 0;
}

static void leave_unscored(check_result *scored)
{
    g_autofree char *said = g_steal_pointer(&scored->message);
    scored->message = g_strdup_printf("%s%sIts %g point%s will be given by your instructor, who "
                                      "has more programs to run them on.",
                                      said ? said : "", said ? "\n" : "", scored->max_score,
                                      plural(scored->max_score));
    scored->status = scored->status == STATUS_PASS ? STATUS_SKIP : scored->status;
    scored->score = scored->max_score = 0;
}

void points_award(const scoresheet *marks, const submission *work, result *graded)
{
    EACH (tally, entry, marks->tallies) {
        const rubric_check *check = entry->check;
        check_result *scored = result_add_check(graded, check->id, check->title, check->points);
        if (check->kind == &manual_check)
            check_describe_manual(scored, check->shown_files, attachment_for(check, work));
        else if (check->suite && check->suite->cases->len == 0)
            leave_to_instructor(scored);
        else
            score_automatic(scored, marks, entry);
        if (entry->is_unscored)
            leave_unscored(scored);
    }
    result_total(graded);
}
