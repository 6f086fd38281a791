#include "suites/runner.h"

#include "course/kinds.h"

static void free_linked(void *item)
{
    linked_suite *linked = item;
    g_free(linked->program);
    finding_free(linked->problem);
    g_ptr_array_unref(linked->cases);
    if (linked->notes)
        linked->free_notes(linked->notes);
    g_free(linked);
}

runner *runner_new(build *made)
{
    const build_options *options = &made->options;
    runner *own = g_new(runner, 1);
    *own = (runner){made,
                    !options->is_plain && !options->counts_lines && !options->is_edited &&
                        !options->is_assembled,
                    g_ptr_array_new_with_free_func(free_linked)};
    g_rec_mutex_init(&own->lock);
    return own;
}

void runner_free(runner *own)
{
    build *plain = own->plain ? own->plain->made : NULL;
    g_clear_pointer(&own->plain, runner_free);
    g_clear_pointer(&plain, build_free);
    g_ptr_array_unref(own->linked);
    g_rec_mutex_clear(&own->lock);
    g_free(own);
}

linked_suite *runner_link(runner *own, const test_suite *suite)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) held = g_rec_mutex_locker_new(&own->lock);
    EACH (linked_suite, linked, own->linked)
        if (linked->suite == suite)
            return linked;
    linked_suite *linked = g_new(linked_suite, 1);
    *linked =
        (linked_suite){own->made, suite, suite_program(suite), suite->kind->link(own->made, suite),
                       g_ptr_array_copy(suite->cases, NULL, NULL)};
    g_ptr_array_add(own->linked, linked);
    if (suite->kind->list && !linked->problem)
        suite->kind->list(linked);
    return linked;
}

runner *runner_plain(runner *own, const test_suite *suite)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) held = g_rec_mutex_locker_new(&own->lock);
    if (!own->has_plain || suite->kind->runs_plainly)
        return NULL;
    own->has_plain = build_compile_own_text(own->made);
    if (own->has_plain && !own->plain) {
        own->plain = runner_new(build_like(own->made, (build_options){.is_plain = true}));
        own->has_plain = build_compile(own->plain->made);
    }
    return own->has_plain && !runner_link(own->plain, suite)->problem ? own->plain : NULL;
}

GPtrArray *runner_start(runner *own, GPtrArray *cases, const run_terms *terms)
{
    const test_case *first = cases->pdata[0];
    linked_suite *linked = runner_link(own, first->suite);
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    EACH (test_case, trial, cases)
        if (trial == first || (first->suite->kind->shares_process && trial->suite == first->suite))
            g_ptr_array_add(alike, trial);
    GPtrArray *runs = case_runs_new();
    if (!linked->problem)
        first->suite->kind->run(linked, alike, terms, runs);
    /* A program that does not link, or does not hold the case, fails it. */
    if (runs->len == 0) {
        g_autoptr(sandbox_outcome) outcome = sandbox_outcome_new();
        g_ptr_array_add(runs, case_run_new(linked, first, terms, outcome, NULL));
    }
    return runs;
}

GPtrArray *runner_next(runner *own, GPtrArray *open, const run_terms *terms)
{
    GPtrArray *runs = runner_start(own, open, terms);
    EACH (case_run, did, runs)
        g_ptr_array_remove(open, (void *)did->trial);
    return runs;
}

static case_run *run_among(runner *own, const test_case *trial, GPtrArray *open,
                           const run_terms *terms)
{
    for (;;) {
        g_autoptr(GPtrArray) runs = runner_next(own, open, terms);
        if (case_runs_find(runs, trial))
            return case_run_share(case_runs_find(runs, trial));
    }
}

case_run *runner_run_alone(runner *own, const test_case *trial, const run_terms *terms)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_ptr_array_add(open, (void *)trial);
    return run_among(own, trial, open, terms);
}

case_run *runner_run_in_place(runner *own, const test_case *trial, const run_terms *terms)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    EACH (test_case, earlier, runner_link(own, trial->suite)->cases) {
        if (earlier == trial || !trial->suite->kind->shares_process)
            break;
        g_ptr_array_add(open, earlier);
    }
    g_ptr_array_add(open, (void *)trial);
    return run_among(own, trial, open, terms);
}
