#include "suites/suites.h"

#include "explain/explain.h"

#include <string.h>

const check_kind leaks_check = {.name = "leaks"};

char *suite_program(const test_suite *suite)
{
    return g_strconcat("suite-", suite->id, ".out", NULL);
}

sandbox_spec suite_spec(const workspace *space, const test_suite *suite, const char *program,
                        const char *const *argv)
{
    sandbox_spec spec = workspace_spec(space, argv);
    spec.program = program;
    spec.has_home = true;
    spec.cpu_seconds = suite->seconds > 0 ? suite->seconds : spec.cpu_seconds;
    spec.memory =
        suite->megabytes > 0 && spec.memory ? (size_t)suite->megabytes * MEGABYTE : spec.memory;
    if (assignment_check(space->work->task, &leaks_check) && space->kind != BUILD_EDITED)
        workspace_set(&spec, RUN_COUNTS_LEAKS);
    return spec;
}

void suite_read_limits(ini *file, test_suite *suite)
{
    suite->seconds = ini_take_number(file, "time", 0.1, 600);
    suite->megabytes = ini_take_number(file, "memory", 16, 4096);
}

void suite_mark_leaks(ledger *marks, const char *program, const sandbox_outcome *outcome,
                      const char *where, bool hidden)
{
    tally *leaks = ledger_of_kind(marks, &leaks_check);
    const char *report = g_strrstr(outcome->report->str, "\n@leaked ");
    g_auto(GStrv) counts = report ? text_match("^\n@leaked (\\d{1,12}) (\\d{1,20})", report) : NULL;
    if (!leaks)
        return;
    tally_mark(leaks, counts ? MARK_RIGHT : MARK_UNREACHED);
    if (!counts || strcmp(counts[1], "0") == 0)
        return;
    bool is_one = strcmp(counts[1], "1") == 0;
    finding *found = finding_new(CAUSE_LEAK,
                                 "Your program never frees %s block%s of memory, with %s bytes in "
                                 "all. Each block needs a free.\n%s",
                                 counts[1], is_one ? "" : "s", counts[2], where);
    if (ledger_wants_finding(marks, leaks, hidden))
        explain_place(marks->space, program, report, found);
    if (found->line)
        g_string_append_printf(found->message, "\nThe line below allocated %s.",
                               is_one ? "it" : "one of them");
    ledger_charge(marks, leaks, found, hidden);
}

char *suite_command(const assignment *task, const test_case *trial)
{
    g_autofree char *safe = text_safe(trial->name);
    g_autofree char *name =
        text_matches("^[\\w.+-]+$", safe) ? g_strdup(safe) : g_shell_quote(safe);
    return g_strdup_printf("make run ASSIGN=%s CASE=%s", task->id, name);
}
