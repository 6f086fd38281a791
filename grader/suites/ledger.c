#include "suites/ledger.h"

#include "course/kinds.h"
#include "suites/plain.h"

#include <string.h>

enum { PATIENCE = 2 };
static const double shortened_cpu_seconds = 0.2;

ledger *ledger_new(const assignment *task)
{
    ledger *marks = g_new(ledger, 1);
    *marks = (ledger){.task = task, .tallies = g_ptr_array_new(), .failed = g_ptr_array_new()};
    EACH (rubric_check, check, task->checks) {
        tally *entry = g_new0(tally, 1);
        entry->check = check;
        g_ptr_array_add(marks->tallies, entry);
    }
    return marks;
}

void ledger_free(ledger *marks)
{
    EACH (tally, entry, marks->tallies) {
        finding_free(entry->first);
        g_free(entry->evidence);
        g_free(entry);
    }
    g_ptr_array_unref(marks->tallies);
    g_ptr_array_unref(marks->failed);
    g_clear_pointer(&marks->plain, workspace_free);
    g_free(marks);
}

tally *ledger_of_kind(const ledger *marks, const check_kind *kind)
{
    EACH (tally, entry, marks->tallies)
        if (entry->check->kind == kind)
            return entry;
    return NULL;
}

tally *ledger_tally(const ledger *marks, const rubric_check *check)
{
    EACH (tally, entry, marks->tallies)
        if (entry->check == check)
            return entry;
    return NULL;
}

tally *ledger_owner(const ledger *marks, const test_suite *suite, const char *lines)
{
    g_auto(GStrv) each = text_lines(lines);
    tally *otherwise = NULL;
    EACH (tally, entry, marks->tallies) {
        if (entry->check->suite == suite && !entry->check->lines)
            otherwise = entry;
        else if (entry->check->suite == suite)
            for (char **line = each; *line; line++)
                if (pattern_matches(entry->check->lines, *line))
                    return entry;
    }
    return otherwise;
}

tally *ledger_spacing(const ledger *marks, tally *otherwise)
{
    tally *spacing = ledger_of_kind(marks, &spacing_check);
    return spacing ? spacing : otherwise;
}

void tally_mark(tally *entry, mark given)
{
    entry->current = MAX(entry->current, given);
}

static bool is_tainted(const ledger *marks, const tally *entry)
{
    return marks->tainted && entry->check->kind != &clean_run_check;
}

/* A visible case is the better one to show, and one without a memory error better still. */
bool ledger_wants_finding(const ledger *marks, const tally *entry, bool hidden)
{
    if (marks->only)
        return false;
    return !entry->first || 2 * is_tainted(marks, entry) + hidden <
                                2 * entry->first_is_tainted + entry->first->hidden;
}

void ledger_charge(const ledger *marks, tally *entry, finding *found, bool hidden)
{
    tally_mark(entry, MARK_WRONG);
    if (!found || !ledger_wants_finding(marks, entry, hidden)) {
        finding_free(found);
        return;
    }
    finding_free(entry->first);
    entry->first = found;
    entry->first_case = marks->trial;
    entry->first_is_tainted = is_tainted(marks, entry);
    found->hidden = hidden;
}

finding *ledger_run_suites(ledger *marks)
{
    finding *problem = NULL;
    EACH (test_suite, suite, marks->task->suites) {
        bool is_wanted = !marks->only;
        EACH (test_case, trial, suite->cases)
            is_wanted |= ledger_wants_case(marks, trial);
        marks->suite = suite;
        problem = problem || !is_wanted ? problem : suite->kind->run(marks, suite);
    }
    return problem;
}

bool ledger_wants_case(const ledger *marks, const test_case *trial)
{
    const workspace *space = marks->space;
    if (marks->only)
        return marks->failed->len < marks->most_failures &&
               g_ptr_array_find(marks->only, trial, NULL);
    return !(space->case_log && trial->hidden) &&
           (!space->only_case || strcmp(space->only_case, trial->name) == 0);
}

bool ledger_begin_case(ledger *marks, const test_case *trial)
{
    marks->trial = ledger_wants_case(marks, trial) ? trial : NULL;
    return marks->trial;
}

void ledger_end_case(ledger *marks)
{
    bool fails = false;
    EACH (tally, entry, marks->tallies) {
        fails |=
            entry->current == MARK_WRONG && !(marks->only && entry->check->kind == &spacing_check);
        counts *kind = is_tainted(marks, entry) ? &entry->tainted : &entry->clean;
        kind->right += entry->current == MARK_RIGHT;
        kind->unreached += entry->current == MARK_UNREACHED;
        kind->wrong += entry->current == MARK_WRONG;
        entry->current = MARK_NONE;
    }
    if (marks->trial && fails)
        g_ptr_array_add(marks->failed, (void *)marks->trial);
    if (marks->trial && marks->space->case_log && marks->suite->kind->names_cases)
        strings_add(marks->space->case_log, "%s  %s", fails ? "FAIL" : "ok  ", marks->trial->name);
    marks->trial = NULL;
    marks->tainted = false;
}

void ledger_charge_suite(ledger *marks, const test_suite *suite, finding *missing, bool hidden)
{
    EACH (tally, entry, marks->tallies)
        if (entry->check->suite == suite)
            tally_mark(entry, MARK_UNREACHED);
    EACH (tally, entry, marks->tallies)
        if (missing && entry->first && g_string_equal(entry->first->message, missing->message))
            g_clear_pointer(&missing, finding_free);
    if (missing)
        ledger_charge(marks, ledger_owner(marks, suite, ""), missing, hidden);
    ledger_end_case(marks);
}

sandbox_outcome *ledger_run(ledger *marks, sandbox_spec spec)
{
    const test_suite *suite = marks->suite;
    if (marks->timeouts > (suite->kind->is_patient || suite->seconds > 0 ? PATIENCE : 0))
        spec.cpu_seconds = MIN(spec.cpu_seconds, MAX(shortened_cpu_seconds, suite->seconds / 5));
    sandbox_outcome *outcome = workspace_run(marks->space, &spec);
    sandbox_outcome *plain =
        marks->timeouts == 0 && plain_may_differ(outcome) ? plain_run(marks, spec) : NULL;
    if (plain) {
        sandbox_outcome_free(outcome);
        outcome = plain;
    }
    marks->timeouts += outcome->cpu_seconds > spec.cpu_seconds || outcome->end == SANDBOX_BLOCKED ||
                       outcome->end == SANDBOX_OUT_OF_TIME;
    return outcome;
}
