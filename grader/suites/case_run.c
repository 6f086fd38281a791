#include "suites/case_run.h"

#include "compile/run_built_program.h"
#include "course/kinds.h"

char *suite_program(const test_suite *suite)
{
    /* Every suite that runs the student's own main can share one program. */
    return g_strconcat("suite", suite->kind->has_main ? "" : "-",
                       suite->kind->has_main ? "" : suite->id, ".out", NULL);
}

sandbox_spec run_terms_apply(const run_terms *terms, sandbox_spec spec)
{
    bool counts_leaks = spec.options.counts_leaks;
    bool is_traced = terms->options.trace.most_steps > 0;
    spec.options = terms->options;
    spec.options.counts_leaks = counts_leaks;
    spec.options.stops_at_fault |= is_traced;
    if (terms->options.is_patient)
        spec = run_patiently(spec);
    /* A traced run gets twice the time, since recording is slow. Its count of steps still limits
     * it. */
    spec.cpu_seconds *= is_traced ? 2 : 1;
    if (terms->most_seconds > 0)
        spec.cpu_seconds = MIN(spec.cpu_seconds, terms->most_seconds);
    /* A program that may start processes really sleeps, and the handout may ask it to. */
    if (terms->most_asleep > 0 && spec.role != SANDBOX_FAMILY)
        spec.sleep_seconds = terms->most_asleep;
    return run_filled(spec, terms->options.fill);
}

case_run *case_run_new(const linked_suite *linked, const test_case *trial, const run_terms *terms,
                       sandbox_outcome *outcome, GPtrArray *events)
{
    case_run *did = g_atomic_rc_box_new(case_run);
    *did = (case_run){trial,
                      linked,
                      *terms,
                      sandbox_outcome_share(outcome),
                      events ? events : g_ptr_array_ref(outcome->events),
                      .ends_process = !events};
    return did;
}

case_run *case_run_share(const case_run *did)
{
    return g_atomic_rc_box_acquire((case_run *)did);
}

static void clear_run(void *item)
{
    case_run *did = item;
    sandbox_outcome_free(did->outcome);
    g_ptr_array_unref(did->events);
    if (did->notes)
        did->free_notes(did->notes);
    case_run_free(did->checked);
}

void case_run_free(case_run *did)
{
    if (did)
        g_atomic_rc_box_release_full(did, clear_run);
}

GPtrArray *case_runs_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)case_run_free);
}

case_run *case_runs_find(GPtrArray *runs, const test_case *trial)
{
    EACH (case_run, did, runs)
        if (did->trial == trial)
            return did;
    return NULL;
}

const case_run *case_run_with_memory_error(const case_run *did)
{
    if (did->checked && event_is_memory_error(events_fault(did->checked->events)))
        return did->checked;
    return event_is_memory_error(events_fault(did->events)) ? did : NULL;
}

run_terms case_run_terms_again(const case_run *did)
{
    double seconds = short_seconds + (case_run_hung(did) ? 0 : 2 * did->outcome->cpu_seconds);
    return (run_terms){
        {.fill = did->terms.options.fill, .is_patient = did->terms.options.is_patient},
        seconds,
        seconds + 2 * did->outcome->asleep_seconds};
}

bool case_run_hung(const case_run *did)
{
    return did->ends_process &&
           (did->outcome->end == SANDBOX_OUT_OF_TIME || did->outcome->end == SANDBOX_BLOCKED);
}
