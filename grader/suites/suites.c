#include "suites/suites.h"

#include "base/fatal.h"
#include "compile/run_built_program.h"
#include "explain/run_failure.h"
#include "toolchain/environment_variables.h"

#include <string.h>

guint suite_processes(const build *made, const test_suite *suite)
{
    bool is_alone = made->is_one_process && suite->kind->has_main && !suite->kind->runs_scripts;
    return is_alone ? 0 : suite->processes;
}

sandbox_spec suite_spec(const build *made, const test_suite *suite, const case_settings *limits,
                        const char *program, const char *const *argv)
{
    sandbox_spec spec = run_spec(made, argv);
    spec.program = program;
    spec.has_home = true;
    spec.supplied[SUPPLIED_BY_SUITE] = suite->files;
    /* A program may open any file by name, and only a reference can show that it opens none of
     * those that were set aside. */
    if (suite->set_aside && !assignment_has_reference(made->space->work->task))
        spec.supplied[SUPPLIED_SET_ASIDE] = suite->set_aside;
    spec.cpu_seconds = limits->seconds > 0 ? limits->seconds : spec.cpu_seconds;
    spec.memory = limits->megabytes > 0 ? (size_t)limits->megabytes * MEGABYTE : spec.memory;
    spec.options.counts_leaks = assignment_check(made->space->work->task, &leaks_check);
    spec.processes = suite_processes(made, suite);
    if (spec.processes) {
        spec.role = SANDBOX_FAMILY;
        spec.sleep_seconds = MAX(limits->seconds, SANDBOX_SLEEP_SECONDS);
        environment_add_for_commands(&spec);
    }
    return spec;
}

static finding *describe_leak(GPtrArray *events, const run_event **first)
{
    const run_event *file = *first = events_find(events, EVENT_OPEN_FILE);
    g_autofree char *path = file ? text_brief(file->text, 100) : NULL;
    if (file)
        return finding_new(
            CAUSE_LEAK, "Your program never closes the file %s. Each fopen needs an fclose.", path);
    if ((*first = events_find(events, EVENT_UNJOINED)))
        return finding_new(CAUSE_LEAK, "Your program never joins one of its threads. Each "
                                       "pthread_create needs a pthread_join, or a pthread_detach.");
    guint64 blocks = 0;
    guint64 bytes = 0;
    EACH (run_event, event, events) {
        blocks += event->kind == EVENT_LEAK ? (guint64)event->value : 0;
        bytes += event->kind == EVENT_LEAK ? (guint64)event->other : 0;
    }
    *first = events_find(events, EVENT_LEAK);
    return !*first ? NULL
                   : finding_new(CAUSE_LEAK,
                                 "Your program never frees %" G_GUINT64_FORMAT
                                 " block%s of memory, with %" G_GUINT64_FORMAT
                                 " bytes in all. Each block needs a free.",
                                 blocks, plural((double)blocks), bytes);
}

static const run_event *last_leak(GPtrArray *events)
{
    const run_event *last = NULL;
    EACH (run_event, event, events)
        last = event->kind == EVENT_LEAK ? event : last;
    return last;
}

void suite_mark_leaks(verdict *marks, mark so_far, const char *where)
{
    const case_run *did = marks->did;
    check_mark *leaks = verdict_of_kind(marks, &leaks_check);
    if (!leaks)
        return;
    leaks->doubt = did->unchecked;
    /* A plain build does not count leaks. */
    bool is_uncounted = did->linked->made->options.is_plain && so_far != MARK_CUT_OFF;
    mark_give(leaks, is_uncounted ? (did->unchecked ? MARK_RIGHT : MARK_NONE) : so_far);
    const run_event *first = NULL;
    finding *found = so_far == MARK_RIGHT ? describe_leak(did->events, &first) : NULL;
    if (!found)
        return;
    g_string_append_printf(found->message, "\n%s", where);
    if (verdict_explains(marks, leaks))
        explain_place(did->linked->made, did->linked->program, first, found);
    if (found->line)
        g_string_append_printf(found->message, "\nThe line below %s.",
                               first->kind == EVENT_OPEN_FILE  ? "opened it"
                               : first->kind == EVENT_UNJOINED ? "starts a thread"
                               : first->value == 1 && first == last_leak(did->events)
                                   ? "allocated it"
                                   : "allocated one of them");
    mark_charge(leaks, found);
}

finding *suite_explain_fault(const verdict *marks, const check_mark *entry)
{
    const case_run *spoilt = case_run_with_memory_error(marks->did);
    const case_run *did = spoilt ? spoilt : marks->did;
    return explain_run(did->linked->made,
                       verdict_explains(marks, entry) ? did->linked->program : NULL, did->events,
                       did->ends_process ? did->outcome : NULL);
}

check_mark *suite_mark_clean(verdict *marks, mark given)
{
    check_mark *clean = verdict_of_kind(marks, &clean_run_check);
    mark_give(clean, given);
    clean->doubt = marks->did->unchecked;
    return clean;
}

void suite_require_clean(const build *made, const char *program, const sandbox_outcome *outcome,
                         const char *where)
{
    run_require_no_trouble(made);
    const run_event *refusal = events_refusal(outcome->events);
    if (refusal)
        fatal("in %s, the reference calls %s, and the sandbox refuses that: see docs/security.md%s",
              where, explain_refused_call(refusal),
              *refusal->text ? ", and put a case's files in its NAME.files/" : "");
    finding *fault = explain_run(made, program, outcome->events, outcome);
    if (fault)
        fatal("the reference does not run cleanly in %s: %s", where,
              g_strdelimit(fault->message->str, "\n", ' '));
}

char *suite_command(const char *target, const assignment *task, const test_case *trial)
{
    g_autofree char *safe = text_safe(trial->name);
    g_autofree char *name =
        text_matches("^[\\w.+-]+$", safe) ? g_strdup(safe) : g_shell_quote(safe);
    return g_strdup_printf("make %s ASSIGN=%s CASE=%s", target, task->id, name);
}
