#include "author/uncaught_edits.h"

#include "author/case_generator.h"
#include "compile/run_built_program.h"
#include "edits/single_edits.h"
#include "score/judging.h"
#include "submission/choose_files.h"
#include "suites/probe_edited_program.h"
#include "suites/suites.h"

enum { INPUTS_TRIED = 200 };

/* One edit that no case has caught so far. */
typedef struct {
    guint16 number;
    const single_edit *edit;
    const edit_site *site;
    const test_case *caught_by;
    const generated_input *input; /* the input of `caught_by`, if it was generated */
} spoilt;

/* The reference with all its edits built in, and the cases that it passes with none chosen. */
typedef struct {
    build *made;
    runner *edited;
    edit_list *list;
    GPtrArray *cases;
    bool is_bounded;
} trial_run;

/* `events` may be NULL. */
static GPtrArray *failures_of(const trial_run *run, guint16 edit, guint most, GPtrArray *events)
{
    probe how = {
        {.edits = {edit}, .is_bounded = run->is_bounded, .fill = FILL_FIRST}, most, true, events};
    return probe_failures(run->edited, run->cases, &how);
}

static edit_aims aims_for(const assignment *task)
{
    edit_aims aims = {.spoils = true, .sees_leaks = assignment_check(task, &leaks_check)};
    EACH (test_suite, suite, task->suites)
        EACH (test_case, trial, suite->cases) {
            aims.sees_status |= trial->status >= 0;
            aims.sees_errors |= trial->errors != NULL;
        }
    return aims;
}

/* Takes a copy of `cases`, less any that are too slow for this build, and notes what they reach. */
static trial_run begin_run(build *reference, GPtrArray *cases, bool is_plain)
{
    trial_run run = {build_like(reference, (build_options){is_plain, .is_edited = true}),
                     .cases = g_ptr_array_copy(cases, NULL, NULL), .is_bounded = true};
    run.edited = runner_new(run.made);
    run.list = edits_compile(run.made, aims_for(reference->space->work->task));
    if (!run.list)
        return run;
    g_autoptr(GPtrArray) events = events_new();
    g_autoptr(GPtrArray) bounded = failures_of(&run, 0, 0, events);
    run.is_bounded = bounded->len == 0;
    g_autoptr(GPtrArray) too_slow =
        run.is_bounded ? g_ptr_array_new() : failures_of(&run, 0, 0, events);
    EACH (test_case, trial, too_slow)
        g_ptr_array_remove(run.cases, trial);
    EACH (run_event, event, events)
        if (event->kind == EVENT_REACHED && (guint64)event->value < run.list->sites->len)
            g_array_index(run.list->sites, edit_site, event->value).in_a_pass = true;
    return run;
}

static void end_run(trial_run *run)
{
    g_clear_pointer(&run->list, edits_free);
    runner_free(run->edited);
    build_free(run->made);
    g_ptr_array_unref(run->cases);
}

static void try_edit(void *item, void *context)
{
    spoilt *each = item;
    g_autoptr(GPtrArray) failed = failures_of(context, each->number, 1, NULL);
    each->caught_by = failed->len > 0 ? failed->pdata[0] : NULL;
}

static void try_edits(trial_run *run, GPtrArray *edits)
{
    GThreadPool *pool = g_thread_pool_new(try_edit, run, (int)g_get_num_processors(), TRUE, NULL);
    EACH (spoilt, each, edits)
        if (!each->caught_by && run->list &&
            g_array_index(run->list->sites, edit_site, each->edit->site).in_a_pass)
            g_thread_pool_push(pool, each, NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}

/* Looks for new generated inputs that catch the edits, and returns the inputs that were tried. A
 * plain build is enough for this, and is several times as fast. */
static GPtrArray *search_with_generator(build *reference, test_suite *suite, GPtrArray *edits)
{
    GPtrArray *inputs = generator_run((assignment *)reference->space->work->task, suite,
                                      suite->generated, INPUTS_TRIED);
    generator_record(reference, suite, inputs);
    GPtrArray *own = suite->cases;
    suite->cases = suite->staged;
    trial_run run = begin_run(reference, suite->cases, true);
    try_edits(&run, edits);
    end_run(&run);
    suite->cases = own;
    EACH (spoilt, each, edits)
        EACH (generated_input, input, inputs)
            each->input = input->trial == each->caught_by ? input : each->input;
    return inputs;
}

static int by_place(const void *left, const void *right)
{
    const spoilt *one = *(spoilt *const *)left;
    const spoilt *other = *(spoilt *const *)right;
    int files = strcmp(one->site->file, other->site->file);
    return files ? files : one->edit->line - other->edit->line;
}

typedef enum { HAS_AN_INPUT, IS_RUN, IS_NEVER_RUN } standing;

static standing standing_of(const spoilt *each)
{
    return each->input ? HAS_AN_INPUT : each->site->in_a_pass ? IS_RUN : IS_NEVER_RUN;
}

static void tell_input(GString *report, const assignment *task, const generated_input *input)
{
    int generators = 0;
    EACH (test_suite, suite, task->suites)
        generators += suite->generator != NULL;
    g_autofree char *quoted = generator_quote(input);
    g_string_append_printf(report,
                           "      The input %s catches it. To keep that as a case:\n"
                           "        rpskit record %s --keep %s%s%u\n",
                           quoted, task->id, generators > 1 ? input->trial->suite->id : "",
                           generators > 1 ? ":" : "", input->seed);
}

static void tell_edits(GString *report, const workspace *space, GPtrArray *edits, standing wanted,
                       const char *heading)
{
    const spoilt *last = NULL;
    EACH (spoilt, each, edits) {
        if (standing_of(each) != wanted)
            continue;
        g_autoptr(finding) place = workspace_place(space, each->site->file, each->edit->line);
        bool is_new_line = !last || by_place(&last, &each) != 0;
        if (!last)
            g_string_append_printf(report, "  %s\n", heading);
        if (is_new_line)
            g_string_append_printf(report, "    %s:%d: %s\n", place->file, place->line,
                                   place->code);
        if (wanted != IS_NEVER_RUN)
            g_string_append_printf(report, "      Not caught: %s.\n", each->edit->hint);
        if (each->input)
            tell_input(report, space->work->task, each->input);
        last = each;
    }
}

static GPtrArray *list_edits(const edit_list *list)
{
    GPtrArray *edits = g_ptr_array_new_with_free_func(g_free);
    for (guint number = 1; list && number < list->edits->len; number++) {
        const single_edit *edit = &g_array_index(list->edits, single_edit, number);
        spoilt each = {(guint16)number, edit, &g_array_index(list->sites, edit_site, edit->site)};
        if (!edit->dropped)
            g_ptr_array_add(edits, g_memdup2(&each, sizeof each));
    }
    g_ptr_array_sort(edits, by_place);
    return edits;
}

/* The build that holds all the edits has no checks on unset values, or on the bounds of members. So
 * an edit that was not caught there is made in the reference itself, and graded as a student's code
 * would be. */
static bool fails_added_checks(build *reference, const single_edit *edit)
{
    token *changed = (token *)edit->changed;
    if (!changed)
        return false;
    token original = *changed;
    changed->start = changed->text = edit->instead;
    changed->length = (guint)strlen(edit->instead);
    g_autoptr(build) made = build_like(reference, (build_options){.is_traced = true});
    bool is_built = build_compile(made);
    *changed = original;
    g_autoptr(runner) checked = runner_new(made);
    /* A plain build is made from the source text, which lacks the edit. */
    checked->has_plain = false;
    g_autoptr(scoresheet) marks = is_built ? judging_run(checked, (case_choice){0}) : NULL;
    return marks && scoresheet_of_kind(marks, &clean_run_check)->first;
}

static void report_on(GString *report, build *reference, GPtrArray *cases)
{
    const assignment *task = reference->space->work->task;
    trial_run run = begin_run(reference, cases, false);
    g_autoptr(GPtrArray) edits = list_edits(run.list);
    guint all = edits->len;
    try_edits(&run, edits);
    for (guint i = edits->len; i-- > 0;) {
        const spoilt *each = edits->pdata[i];
        if (each->caught_by || (each->site->in_a_pass && fails_added_checks(reference, each->edit)))
            g_ptr_array_remove_index(edits, i);
    }
    g_autoptr(GPtrArray) tried = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    EACH (test_suite, suite, task->suites)
        if (suite->generator && edits->len > 0)
            g_ptr_array_add(tried, search_with_generator(reference, suite, edits));
    g_string_append_printf(report, "\n%s: its cases catch %u of %u single edits.\n", task->id,
                           all - edits->len, all);
    if (run.cases->len < cases->len)
        g_string_append_printf(report, "  The %u slowest cases were left out.\n",
                               cases->len - run.cases->len);
    tell_edits(report, reference->space, edits, HAS_AN_INPUT,
               "These make the program wrong, and it would still get full marks:");
    tell_edits(report, reference->space, edits, IS_RUN,
               tried->len ? "No generated input catches these either, so they may not matter:"
                          : "Add a case for each of these that changes what the handout asks for:");
    tell_edits(report, reference->space, edits, IS_NEVER_RUN, "No case runs these lines:");
    end_run(&run);
}

char *uncaught_report(assignment *task)
{
    g_autofree char *folder = assignment_area(task, "reference");
    g_autoptr(GPtrArray) files = submitted_list_new();
    g_autoptr(submission) work = submission_at(task, folder, files);
    GString *report = g_string_new(NULL);
    bool has_lines = false;
    EACH (test_suite, suite, task->suites)
        has_lines |= suite->kind->has_lines;
    if (!has_lines)
        return g_string_free(report, FALSE);
    g_autoptr(build) reference = build_new(work, (build_options){0});
    build_compile(reference);
    /* A test file's cases are known only once it has run. */
    g_autoptr(runner) checked = runner_new(reference);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    EACH (test_suite, suite, task->suites)
        g_ptr_array_extend(cases, runner_link(checked, suite)->cases, NULL, NULL);
    report_on(report, reference, cases);
    run_require_no_trouble(reference);
    return g_string_free(report, FALSE);
}
