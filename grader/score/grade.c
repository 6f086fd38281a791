#include "score/grade.h"

#include "compile/run_built_program.h"
#include "course/kinds.h"
#include "explain/build_failure.h"
#include "explain/warnings_and_habits.h"
#include "score/points.h"
#include "score/suspect_lines.h"
#include "score/trace_case.h"
#include "suites/suites.h"
#include "toolchain/toolchain.h"

enum { MOST_TRIES = 3 };

/* A grading that met trouble is done again with the machine to itself. */
static GRWLock machine;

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
            drops = drops && !trial->errors && trial->status < 0 && !trial->script && !suite->tests;
    return drops;
}

static void add_notes(result *graded, const submission *work, const scoresheet *sheet)
{
    bool was_run = sheet->made;
    strings_extend(graded->notes, work->notes);
    if (was_run)
        notes_tell_warnings(sheet->made, graded);
    strings_extend(graded->notes, sheet->notes);
    if (was_run)
        notes_tell_habits(sheet->made, drops_errors(work->task), graded);
    if (sheet->skipped > 0)
        strings_add(graded->notes, "The test file skips %d of its tests, and those do not count.",
                    sheet->skipped);
    if (lacks_hidden_cases(work->task))
        strings_add(graded->notes, "Your instructor will run more cases than these.");
}

static result *make_result(const submission *work, const scoresheet *sheet)
{
    result *graded = result_new(work->task->id, work->task->title);
    if (work->file) {
        graded->file = g_strdup(work->file->shown);
        graded->sha256 = g_compute_checksum_for_data(
            G_CHECKSUM_SHA256, (const guchar *)work->source->str, work->source->len);
    }
    graded->version = g_strdup(RPSKIT_VERSION);
    graded->compiler = g_strdup(toolchain_version());
    points_award(sheet, work, graded);
    graded->refused = g_strdup(sheet->refused);
    return graded;
}

/* Takes `problem`, and tells it on the first automatic check. */
static result *make_zero(const submission *work, finding *problem)
{
    g_autoptr(scoresheet) sheet = scoresheet_new(work->task, NULL);
    EACH (tally, entry, sheet->tallies)
        if (entry->check->kind != &manual_check && problem)
            scoresheet_count(sheet, entry->check, MARK_WRONG, g_steal_pointer(&problem));
    result *zero = make_result(work, sheet);
    add_notes(zero, work, sheet);
    return zero;
}

/* Notes where the added checks were missing or never ran. That is not the student's fault, so it
 * costs nothing. */
static void note_unchecked(scoresheet *sheet)
{
    GPtrArray *unchecked = sheet->made->unchecked;
    tally *clean = scoresheet_of_kind(sheet, &clean_run_check);
    if (unchecked->len > 0) {
        clean->for_review = true;
        g_free(clean->unjudged);
        clean->unjudged = g_strdup_printf(
            "gcc accepts %s, but the grader could not read it. So it did not look for "
            "values that were never set, or for overflows within a struct. That costs nothing.",
            (char *)unchecked->pdata[0]);
    }
    EACH (tally, entry, sheet->tallies)
        if (sheet->played->len > 0 && !sheet->has_run_checked &&
            (entry == clean || entry->check->kind == &leaks_check))
            text_set(&entry->unjudged, "No test starts the grader's own build of your program, so "
                                       "its memory was not checked. That costs nothing.");
    if (clean->first && clean->unjudged)
        strings_add(sheet->notes, "%s", clean->unjudged);
}

/* The checks that no suite marks. */
static void judge_checks(scoresheet *sheet)
{
    EACH (rubric_check, check, sheet->task->checks)
        if (check->kind->judge)
            check->kind->judge(sheet, check);
}

/* Takes `problem`. */
static result *fail_to_build(build *made, finding *problem)
{
    const submission *work = made->space->work;
    /* With its Makefile's options the program may have built, as an inline function does under
     * -O2. */
    bool is_in_doubt = work->is_made && problem->why == CAUSE_COMPILE_ERROR;
    if (is_in_doubt)
        g_string_append(problem->message, "\nYour Makefile did build it, with other options, "
                                          "so your instructor is asked to look.");
    result *zero = make_zero(work, problem);
    ((check_result *)result_first_failure(zero))->review = is_in_doubt;
    notes_tell_warnings(made, zero);
    return zero;
}

/* A value that was never set is proved after the cases have been judged, on one of them. */
static bool has_failed(const scoresheet *sheet, const test_case *trial)
{
    EACH (tally, entry, sheet->tallies)
        if (entry->first && entry->first_case == trial)
            return true;
    return g_ptr_array_find(sheet->failed, trial, NULL);
}

static void list_cases(const scoresheet *sheet, GPtrArray *lines)
{
    EACH (test_case, trial, sheet->played)
        if (trial->suite->kind->names_cases)
            strings_add(lines, "%s  %s%s%s", has_failed(sheet, trial) ? "FAIL" : "ok  ",
                        trial->name, trial->title ? ": " : "", trial->title ? trial->title : "");
}

/* Puts a result with values, calls and suspects in place of `*graded`. No score changes. */
static void explain_failures(build *made, const scoresheet *sheet, result **graded)
{
    suspect_search *search = NULL;
    if (!made->options.counts_lines) {
        search = suspects_begin(sheet, *graded);
        trace_case_explain(sheet);
        result_free(*graded);
        *graded = make_result(made->space->work, sheet);
    }
    const tally *shown = made->unchecked->len ? NULL : trace_case_choose(sheet);
    EACH (check_result, check, (*graded)->checks)
        if (shown && check->status == STATUS_FAIL && strcmp(check->id, shown->check->id) == 0)
            check->trace = suite_command("trace", sheet->task, shown->first_case);
    build_compile_own_text(made);
    suspects_finish(search, *graded);
}

result *grade_build(build *made, case_choice choice, GPtrArray *case_lines)
{
    const workspace *space = made->space;
    g_autoptr(runner) checked = runner_new(made);
    if (space->work->task->is_tests_only) {
        g_autoptr(scoresheet) sheet = scoresheet_new(space->work->task, checked);
        judge_checks(sheet);
        return make_result(space->work, sheet);
    }
    if (!build_compile(made))
        return fail_to_build(made, explain_compile(made));
    g_autoptr(scoresheet) sheet = judging_run(checked, choice);
    if (sheet->problem)
        return fail_to_build(made, g_steal_pointer(&sheet->problem));
    if (case_lines)
        list_cases(sheet, case_lines);
    judge_checks(sheet);
    note_unchecked(sheet);
    result *graded = make_result(space->work, sheet);
    if (result_first_failure(graded))
        explain_failures(made, sheet, &graded);
    add_notes(graded, space->work, sheet);
    return graded;
}

/* NULL if there was trouble, and it is not the last try. */
static result *try_grading(submission *work, const char *product_path, bool is_last)
{
    g_autoptr(build) made = build_new(work, (build_options){0});
    g_autoptr(result) graded = grade_build(made, (case_choice){0}, NULL);
    if (made->space->trouble->what && !is_last)
        return NULL;
    run_require_no_trouble(made);
    EACH (test_suite, suite, work->task->suites)
        if (product_path && suite->kind->product)
            workspace_keep(made->space, suite->kind->product, product_path);
    return g_steal_pointer(&graded);
}

result *grade_submission(submission *work, const char *product_path)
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
