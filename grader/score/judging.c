#include "score/judging.h"

#include "course/kinds.h"
#include "score/plain_builds_last_word.h"
#include "score/prove_unset.h"
#include "suites/limit_ladder.h"

#include <string.h>

static const char does_not_link[] =
    "gcc builds your program, but it could not be built with the grader's checks in it. So it was "
    "not checked for memory errors. That costs nothing.";

/* One time through the cases. */
typedef struct {
    runner *checked;
    case_choice choice;
    fill_kind fill;
    unset_evidence *evidence; /* to gather; or NULL */
    bool plain_decides;
    scoresheet *sheet;
    ladder climb, plain_climb;
} pass;

static bool is_chosen(const pass *state, const test_case *trial)
{
    return !(state->choice.only_visible && trial->hidden) &&
           (!state->choice.name || strcmp(state->choice.name, trial->name) == 0);
}

static bool is_over(const pass *state)
{
    return state->sheet->problem ||
           (state->choice.stops_at_failure && state->sheet->failed->len > 0);
}

static void judge_runs(pass *state, GPtrArray *runs)
{
    g_autoptr(GPtrArray) plain_runs = NULL;
    EACH (case_run, did, runs) {
        if (!is_chosen(state, did->trial) || is_over(state))
            continue;
        g_autoptr(verdict) marks = verdict_on(did, state->sheet->chosen, NULL);
        bool asks_plain = last_word_is_due(marks) &&
                          (state->evidence ? !unset_has_lead(did) : state->plain_decides);
        if (asks_plain && !plain_runs)
            plain_runs = last_word_run(state->checked, &state->plain_climb, runs);
        case_run *plain = asks_plain ? case_runs_find(plain_runs, did->trial) : NULL;
        g_autoptr(verdict) plain_marks =
            plain ? verdict_on(plain, state->sheet->chosen, NULL) : NULL;
        if (state->evidence)
            unset_gather(state->evidence, state->checked, marks, plain_marks);
        else if (plain)
            last_word_decide(&marks, plain, plain_marks, state->sheet->chosen);
        scoresheet_add(state->sheet, marks);
    }
}

/* The cases of a test file may rely on each other, so all that may be shown are run. */
static void judge_cases(pass *state, const linked_suite *linked, bool is_unchecked)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    EACH (test_case, trial, linked->cases)
        if (linked->suite->kind->list || is_chosen(state, trial))
            g_ptr_array_add(open, trial);
    while (open->len > 0 && !is_over(state)) {
        g_autoptr(GPtrArray) runs = ladder_next(&state->climb, open);
        EACH (case_run, did, runs)
            did->unchecked = is_unchecked ? does_not_link : did->unchecked;
        judge_runs(state, runs);
    }
    ladder_clear(&state->climb);
}

static void judge_suite(pass *state, const test_suite *suite)
{
    /* A handout lacks a test file that is hidden. */
    const test_case *file = suite->cases->len > 0 ? suite->cases->pdata[0] : NULL;
    if (suite->kind->list && (!file || (file->hidden && state->choice.only_visible)))
        return;
    const linked_suite *linked = runner_link(state->checked, suite);
    runner *plain = linked->problem ? runner_plain(state->checked, suite) : NULL;
    state->climb.checked = plain ? plain : state->checked;
    if (plain || !linked->problem)
        judge_cases(state, plain ? runner_link(plain, suite) : linked, plain);
    else if (linked->problem->why == CAUSE_INTERFACE && suite->kind->shares_process)
        scoresheet_charge_suite(state->sheet, suite, linked->problem);
    else
        state->sheet->problem = finding_copy(linked->problem);
}

static scoresheet *judge_all(pass state)
{
    const assignment *task = state.checked->made->space->work->task;
    state.sheet = scoresheet_new(task, state.checked);
    state.sheet->fill = state.climb.fill = state.fill;
    EACH (test_suite, suite, task->suites)
        if ((!state.choice.suite || state.choice.suite == suite) && !is_over(&state))
            judge_suite(&state, suite);
    state.sheet->hung_in_limits = state.climb.hung;
    return state.sheet;
}

scoresheet *judging_run(runner *checked, case_choice choice)
{
    g_autoptr(unset_evidence) evidence = unset_evidence_new();
    bool is_filled = !checked->made->options.counts_lines;
    scoresheet *sheet = judge_all(
        (pass){checked, choice, is_filled ? FILL_FIRST : FILL_ZERO, is_filled ? evidence : NULL});
    const test_case *trial = NULL;
    finding *unset = sheet->problem ? NULL : unset_prove(evidence, checked, &trial);
    if (!sheet->problem && (unset || evidence->may_matter)) {
        scoresheet_free(sheet);
        sheet = judge_all((pass){checked, choice, FILL_ZERO, .plain_decides = !unset});
    }
    if (unset)
        unset_charge(sheet, unset, trial);
    scoresheet_explain(sheet);
    return sheet;
}
