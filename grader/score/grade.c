#include "score/grade.h"

#include "base/fatal.h"
#include "base/files.h"
#include "compile/tokens.h"
#include "compile/toolchain.h"
#include "explain/habits.h"
#include "suites/suites.h"

enum { MOST_TRIES = 3 };

/* A grading that met trouble is done again with the machine to itself. */
static GRWLock machine;

static void check_operators(ledger *book, tally *entry)
{
    tally_mark(entry, MARK_RIGHT);
    if (!tokens_if_uses(book->space->preprocessed, entry->check->words)) {
        g_autofree char *operators = g_strjoinv("  ", entry->check->words);
        ledger_charge(book, entry,
                      finding_new(CAUSE_MISSING_CONSTRUCT,
                                  "No if or else if condition uses any of:  %s\nLoop conditions, "
                                  "comments and strings do not count, and != is another operator.",
                                  operators),
                      false);
    }
    ledger_end_case(book);
}

/* A missing function costs the checks that need it, and is told once. */
static void charge_suite(ledger *book, const test_suite *suite, finding *missing)
{
    EACH (tally, entry, book->tallies)
        if (entry->check->suite == suite)
            tally_mark(entry, MARK_UNREACHED);
    EACH (tally, entry, book->tallies)
        if (missing && entry->first && g_string_equal(entry->first->message, missing->message))
            g_clear_pointer(&missing, finding_free);
    if (missing)
        ledger_charge(book, ledger_owner(book, suite, ""), missing, false);
    ledger_end_case(book);
}

/* Returns a problem that leaves the submission with no points, or NULL. */
static finding *run_suite(ledger *book, const test_suite *suite)
{
    finding *problem =
        suite->kind == SUITE_STRATEGY ? workspace_build_plain_library(book->space) : NULL;
    problem = problem ? problem : workspace_link(book->space, suite);
    if (problem && (problem->why != CAUSE_INTERFACE || suite->kind != SUITE_DRIVER))
        return problem;
    if (problem)
        charge_suite(book, suite, problem);
    else if (suite->kind == SUITE_CONSOLE)
        console_run_suite(book, suite);
    else if (suite->kind == SUITE_DRIVER)
        driver_run_suite(book, suite);
    else
        return strategy_run_suite(book, suite);
    return NULL;
}

static finding *run_checks(ledger *book)
{
    finding *problem = NULL;
    EACH (test_suite, suite, book->task->suites)
        problem = problem ? problem : run_suite(book, suite);
    EACH (tally, entry, book->tallies)
        if (!problem && entry->check->kind == CHECK_OPERATOR)
            check_operators(book, entry);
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

static void add_notes(result *graded, const submission *work, const workspace *space)
{
    bool was_run = space;
    strings_extend(graded->notes, work->notes);
    if (space)
        strings_extend(graded->notes, space->notes);
    if (was_run)
        habits_add_notes(work->source->str, result_first_failure(graded), graded->notes);
    if (was_run && !toolchain_fills_variables())
        strings_add(graded->notes,
                    "With %s, a variable that is never set may pass by luck. It will "
                    "not with gcc 12 or later.",
                    toolchain_version());
    if (lacks_hidden_cases(work->task))
        strings_add(graded->notes, "Your instructor will run more cases than these.");
}

static result *make_result(const submission *work, const ledger *book)
{
    result *graded = result_new(work->task->id, work->task->title);
    if (work->file) {
        graded->file = g_strdup(work->file->shown);
        graded->sha256 = g_compute_checksum_for_data(
            G_CHECKSUM_SHA256, (const guchar *)work->source->str, work->source->len);
    }
    graded->version = g_strdup(RPSKIT_VERSION);
    graded->compiler = g_strdup(toolchain_version());
    ledger_score(book, work, graded);
    add_notes(graded, work, book->space);
    return graded;
}

/* Takes `problem`, and tells it on the first automatic check. */
static result *make_zero(const submission *work, finding *problem)
{
    g_autoptr(ledger) book = ledger_new(work->task);
    EACH (tally, entry, book->tallies)
        if (entry->check->kind != CHECK_MANUAL && problem)
            ledger_charge(book, entry, g_steal_pointer(&problem), false);
    ledger_end_case(book);
    return make_result(work, book);
}

result *grade_in_workspace(workspace *space)
{
    g_autoptr(ledger) book = ledger_new(space->work->task);
    book->space = space;
    finding *problem = workspace_compile(space);
    problem = problem ? problem : run_checks(book);
    if (!problem)
        return make_result(space->work, book);
    result *zero = make_zero(space->work, problem);
    strings_extend(zero->notes, space->notes);
    return zero;
}

static void save_library(const workspace *space, const char *library_path)
{
    g_autofree char *built = files_join(space->folder, PLAIN_LIBRARY);
    if (library_path && files_exist(built))
        must(files_try_copy(built, library_path), "write", library_path);
}

/* NULL if there was trouble, and it is not the last try. */
static result *try_grading(const submission *work, const char *library_path, bool is_last)
{
    g_autoptr(workspace) space = workspace_new(work, false);
    g_autoptr(result) graded = grade_in_workspace(space);
    if (space->trouble->what && !is_last)
        return NULL;
    workspace_require_no_trouble(space);
    save_library(space, library_path);
    return g_steal_pointer(&graded);
}

result *grade_submission(const submission *work, const char *library_path)
{
    if (work->problem)
        return make_zero(work, finding_copy(work->problem));
    g_rw_lock_reader_lock(&machine);
    result *graded = try_grading(work, library_path, false);
    g_rw_lock_reader_unlock(&machine);
    for (int try = 2; !graded; try++) {
        g_rw_lock_writer_lock(&machine);
        graded = try_grading(work, library_path, try == MOST_TRIES);
        g_rw_lock_writer_unlock(&machine);
    }
    return graded;
}

finding *grade_build_player(const submission *work, const char *library_path)
{
    if (work->problem)
        return finding_copy(work->problem);
    g_autoptr(workspace) space = workspace_new(work, false);
    finding *problem = workspace_compile(space);
    problem = problem ? problem : workspace_build_plain_library(space);
    workspace_require_no_trouble(space);
    if (!problem)
        save_library(space, library_path);
    return problem;
}
