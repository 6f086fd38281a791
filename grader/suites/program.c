/* Grades a whole program: in console cases, whose input is typed, and in batch cases, whose input
 * is a file. */
#include "suites/program.h"

#include "compile/support.h"
#include "course/cases.h"
#include "explain/build.h"
#include "explain/difference.h"
#include "explain/explain.h"
#include "suites/choices.h"
#include "suites/plain.h"

#include <string.h>

/* Even one byte at a time, endless output reaches the limit well before it runs out of time. */
enum { SPARE_OUTPUT = 64 << 10 };

transcript *program_transcript(const sandbox_outcome *outcome, const char *input)
{
    transcript *session = transcript_of(outcome->output);
    size_t earliest = 0;
    for (const char *line = outcome->report->str; *input && (line = strstr(line, "@read "));) {
        size_t length = strcspn(input, "\n") + 1;
        span typed = {.start = g_ascii_strtoull(line += strlen("@read "), NULL, 10)};
        typed.end = typed.start + length;
        if (typed.start < earliest || typed.start > session->text->len ||
            typed.end > session->text->len ||
            strncmp(session->text->str + typed.start, input, length) != 0)
            break;
        g_array_append_val(session->typed, typed);
        earliest = typed.end;
        input += length;
    }
    const char *end = strstr(outcome->report->str, "\n@end ");
    session->end_at = end ? g_ascii_strtoull(end + strlen("\n@end "), NULL, 10) : 0;
    session->ends_input =
        end && session->end_at >= earliest && session->end_at <= session->text->len;
    return session;
}

void program_show_how(const program_run *run, GString *message, guint lines)
{
    const test_case *trial = run->trial;
    g_autoptr(GString) line = g_string_new(trial->argv[0]);
    for (char **word = trial->argv + 1; *word; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        g_string_append_printf(line, " %s",
                               text_matches("^[\\w./=:,+-]+$", *word) ? *word : quoted);
    }
    g_autofree char *shown = text_brief(line->str, 200);
    if (trial->argv[1])
        g_string_append_printf(message, "\nIt was run as: %s", shown);
    if (trial->input && trial->input->len > 0 && text_is_plain(trial->input)) {
        g_autoptr(GString) start =
            g_string_new_len(trial->input->str, (gssize)MIN(trial->input->len, 1000));
        g_string_replace(start, "\n", "↵ ", 0);
        g_autofree char *input = text_brief(g_strchomp(start->str), 120);
        g_string_append_printf(message, "\nIts input was: %s", input);
    }
    g_autofree char *command = suite_command(run->marks->task, trial);
    if (!trial->hidden && (trial->input || trial->argv[1] || trial->files))
        g_string_append_printf(message, "\nTo %s it:\n  %s",
                               run->want->typed->len ? "start" : "see", command);
    if (!trial->input)
        difference_show_input(message, run->want, lines);
    g_auto(GStrv) unopened = text_match("\n@unopened (.{1,200})", run->outcome->report->str);
    g_autofree char *name = unopened ? text_safe(unopened[1]) : NULL;
    if (name)
        g_string_append_printf(message, "\nIn this run, your program could not open the file %s.",
                               name);
}

/* Returns how the run ended. */
static run_end mark_faults(const program_run *run)
{
    tally *clean = ledger_of_kind(run->marks, &clean_run_check);
    const char *report = run->outcome->report->str;
    finding *found = explain_run(
        run->marks->space,
        ledger_wants_finding(run->marks, clean, run->trial->hidden) ? run->program : NULL, report,
        run->outcome);
    tally_mark(clean, MARK_RIGHT);
    run->marks->tainted = found && found->why == CAUSE_MEMORY_ERROR;
    g_autoptr(GString) where = g_string_new(NULL);
    g_string_printf(where, "This was in the case \"%s\".", run->trial->name);
    program_show_how(run, where, run->got->typed->len);
    if (found && found->why != CAUSE_WANTS_INPUT) {
        g_string_append_printf(found->message, "\n%s", where->str);
        ledger_charge(run->marks, clean, g_steal_pointer(&found), run->trial->hidden);
    }
    finding_free(found);
    suite_mark_leaks(run->marks, run->program, run->outcome, where->str, run->trial->hidden);
    return explain_ran_to_end(run->outcome)   ? RUN_ENDED
           : strstr(report, "\n@fault input") ? RUN_WANTS_INPUT
                                              : RUN_CUT_SHORT;
}

finding *program_link(const workspace *space, const test_suite *suite)
{
    g_autofree char *program = suite_program(suite);
    g_autoptr(GPtrArray) first = strings_new();
    strings_add(first, "%s", support_runtime());
    return explain_build(space, workspace_link_program(space, first, program));
}

sandbox_spec program_spec(const workspace *space, const test_suite *suite, const char *program,
                          const test_case *trial)
{
    sandbox_spec spec = suite_spec(space, suite, program, (const char *const *)trial->argv);
    spec.supplied = trial->files;
    spec.errors = trial->errors ? ERRORS_KEPT : ERRORS_DROPPED;
    spec.output_limit =
        4 * (trial->output ? trial->output->len : strlen(trial->text)) + SPARE_OUTPUT;
    /* What is expected then says little about how much is right. */
    if (suite->checker || suite->rules.compare == COMPARE_PATTERNS)
        spec.output_limit += 16 * MEGABYTE;
    if (trial->input) {
        spec.input = trial->input->str;
        spec.input_size = trial->input->len;
        workspace_set(&spec, RUN_READS_FILE);
    }
    return spec;
}

/* A batch case's output as it is stored is right too, should it have \r or lack a last newline. */
static transcript *expected_of(const test_case *trial, const sandbox_outcome *outcome)
{
    if (!trial->output)
        return transcript_parse(trial->text);
    g_autoptr(GString) tidy = g_string_new(trial->text);
    bool as_stored =
        g_string_equal(trial->output, outcome->output) || !text_is_plain(trial->output);
    return transcript_of(as_stored ? trial->output : tidy);
}

/* So that what comes before end of input is a prompt like any other. */
static void count_end_as_typed(transcript *session)
{
    g_array_append_vals(session->typed, &(span){session->end_at, session->end_at}, 1);
}

static void *run_and_free(void *spec)
{
    g_autofree sandbox_spec *own = spec;
    return sandbox_run(own);
}

/* A batch case starts while the one before is still running, as long as nothing has hung. */
static GThread *start_early(const ledger *marks, const char *program, guint index)
{
    const test_suite *suite = marks->suite;
    const test_case *trial = index < suite->cases->len ? suite->cases->pdata[index] : NULL;
    if (!trial || !trial->input || marks->only || marks->timeouts > 0 || marks->space->coverage ||
        suite->megabytes > 0 || !ledger_wants_case(marks, trial))
        return NULL;
    sandbox_spec spec = program_spec(marks->space, suite, program, trial);
    return g_thread_try_new("case", run_and_free, g_memdup2(&spec, sizeof spec), NULL);
}

/* An early run stands only if no limit, as it now is, could have made a difference. */
static sandbox_outcome *finish_run(const program_run *run, GThread *early)
{
    g_autoptr(sandbox_outcome) outcome = early ? g_thread_join(early) : NULL;
    if (outcome && outcome->end == SANDBOX_EXITED && !plain_may_differ(outcome) &&
        run->marks->timeouts == 0)
        return workspace_note_run(run->marks->space, &run->spec, g_steal_pointer(&outcome));
    return ledger_run(run->marks, run->spec);
}

/* Returns whether it exited with a failure that nothing asked for. */
static bool run_case(program_run run, GPtrArray *chosen, GThread *early)
{
    const test_case *trial = run.trial;
    g_autoptr(transcript) typing = transcript_parse(trial->input ? "" : trial->text);
    g_autofree char *input = run.input = transcript_input(typing, typing->typed->len);
    run.spec = program_spec(run.marks->space, run.suite, run.program, trial);
    run.spec.input = trial->input ? run.spec.input : input;
    if (typing->ends_input)
        workspace_set(&run.spec, RUN_ENDS_INPUT);
    g_autoptr(sandbox_outcome) outcome = run.outcome = finish_run(&run, early);
    g_autoptr(transcript) sample = run.sample = expected_of(trial, outcome);
    g_autoptr(transcript) got = run.got = program_transcript(outcome, input);
    finding *clash = trial->input ? NULL : choices_learn(run.marks->task, chosen, sample, got);
    if (clash)
        ledger_charge(run.marks, ledger_owner(run.marks, run.suite, ""), clash, trial->hidden);
    g_autoptr(transcript) want = run.want =
        trial->input ? transcript_of(sample->text) : choices_apply(run.marks->task, chosen, sample);
    want->ends_input = sample->ends_input;
    want->end_at = want->text->len - MIN(sample->text->len - sample->end_at, want->text->len);
    if (run.suite->rules.free_prompts && want->ends_input && got->ends_input) {
        count_end_as_typed(want);
        count_end_as_typed(got);
    }
    run.end = mark_faults(&run);
    if (!program_mark_whole(&run))
        program_mark_lines(&run);
    program_mark_aftermath(&run);
    ledger_end_case(run.marks);
    return run.end == RUN_ENDED && !strstr(outcome->report->str, "==ERROR") && outcome->code != 0 &&
           trial->status < 0;
}

static finding *run_suite(ledger *marks, const test_suite *suite)
{
    finding *problem = program_link(marks->space, suite);
    if (problem)
        return problem;
    g_autofree char *program = suite_program(suite);
    g_autoptr(GPtrArray) chosen = choices_new(marks->task);
    bool exits_with_failure = false;
    bool compares_status = false;
    GThread *next = NULL;
    guint index = 0;
    EACH (test_case, trial, suite->cases) {
        GThread *early = next;
        next = start_early(marks, program, ++index);
        compares_status |= trial->status >= 0;
        if (ledger_begin_case(marks, trial))
            exits_with_failure |=
                run_case((program_run){marks, suite, trial, program}, chosen, early);
    }
    const char *note =
        "The exit status was not 0, which by custom means failure. End main with return 0.";
    if (exits_with_failure && !compares_status && !strings_contain(marks->space->notes, note))
        strings_add(marks->space->notes, "%s", note);
    return NULL;
}

static void read_keys(ini *file, assignment *task, test_suite *suite)
{
    kinds_read_cases(file, task, suite);
    if (!text_matches("\\.(?!(in|args|status|err)$)\\w+$", suite->case_files))
        ini_reject(file, "cases", "name the expected outputs, as in cases/*.%s",
                   suite->kind == &batch_suite ? "out" : "txt");
    suite_read_limits(file, suite);
    g_auto(GStrv) checker = kinds_take_files(file, task, "checker", false);
    suite->checker = g_strdup(*checker);
    /* With a checker, the keys below would have no effect. */
    if (suite->checker)
        return;
    leniency *rules = &suite->rules;
    rules->compare = ini_take_word(file, "compare", PATHS("exact", "words", "patterns"), false);
    rules->ignore_case = ini_take_flag(file, "ignore_case", false);
    rules->any_order = ini_take_flag(file, "any_order", false);
    if (rules->compare != COMPARE_PATTERNS)
        rules->tolerance = ini_take_number(file, "tolerance", 0, 1e9);
    if (suite->kind == &console_suite)
        rules->free_prompts = ini_take_word(file, "prompts", PATHS("exact", "free"), false);
}

static void prepare(assignment *task, test_suite *suite)
{
    if (suite->checker)
        suite->support = support_build(task, "-w -lm", PATHS(suite->checker), "");
}

#define PROGRAM_SUITE                                                                              \
    .has_lines = true, .has_main = true, .names_cases = true, .read = read_keys,                   \
    .prepare = prepare, .link = program_link, .run = run_suite, .record = program_record,          \
    .require_recorded = program_require_recorded
const suite_kind console_suite = {
    .name = "console", .has_choices = true, .load = cases_load_sessions, PROGRAM_SUITE};
const suite_kind batch_suite = {
    .name = "batch", .is_patient = true, .load = cases_load_outputs, PROGRAM_SUITE};
