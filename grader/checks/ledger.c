#include "checks/ledger.h"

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
                if (g_regex_match(entry->check->lines, *line, 0, NULL))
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

void tally_charge(tally *entry, finding *found, bool hidden)
{
    tally_mark(entry, MARK_WRONG);
    /* A visible case is always the better one to show. */
    if (!found || (entry->first && (hidden || !entry->first->hidden))) {
        finding_free(found);
        return;
    }
    finding_free(entry->first);
    entry->first = found;
    found->hidden = hidden;
}

void ledger_end_case(ledger *book)
{
    EACH (tally, entry, book->tallies) {
        entry->right += entry->current == MARK_RIGHT;
        entry->unreached += entry->current == MARK_UNREACHED;
        entry->wrong += entry->current == MARK_WRONG;
        entry->current = MARK_NONE;
    }
}

sandbox_outcome *ledger_run(ledger *book, sandbox_spec spec)
{
    if (book->timeouts > 0)
        spec.cpu_seconds = shortened_cpu_seconds;
    sandbox_outcome *outcome = workspace_run(&spec);
    book->timeouts += outcome->cpu_seconds > spec.cpu_seconds || outcome->end == SANDBOX_BLOCKED ||
                      outcome->end == SANDBOX_OUT_OF_TIME;
    return outcome;
}

static int case_count(const tally *entry)
{
    return entry->right + entry->unreached + entry->wrong;
}

static bool mostly_works(const tally *entry)
{
    return entry->right > 0 && 2 * entry->right >= case_count(entry);
}

/* Without this, a program that does nothing would earn points for doing it cleanly. */
static bool has_what_it_needs(const ledger *book, const rubric_check *check)
{
    EACH (tally, entry, book->tallies)
        if (mostly_works(entry) &&
            g_strv_contains((const char *const *)check->needs, entry->check->id))
            return true;
    return !*check->needs;
}

/* Cases spoilt by another check's slip are forgiven, as long as most were not. */
static double points_earned(const tally *entry)
{
    int counted =
        2 * entry->unreached > case_count(entry) ? case_count(entry) : entry->right + entry->wrong;
    if (entry->right == counted)
        return entry->check->points;
    if (entry->check->kind != CHECK_OUTPUT)
        return 0;
    return floor(2 * entry->check->points * entry->right / counted) / 2;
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
    bool was_run = case_count(entry) > 0;
    bool counts = was_run && has_what_it_needs(book, entry->check);
    scored->score = counts ? points_earned(entry) : 0;
    scored->review = entry->for_review;
    if (entry->first) {
        check_fail(scored, entry->first);
    } else if (scored->score == entry->check->points) {
        scored->status = STATUS_PASS;
        scored->message = g_strdup(entry->evidence);
    } else {
        scored->message =
            g_strdup(was_run && !counts ? "This counts once more of the program works."
                                        : "This cannot be judged until what failed is mended.");
    }
    if (entry->wrong > 0 && case_count(entry) > 1) {
        scored->cases = case_count(entry);
        scored->cases_failed = entry->wrong;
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
