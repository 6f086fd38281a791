#include "suites/plain.h"

#include "base/files.h"
#include "course/kinds.h"
#include "explain/build.h"
#include "explain/fault.h"

#include <string.h>

static bool is_past_a_limit(const sandbox_outcome *outcome)
{
    return outcome->end == SANDBOX_OUT_OF_TIME || outcome->end == SANDBOX_OUT_OF_MEMORY;
}

bool plain_may_differ(const sandbox_outcome *outcome)
{
    const char *report = outcome->report->str;
    g_autoptr(fault) first = fault_parse(report, NULL);
    /* A plain run would hide it. */
    if (first && first->why == CAUSE_MEMORY_ERROR)
        return false;
    /* A nested function cannot be called through a pointer from the sanitizer's own stack. */
    return text_matches(": stack-overflow|PC is at a non-executable", report) ||
           (is_past_a_limit(outcome) && !text_matches("==ERROR|\n@fault (?!time)", report));
}

static bool build(ledger *marks, const char *program)
{
    g_autoptr(finding) problem = NULL;
    if (!marks->plain) {
        marks->plain = workspace_like(marks->space, marks->space->kind);
        marks->plain->is_plain = true;
        problem = explain_compile(marks->plain);
    }
    g_autofree char *path = files_join(marks->plain->folder, program);
    if (!problem && !files_exist(path))
        problem = marks->suite->kind->link(marks->plain, marks->suite);
    return !problem;
}

sandbox_outcome *plain_run(ledger *marks, sandbox_spec spec)
{
    const workspace *space = marks->space;
    if (space->is_plain || space->coverage || space->has_hung || !marks->suite->kind->link)
        return NULL;
    g_autoptr(sandbox_outcome) outcome = NULL;
    if (build(marks, spec.program)) {
        spec.folder = marks->plain->folder;
        outcome = workspace_run(marks->plain, &spec);
    }
    const trouble *met = marks->plain->trouble;
    if (met->certain)
        trouble_note(space->trouble, true, "%s", met->what);
    if (!outcome || is_past_a_limit(outcome) || outcome->end == SANDBOX_SIGNALLED ||
        strstr(outcome->report->str, "==ERROR"))
        return NULL;
    marks->needed_plain = true;
    return g_steal_pointer(&outcome);
}
