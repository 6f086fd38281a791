/* Grades a whole program: in console cases, whose input is typed, and in batch cases, whose input
 * is a file. */
#include "suites/whole_program.h"

#include "base/files.h"
#include "compile/link.h"
#include "compile/run_built_program.h"
#include "course/cases.h"
#include "explain/build_failure.h"
#include "explain/difference.h"
#include "explain/run_failure.h"
#include "suites/hidden_data.h"
#include "suites/student_chosen_text.h"
#include "toolchain/support_code.h"

#include <string.h>

/* Even one byte at a time, endless output reaches the limit well before it runs out of time. */
enum { SPARE_OUTPUT = 64 << 10 };

size_t program_printed_before(const transcript *session, size_t at)
{
    size_t printed = at;
    for (guint i = 0; i < session->typed->len; i++) {
        span typed = g_array_index(session->typed, span, i);
        printed -= MIN(typed.end, at) - MIN(typed.start, at);
    }
    return printed;
}

void program_quote(GString *message, const char *heading, const char *text, bool from_end)
{
    enum { MOST_LINES = 12, WIDTH = 200 };
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = text_lines(trimmed);
    int count = (int)g_strv_length(lines);
    int first = from_end ? MAX(count - MOST_LINES, 0) : 0;
    if (count > 0)
        g_string_append_printf(message, "\n%s%s", heading, first > 0 ? "\n  …" : "");
    for (int i = first; i < MIN(count, first + MOST_LINES); i++) {
        g_autofree char *line = text_brief(g_strdelimit(lines[i], "\t", ' '), WIDTH);
        g_string_append_printf(message, "\n  %s", line);
    }
    g_string_append(message, count > first + MOST_LINES ? "\n  …" : "");
}

void program_show_how(const program_run *run, GString *message, guint lines)
{
    const test_case *trial = run->trial;
    g_autofree char *title = trial->title && strcmp(trial->title, trial->name) != 0
                                 ? text_brief(trial->title, 200)
                                 : NULL;
    if (title)
        g_string_append_printf(message, "\nThat case is: %s", title);
    g_autoptr(GString) line = g_string_new(trial->argv[0]);
    for (char **word = trial->argv + 1; *word; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        g_string_append_printf(line, " %s",
                               text_matches("^[\\w./=:,+-]+$", *word) ? *word : quoted);
    }
    g_autofree char *shown = text_brief(line->str, 200);
    if (trial->script)
        program_quote(message, "The command was:", trial->script, false);
    else if (trial->argv[1])
        g_string_append_printf(message, "\nIt was run as: %s", shown);
    if (trial->script && !trial->errors)
        program_quote(message, "On standard error, it printed:", run->outcome->errors->str, true);
    if (trial->input && trial->input->len > 0 && text_is_plain(trial->input)) {
        g_autoptr(GString) start =
            g_string_new_len(trial->input->str, (gssize)MIN(trial->input->len, 1000));
        g_string_replace(start, "\n", "↵ ", 0);
        g_autofree char *input = text_brief(g_strchomp(start->str), 120);
        g_string_append_printf(message, "\nIts input was: %s", input);
    }
    g_autofree char *command = suite_command("run", run->marks->task, trial);
    if (!trial->hidden && (trial->input || trial->argv[1] || trial->files))
        g_string_append_printf(message, "\nTo %s it:\n  %s",
                               run->want->typed->len ? "start" : "see", command);
    if (!trial->input)
        difference_show_input(message, run->want, lines);
    const run_event *unopened = events_find(run->outcome->events, EVENT_UNOPENED);
    g_autofree char *name = unopened ? text_brief(unopened->text, 200) : NULL;
    if (name)
        g_string_append_printf(message, "\nIn this run, your program could not open the file %s.",
                               name);
}

static bool is_left_waiting(const program_run *run)
{
    return run->sample->is_left_waiting && events_find(run->outcome->events, EVENT_WANTS_INPUT);
}

/* A script goes on after its program has crashed, and is judged by what it makes of that. */
static run_end end_of(const program_run *run)
{
    const sandbox_outcome *outcome = run->outcome;
    const run_event *end = events_end(outcome->events);
    if (explain_ran_to_end(outcome) || is_left_waiting(run) ||
        (run->trial->script && outcome->end == SANDBOX_EXITED && end && end->kind == EVENT_CRASH))
        return RUN_ENDED;
    return events_find(outcome->events, EVENT_WANTS_INPUT) ? RUN_WANTS_INPUT : RUN_CUT_SHORT;
}

/* Returns how the run ended. */
static run_end mark_faults(const program_run *run)
{
    verdict *marks = run->marks;
    check_mark *clean = suite_mark_clean(marks, MARK_RIGHT);
    const sandbox_outcome *outcome = run->outcome;
    marks->has_acted = (run->trial->script && !run->trial->output) || outcome->code != 0 ||
                       outcome->wrote_files || outcome->errors->len > 0 ||
                       program_printed_before(run->got, run->got->text->len) > 0;
    finding *found = suite_explain_fault(marks, clean);
    g_autoptr(GString) where = g_string_new(NULL);
    if (marks->explained) {
        g_string_printf(where, "This was in the case \"%s\".", run->trial->name);
        program_show_how(run, where, run->got->typed->len);
    }
    if (found && found->why != CAUSE_WANTS_INPUT) {
        g_string_append_printf(found->message, "\n%s", where->str);
        mark_charge(clean, g_steal_pointer(&found));
    }
    finding_free(found);
    run_end end = end_of(run);
    /* A program that ends as another program, by exec, has nothing left to free. */
    bool was_counted = events_find(outcome->events, EVENT_LEAKS_COUNTED) ||
                       (run->suite->processes && end == RUN_ENDED) || is_left_waiting(run);
    suite_mark_leaks(marks,
                     end == RUN_CUT_SHORT ? MARK_CUT_OFF
                     : was_counted        ? MARK_RIGHT
                                          : MARK_UNREACHED,
                     where->str);
    return end;
}

finding *program_link(const build *made, const test_suite *suite)
{
    g_autofree char *program = suite_program(suite);
    return explain_build(made->space, link_program(made, &(link_plan){0}, program));
}

bool program_has_harness(const assignment *task, const test_case *trial)
{
    return trial->script || (*task->provided && trial->status >= 0);
}

sandbox_spec program_spec(const build *made, const test_suite *suite, const char *program,
                          const test_case *trial)
{
    sandbox_spec spec =
        suite_spec(made, suite, &trial->settings, program, (const char *const *)trial->argv);
    spec.supplied[SUPPLIED_BY_CASE] = trial->files;
    if (suite->files && suite->cases)
        spec.withheld = hidden_data_withheld(made->space->work->task, suite, trial->hidden);
    spec.errors =
        trial->errors || made->traced || program_has_harness(made->space->work->task, trial)
            ? ERRORS_KEPT
            : ERRORS_DROPPED;
    if (trial->script)
        command_cases_complete(&spec, made, trial);
    spec.output_limit =
        4 * (trial->output ? trial->output->len : strlen(trial->text)) + SPARE_OUTPUT;
    /* In these cases the size of the expected output says little about the size of a right one. */
    if (trial->settings.checker || trial->settings.rules.compare == COMPARE_PATTERNS ||
        (trial->script && !trial->output))
        spec.output_limit += 16 * MEGABYTE;
    spec.has_terminal = !trial->input;
    spec.ends_input = trial->ends_input;
    spec.input = trial->input ? trial->input->str : trial->typed;
    spec.input_size = trial->input ? trial->input->len : 0;
    spec.is_secret = trial->hidden;
    /* Only a simple case may share a start with others. A checker rules that out, since it looks at
     * the program's folder. */
    bool can_share_a_start = suite->cases && suite->cases->len > 2 && !trial->argv[1] &&
                             !trial->files && !suite->files && !suite->set_aside && !trial->after &&
                             !trial->settings.checker && !trial->settings.megabytes &&
                             !spec.processes && !spec.leaves_counts && !made->traced;
    if (can_share_a_start)
        spec.pool = made->space->pool;
    return spec;
}

/* The expected transcript. A batch case's stored output is tidied, but a program may also match it
 * exactly, with any \r or missing last newline. */
static transcript *expected_of(const test_case *trial, const sandbox_outcome *outcome)
{
    if (!trial->output)
        return transcript_parse(trial->text);
    g_autoptr(GString) tidy = g_string_new(trial->text);
    bool as_stored =
        g_string_equal(trial->output, outcome->output) || !text_is_plain(trial->output);
    return transcript_of(as_stored ? trial->output : tidy);
}

/* Counts end of input as an empty typed line, so that the text before it is a prompt like any
 * other. */
static void count_end_as_typed(transcript *session)
{
    g_array_append_vals(session->typed, &(span){session->end_at, session->end_at}, 1);
}

sandbox_spec program_spec_again(const case_run *did)
{
    const linked_suite *linked = did->linked;
    return run_terms_apply(&did->terms,
                           program_spec(linked->made, linked->suite, linked->program, did->trial));
}

/* A program that reads ahead, as scanf("%s\n") does, prints its last words only after a line too
 * many. So a program that is left waiting is run again with one more line, and that outcome goes in
 * the run's notes. */
void program_run_case(linked_suite *linked, GPtrArray *cases, const run_terms *terms,
                      GPtrArray *runs)
{
    const test_case *trial = cases->pdata[0];
    sandbox_spec spec =
        run_terms_apply(terms, program_spec(linked->made, linked->suite, linked->program, trial));
    g_autoptr(sandbox_outcome) outcome = run_program(linked->made, &spec);
    case_run *did = case_run_new(linked, trial, terms, outcome, NULL);
    g_ptr_array_add(runs, did);
    if (!events_find(outcome->events, EVENT_WANTS_INPUT) || outcome->recording)
        return;
    g_autofree char *longer = g_strconcat(spec.input, "?\n", NULL);
    spec.input = longer;
    did->notes = run_program(linked->made, &spec);
    did->free_notes = (GDestroyNotify)sandbox_outcome_free;
}

static bool compares_status(const test_suite *suite)
{
    EACH (test_case, trial, suite->cases)
        if (trial->status >= 0)
            return true;
    return false;
}

void program_judge(verdict *marks)
{
    const test_case *trial = marks->did->trial;
    const sandbox_outcome *outcome = marks->did->outcome;
    program_run run = {marks, trial->suite, trial, outcome};
    g_autoptr(transcript) sample = run.sample = expected_of(trial, outcome);
    g_autoptr(transcript) got = run.got = transcript_copy(outcome->session);
    finding *clash =
        trial->input ? NULL : chosen_text_learn(marks->task, marks->chosen, sample, got);
    if (clash)
        mark_charge(verdict_owner(marks, ""), clash);
    g_autoptr(transcript) want = run.want =
        trial->input ? transcript_of(sample->text)
                     : chosen_text_apply(marks->task, marks->chosen, sample);
    want->ends_input = sample->ends_input;
    want->end_at = want->text->len - MIN(sample->text->len - sample->end_at, want->text->len);
    if (trial->settings.rules.free_prompts && want->ends_input && got->ends_input) {
        count_end_as_typed(want);
        count_end_as_typed(got);
    }
    if (sample->is_left_waiting)
        count_end_as_typed(want);
    got->end_at = is_left_waiting(&run) ? got->text->len : got->end_at;
    if (is_left_waiting(&run))
        count_end_as_typed(got);
    run.end = mark_faults(&run);
    if (sample->is_left_waiting)
        mark_expect(verdict_owner(marks, ""), true);
    if (!program_mark_whole(&run))
        program_mark_lines(&run);
    program_mark_status_and_files(&run);
    /* Cases that were not recorded here do not say which runs are meant to fail. */
    if (run.end == RUN_ENDED && outcome->code != 0 && !compares_status(run.suite) &&
        !run.suite->keeps_expected && !trial->script && !sample->is_left_waiting)
        marks->note = "The exit status was not 0, which by custom means failure. Where nothing has "
                      "failed, end main with return 0.";
}

static void read_folder(ini *file, const assignment *task, test_suite *suite)
{
    g_auto(GStrv) names = ini_take_list(file, "files", false);
    if (!*names)
        return;
    g_autofree char *path = files_join(task->folder, *names);
    g_autofree char *set_aside = g_strdup_printf("%s/hidden-%s", task->folder, *names);
    suite->files = files_is_folder(path) ? g_steal_pointer(&path) : NULL;
    suite->set_aside = files_is_folder(set_aside) ? g_steal_pointer(&set_aside) : NULL;
    /* Neither a handout nor git keeps a folder that is left empty. */
    if (names[1])
        ini_reject(file, "files", "name one folder");
    else if (!suite->files && !suite->set_aside && !cases_are_handed_out(task))
        ini_reject(file, "files", "there is no folder %s", *names);
}

void program_read_keys(ini *file, assignment *task, test_suite *suite)
{
    kinds_read_cases(file, task, suite);
    if (!text_matches("\\.(?!(in|ini|args|status|err)$)\\w+$", suite->case_files))
        ini_reject(file, "cases", "name the cases' own files, as in cases/*.%s",
                   suite->kind == &console_suite ? "txt"
                   : suite->kind == &batch_suite ? "out"
                                                 : "run");
    read_folder(file, task, suite);
    suite->keeps_expected = ini_take_flag(file, "keep_expected", false);
    case_settings_read_limits(file, &suite->settings);
    case_settings_read_comparison(file, task, &suite->settings, suite->kind == &console_suite);
}

static void read_keys(ini *file, assignment *task, test_suite *suite)
{
    program_read_keys(file, task, suite);
    kinds_read_generator(file, suite);
}

void program_prepare(assignment *task, test_suite *suite)
{
    if (suite->settings.checker)
        *suite->support = support_build(task, "-w -lm", PATHS(suite->settings.checker), "");
    for (guint i = 0; suite->cases && i < suite->cases->len; i++) {
        test_case *trial = suite->cases->pdata[i];
        if (trial->settings.checker && trial->settings.checker != suite->settings.checker)
            trial->checker_program =
                support_build(task, "-w -lm", PATHS(trial->settings.checker), "");
    }
}

#define PROGRAM_SUITE                                                                              \
    .has_lines = true, .has_main = true, .names_cases = true, .read = read_keys,                   \
    .prepare = program_prepare, .link = program_link, .run = program_run_case,                     \
    .judge = program_judge, .record = program_record, .require_recorded = program_require_recorded
const suite_kind console_suite = {
    .name = "console", .has_choices = true, .load = cases_load_sessions, PROGRAM_SUITE};
const suite_kind batch_suite = {.name = "batch", .load = cases_load_outputs, PROGRAM_SUITE};
