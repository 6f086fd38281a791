#include "score/plain_builds_last_word.h"

#include "course/kinds.h"

static const char plain_counts[] =
    "In some cases your program is right as gcc builds it, but not with the grader's checks in it. "
    "Those cases count as right, and your instructor is asked to look.";

/* Whether a run on the plain build could add nothing. A memory error is a proved fault. For a hang,
 * the ladder has already tried the plain build. A loop that was stopped early has been proved
 * endless. */
static bool is_settled(const case_run *did)
{
    const run_event *end = events_end(did->events);
    return did->linked->made->options.is_plain || did->follows_error ||
           case_run_with_memory_error(did) || case_run_hung(did) ||
           (end && end->kind == EVENT_OUT_OF_TIME);
}

static bool fails(const check_mark *entry)
{
    return entry->given >= MARK_CUT_OFF && entry->check->kind != &leaks_check;
}

bool last_word_is_due(const verdict *marks)
{
    bool any = false;
    for (guint i = 0; i < marks->task->checks->len; i++)
        any |= fails(&marks->marks[i]);
    return any && !is_settled(marks->did);
}

GPtrArray *last_word_run(runner *checked, ladder *climb, GPtrArray *runs)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    EACH (case_run, did, runs)
        if (!is_settled(did))
            g_ptr_array_add(open, (void *)did->trial);
    climb->checked = runner_plain(checked, ((case_run *)runs->pdata[0])->trial->suite);
    return climb->checked ? ladder_next(climb, open) : case_runs_new();
}

static double points_at_stake(const verdict *marks)
{
    double points = 0;
    for (guint i = 0; i < marks->task->checks->len; i++)
        if (marks->marks[i].given > MARK_RIGHT && marks->marks[i].check->kind != &leaks_check)
            points += marks->marks[i].check->points;
    return points;
}

void last_word_decide(verdict **marks, case_run *plain, const verdict *plain_marks,
                      GPtrArray *chosen)
{
    if (points_at_stake(plain_marks) >= points_at_stake(*marks))
        return;
    plain->checked = case_run_share((*marks)->did);
    plain->unchecked = plain_counts;
    verdict_free(*marks);
    *marks = verdict_on(plain, chosen, NULL);
}
