#include "score/grade.h"

#include "compile/toolchain.h"
#include "course/kinds.h"
#include "explain/build.h"
#include "explain/habits.h"

#include "explain/warnings.h"
#include "score/points.h"
#include "score/rerun.h"
#include "score/suspects.h"

enum { MOST_TRIES = 3 };

/* A grading that met trouble is done again with the machine to itself. */
static GRWLock machine;

static finding *run_checks(ledger *marks)
{
    finding *problem = ledger_run_suites(marks);
    EACH (rubric_check, check, marks->task->checks)
        if (!problem && check->kind->judge) {
            check->kind->judge(marks, check);
            ledger_end_case(marks);
        }
    return problem;
}

static bool lacks_hidden_cases(const assignment *task)
{
    EACH (test_suite, suite, task->suites)
        EACH (test_case, trial, suite->cases)
            if (trial->hidden)
                return false;
    return *task->hidden;
}

static bool drops_errors(const assignment *task)
{
    bool drops = true;
    EACH (test_suite, suite, task->suites)
        EACH (test_case, trial, suite->cases)
            drops = drops && !trial->errors && trial->status < 0 && !suite->tests;
    return drops;
}

static void add_notes(result *graded, const submission *work, const workspace *space)
{
    bool was_run = space;
    strings_extend(graded->notes, work->notes);
    if (space)
        warnings_add_notes(space, result_first_failure(graded), graded->notes);
    if (space)
        strings_extend(graded->notes, space->notes);
    if (was_run)
        habits_add_notes(work->source->str, result_first_failure(graded), drops_errors(work->task),
                         graded->notes);
    if (was_run && !toolchain_fills_variables())
        strings_add(graded->notes,
                    "With %s, a variable that is never set may pass by luck. It will "
                    "not with gcc 12 or later.",
                    toolchain_version());
    if (lacks_hidden_cases(work->task))
        strings_add(graded->notes, "Your instructor will run more cases than these.");
}

static result *make_result(const submission *work, const ledger *marks)
{
    result *graded = result_new(work->task->id, work->task->title);
    if (work->file) {
        graded->file = g_strdup(work->file->shown);
        graded->sha256 = g_compute_checksum_for_data(
            G_CHECKSUM_SHA256, (const guchar *)work->source->str, work->source->len);
    }
    graded->version = g_strdup(RPSKIT_VERSION);
    graded->compiler = g_strdup(toolchain_version());
    points_award(marks, work, graded);
    add_notes(graded, work, marks->space);
    return graded;
}

/* Takes `problem`, and tells it on the first automatic check. */
static result *make_zero(const submission *work, finding *problem)
{
    g_autoptr(ledger) marks = ledger_new(work->task);
    EACH (tally, entry, marks->tallies)
        if (entry->check->kind != &manual_check && problem)
            ledger_charge(marks, entry, g_steal_pointer(&problem), false);
    ledger_end_case(marks);
    return make_result(work, marks);
}

/* NULL, with a `problem`, if it can earn nothing. */
static ledger *mark_all(workspace *space, finding **problem)
{
    g_autoptr(ledger) marks = ledger_new(space->work->task);
    marks->space = space;
    *problem = explain_compile(space);
    *problem = *problem ? *problem : run_checks(marks);
    return *problem ? NULL : g_steal_pointer(&marks);
}

result *grade_in_workspace(workspace *space)
{
    finding *problem = NULL;
    g_autoptr(ledger) filled = mark_all(space, &problem);
    if (!filled) {
        result *zero = make_zero(space->work, problem);
        warnings_add_notes(space, true, zero->notes);
        return zero;
    }
    g_autoptr(workspace) other =
        rerun_is_needed(filled) ? workspace_like(space, BUILD_ZEROED) : NULL;
    g_autoptr(GPtrArray) unread = space->case_log ? strings_new() : NULL;
    if (other) {
        other->case_log = unread;
        other->has_hung = filled->timeouts > 0 && !filled->needed_plain;
    }
    g_autoptr(ledger) zeroed = other ? mark_all(other, &problem) : NULL;
    if (other && (other->trouble->what || problem))
        trouble_note(space->trouble, other->trouble->certain || problem, "%s",
                     other->trouble->what ? other->trouble->what : "a second build failed");
    finding_free(problem);
    bool only_copies = zeroed && rerun_only_copies(filled, zeroed);
    finding *unset = zeroed && !only_copies ? rerun_find_unset(filled, zeroed) : NULL;
    ledger *marks = unset || only_copies ? zeroed : filled;
    if (unset)
        rerun_charge(marks, unset);
    result *graded = make_result(space->work, marks);
    /* Only with an index is a value that was never set the sign of another slip. */
    if (!space->coverage && (!unset || !unset->code || text_matches("\\w\\[", unset->code)))
        suspects_find(marks, graded);
    return graded;
}

/* NULL if there was trouble, and it is not the last try. */
static result *try_grading(const submission *work, const char *product_path, bool is_last)
{
    g_autoptr(workspace) space = workspace_new(work, false);
    g_autoptr(result) graded = grade_in_workspace(space);
    if (space->trouble->what && !is_last)
        return NULL;
    workspace_require_no_trouble(space);
    EACH (test_suite, suite, work->task->suites)
        if (product_path && suite->kind->product)
            workspace_keep(space, suite->kind->product, product_path);
    return g_steal_pointer(&graded);
}

result *grade_submission(const submission *work, const char *product_path)
{
    if (work->problem)
        return make_zero(work, finding_copy(work->problem));
    g_rw_lock_reader_lock(&machine);
    result *graded = try_grading(work, product_path, false);
    g_rw_lock_reader_unlock(&machine);
    for (int try = 2; !graded; try++) {
        g_rw_lock_writer_lock(&machine);
        graded = try_grading(work, product_path, try == MOST_TRIES);
        g_rw_lock_writer_unlock(&machine);
    }
    return graded;
}
