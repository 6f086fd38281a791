#include "suites/probe_edited_program.h"

#include "suites/verdict.h"

enum { PROCESSES_IN_A_SECOND = 300 };

GPtrArray *probe_failures(runner *changed, GPtrArray *cases, probe *how)
{
    GPtrArray *failed = g_ptr_array_new();
    g_autoptr(GPtrArray) open = g_ptr_array_copy(cases, NULL, NULL);
    guint most = how->most_failures ? how->most_failures : G_MAXUINT;
    while (open->len > 0 && failed->len < most) {
        double seconds = MAX(short_seconds, ((test_case *)open->pdata[0])->settings.seconds / 5);
        g_autoptr(GPtrArray) runs =
            runner_next(changed, open, &(run_terms){how->options, seconds, seconds});
        const sandbox_outcome *outcome = ((case_run *)runs->pdata[0])->outcome;
        how->processes += 1 + (guint)(outcome->asleep_seconds * PROCESSES_IN_A_SECOND);
        how->hangs += outcome->end > SANDBOX_SIGNALLED;
        for (guint i = 0; how->events && i < outcome->events->len; i++)
            events_share(how->events, outcome->events->pdata[i]);
        for (guint i = 0; i < runs->len && failed->len < most; i++) {
            g_autoptr(verdict) marks = verdict_on(runs->pdata[i], NULL, NULL);
            if (how->counts_spacing ? verdict_fails(marks) : verdict_fails_beyond_spacing(marks))
                g_ptr_array_add(failed, (void *)marks->did->trial);
        }
    }
    return failed;
}
