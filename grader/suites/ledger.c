#include "suites/ledger.h"

#include <math.h>
#include <string.h>

static const double shortened_cpu_seconds = 0.2;

ledger *ledger_new(const assignment *task)
{
    ledger *book = g_new(ledger, 1);
    *book = (ledger){.task = task, .tallies = g_ptr_array_new()};
    EACH (rubric_check, check, task->checks) {
        tally *entry = g_new0(tally, 1);
        entry->check = check;
        g_ptr_array_add(book->tallies, entry);
    }
    return book;
}

void ledger_free(ledger *book)
{
    EACH (tally, entry, book->tallies) {
        finding_free(entry->first);
        g_free(entry->evidence);
        g_free(entry);
    }
    g_ptr_array_unref(book->tallies);
    g_free(book);
}

tally *ledger_of_kind(const ledger *book, check_kind kind)
{
    EACH (tally, entry, book->tallies)
        if (entry->check->kind == kind)
            return entry;
    return NULL;
}

tally *ledger_owner(const ledger *book, const test_suite *suite, const char *lines)
{
    g_auto(GStrv) each = text_lines(lines);
    tally *otherwise = NULL;
    EACH (tally, entry, book->tallies) {
        if (entry->check->suite == suite && !entry->check->lines)
            otherwise = entry;
        else if (entry->check->suite == suite)
            for (char **line = each; *line; line++)
                if (pattern_matches(entry->check->lines, *line))
                    return entry;
    }
    return otherwise;
}

tally *ledger_spacing(const ledger *book, tally *otherwise)
{
    tally *spacing = ledger_of_kind(book, CHECK_SPACING);
    return spacing ? spacing : otherwise;
}

void tally_mark(tally *entry, mark given)
{
    entry->current = MAX(entry->current, given);
}

static bool is_tainted(const ledger *book, const tally *entry)
{
    return book->tainted && entry->check->kind != CHECK_CLEAN_RUN;
}

/* A visible case is the better one to show, and one without a memory error better still. */
bool ledger_wants_finding(const ledger *book, const tally *entry, bool hidden)
{
    return !entry->first || 2 * is_tainted(book, entry) + hidden <
                                2 * entry->first_is_tainted + entry->first->hidden;
}

void ledger_charge(const ledger *book, tally *entry, finding *found, bool hidden)
{
    tally_mark(entry, MARK_WRONG);
    if (!found || !ledger_wants_finding(book, entry, hidden)) {
        finding_free(found);
        return;
    }
    finding_free(entry->first);
    entry->first = found;
    entry->first_is_tainted = is_tainted(book, entry);
    found->hidden = hidden;
}

void ledger_end_case(ledger *book)
{
    EACH (tally, entry, book->tallies) {
        counts *kind = is_tainted(book, entry) ? &entry->tainted : &entry->clean;
        kind->right += entry->current == MARK_RIGHT;
        kind->unreached += entry->current == MARK_UNREACHED;
        kind->wrong += entry->current == MARK_WRONG;
        entry->current = MARK_NONE;
    }
    book->tainted = false;
}

sandbox_outcome *ledger_run(ledger *book, sandbox_spec spec)
{
    if (book->timeouts > 0)
        spec.cpu_seconds = shortened_cpu_seconds;
    sandbox_outcome *outcome = workspace_run(book->space, &spec);
    book->timeouts += outcome->cpu_seconds > spec.cpu_seconds || outcome->end == SANDBOX_BLOCKED ||
                      outcome->end == SANDBOX_OUT_OF_TIME;
    return outcome;
}

static int total(counts cases)
{
    return cases.right + cases.unreached + cases.wrong;
}

static bool is_mostly_tainted(const tally *entry)
{
    return total(entry->tainted) > total(entry->clean);
}

/* What a program does after a memory error is luck, so those cases are left out. A check that then
 * has too few is forgiven, as long as such checks are worth no more than the error costs. Past
 * that, an error would pay, and luck is all there is to go by. */
static bool forgives_tainted_checks(const ledger *book)
{
    double points = 0;
    EACH (tally, entry, book->tallies)
        points += is_mostly_tainted(entry) ? entry->check->points : 0;
    return points <= ledger_of_kind(book, CHECK_CLEAN_RUN)->check->points;
}

static counts judged(const ledger *book, const tally *entry)
{
    counts more =
        is_mostly_tainted(entry) && !forgives_tainted_checks(book) ? entry->tainted : (counts){0};
    return (counts){entry->clean.right + more.right, entry->clean.unreached + more.unreached,
                    entry->clean.wrong + more.wrong};
}

static bool mostly_works(const ledger *book, const tally *entry)
{
    counts cases = judged(book, entry);
    return cases.right > 0 && 2 * cases.right >= total(cases);
}

/* Without this, a program that does nothing would earn points for doing it cleanly. */
static bool has_what_it_needs(const ledger *book, const rubric_check *check)
{
    EACH (tally, entry, book->tallies)
        if (mostly_works(book, entry) &&
            g_strv_contains((const char *const *)check->needs, entry->check->id))
            return true;
    return !*check->needs;
}

/* Cases spoilt by another check's slip are forgiven, as long as most were not. */
static double points_earned(const tally *entry, counts cases)
{
    int counted = 2 * cases.unreached > total(cases) ? total(cases) : cases.right + cases.wrong;
    if (cases.right == counted)
        return entry->check->points;
    if (entry->check->kind != CHECK_OUTPUT)
        return 0;
    return floor(2 * entry->check->points * cases.right / counted) / 2;
}

static const char *attachment_for(const rubric_check *check, const submission *work)
{
    EACH (handed_file, file, work->attachments)
        if (!file->refusal && strings_contain(check->files, file->name))
            return file->shown;
    return NULL;
}

static void score_automatic(check_result *scored, const ledger *book, const tally *entry)
{
    counts cases = judged(book, entry);
    bool was_run = total(entry->clean) + total(entry->tainted) > 0;
    bool earns = was_run && has_what_it_needs(book, entry->check);
    scored->score = earns ? points_earned(entry, cases) : 0;
    scored->review = entry->for_review;
    if (entry->first && cases.wrong > 0) {
        check_fail(scored, entry->first);
    } else if (earns && total(cases) == 0) {
        scored->message = g_strdup("This cannot be judged until the memory error is mended.");
    } else if (scored->score == entry->check->points) {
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

void ledger_score(const ledger *book, const submission *work, result *graded)
{
    EACH (tally, entry, book->tallies) {
        const rubric_check *check = entry->check;
        check_result *scored = result_add_check(graded, check->id, check->title, check->points);
        if (check->kind == CHECK_MANUAL)
            check_describe_manual(scored, check->files, attachment_for(check, work));
        else
            score_automatic(scored, book, entry);
    }
    result_total(graded);
}
