/* Grades a whole program by its transcripts. */
#include "suites/suites.h"

#include "compile/support.h"
#include "course/cases.h"
#include "explain/build.h"
#include "explain/difference.h"
#include "explain/explain.h"
#include "suites/choices.h"

#include <string.h>

/* Even one byte at a time, endless output reaches the limit well before it runs out of time. */
enum { SPARE_OUTPUT = 64 << 10 };

typedef struct {
    ledger *marks;
    const test_suite *suite;
    const test_case *trial;
    const char *program;
    sandbox_spec spec;
    const sandbox_outcome *outcome;
    const transcript *sample; /* as the case file has it */
    const transcript *want;   /* with the student's own choices */
    const transcript *got;
    run_end end;
} console_run;

transcript *console_transcript(const sandbox_outcome *outcome, const char *input)
{
    transcript *session = transcript_new();
    g_string_append_len(session->text, outcome->output->str, (gssize)outcome->output->len);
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
    return session;
}

/* Runs the case again with its output cut off at one byte, and sees who was printing it. */
static void place_output(const console_run *run, size_t byte, finding *found)
{
    sandbox_spec spec = run->spec;
    spec.output_limit = byte;
    g_autoptr(sandbox_outcome) outcome = ledger_run(run->marks, spec);
    const char *stop = strstr(outcome->report->str, "\n@fault output");
    if (stop)
        explain_place(run->marks->space, run->program, stop, found);
}

static finding *explain_slip(const console_run *run, const line_mark *slip)
{
    bool waits = run->end == RUN_WANTS_INPUT && slip->part == run->got->typed->len;
    finding *found = finding_new(waits ? CAUSE_WANTS_INPUT : CAUSE_WRONG_OUTPUT,
                                 "The output differs in the case \"%s\":", run->trial->name);
    difference_show(found->message, run->want, run->got, slip, run->end);
    bool at_end = slip->got_at == run->got->text->len;
    if (waits && !at_end)
        g_string_append(found->message, "\nThen it waits for more input than there is.");
    difference_show_input(found->message, run->want, slip->part);
    if (waits && at_end)
        explain_place(run->marks->space, run->program,
                      strstr(run->outcome->report->str, "\n@fault input"), found);
    else if (!run->marks->space->coverage)
        place_output(run, difference_blame(run->got, slip), found);
    return found;
}

/* Who owns a line is decided on the case file's version, whatever names the student chose. */
static tally *owner_of(const console_run *run, const line_mark *marked, char **sample_lines,
                       size_t *counted_to, guint *line_number)
{
    if (marked->verdict == LINE_EXTRA) {
        g_autofree char *extra = g_strndup(run->got->text->str + marked->extra.start,
                                           MIN(marked->extra.end - marked->extra.start, 2000));
        return ledger_owner(run->marks, run->suite, extra);
    }
    if (marked->verdict == LINE_SPACING)
        return ledger_spacing(run->marks, ledger_owner(run->marks, run->suite, ""));
    for (; *counted_to < marked->line_at; ++*counted_to)
        *line_number += run->want->text->str[*counted_to] == '\n';
    return ledger_owner(run->marks, run->suite, sample_lines[*line_number]);
}

/* Whether its only slip is in when it reads. One that reads ahead, as scanf("%s\n") does, prints
 * its last words only after a line too many. */
static bool only_reads_out_of_turn(const console_run *run)
{
    if (run->end != RUN_WANTS_INPUT)
        return run->end == RUN_ENDED && compare_same_words(run->want, run->got);
    g_autofree char *input = g_strconcat(run->spec.input, "?\n", NULL);
    sandbox_spec spec = run->spec;
    spec.input = input;
    g_autoptr(sandbox_outcome) outcome = ledger_run(run->marks, spec);
    g_autoptr(transcript) got = console_transcript(outcome, input);
    return compare_same_words(run->want, got);
}

static void mark_lines(const console_run *run)
{
    bool right_words = only_reads_out_of_turn(run);
    g_autoptr(GArray) lines = compare_transcripts(run->want, run->got, run->end);
    g_auto(GStrv) sample_lines = text_lines(run->sample->text->str);
    size_t counted_to = 0;
    guint line_number = 0;
    for (guint i = 0; i < lines->len; i++) {
        const line_mark *marked = &g_array_index(lines, line_mark, i);
        tally *owner = owner_of(run, marked, sample_lines, &counted_to, &line_number);
        if (right_words && marked->verdict != LINE_SPACING) {
            tally_mark(owner, marked->verdict == LINE_EXTRA ? MARK_NONE : MARK_RIGHT);
            owner = ledger_owner(run->marks, run->suite, "");
        }
        if (marked->verdict == LINE_UNREACHED && !right_words)
            tally_mark(owner, MARK_UNREACHED);
        else if (marked->verdict == LINE_RIGHT || marked->verdict == LINE_UNREACHED)
            tally_mark(owner, MARK_RIGHT);
        else
            ledger_charge(run->marks, owner,
                          ledger_wants_finding(run->marks, owner, run->trial->hidden)
                              ? explain_slip(run, marked)
                              : NULL,
                          run->trial->hidden);
    }
    tally_mark(ledger_spacing(run->marks, ledger_owner(run->marks, run->suite, "")), MARK_RIGHT);
}

/* Returns how the run ended. */
static run_end mark_faults(const console_run *run)
{
    tally *clean = ledger_of_kind(run->marks, &clean_run_check);
    const char *report = run->outcome->report->str;
    finding *found =
        explain_run(run->marks->space, clean->first ? NULL : run->program, report, run->outcome);
    tally_mark(clean, MARK_RIGHT);
    run->marks->tainted = found && found->why == CAUSE_MEMORY_ERROR;
    if (found && found->why != CAUSE_WANTS_INPUT) {
        g_string_append_printf(found->message, "\nThis was in the case \"%s\".", run->trial->name);
        difference_show_input(found->message, run->sample, run->got->typed->len);
        ledger_charge(run->marks, clean, g_steal_pointer(&found), run->trial->hidden);
    }
    finding_free(found);
    return explain_ran_to_end(run->outcome)   ? RUN_ENDED
           : strstr(report, "\n@fault input") ? RUN_WANTS_INPUT
                                              : RUN_CUT_SHORT;
}

char *suite_program(const test_suite *suite)
{
    return g_strconcat("suite-", suite->id, ".out", NULL);
}

finding *console_link(const workspace *space, const test_suite *suite)
{
    g_autofree char *program = suite_program(suite);
    g_autoptr(GPtrArray) first = strings_new();
    strings_add(first, "%s", support_runtime());
    return explain_build(space, workspace_link_program(space, first, program));
}

static finding *run_suite(ledger *marks, const test_suite *suite)
{
    finding *problem = console_link(marks->space, suite);
    if (problem)
        return problem;
    g_autofree char *program = suite_program(suite);
    const char *argv[] = {program, NULL};
    g_autoptr(GPtrArray) chosen = choices_new(marks->task);
    bool exits_with_failure = false;
    EACH (test_case, trial, suite->cases) {
        g_autoptr(transcript) sample = transcript_parse(trial->text);
        g_autofree char *input = transcript_input(sample, sample->typed->len);
        console_run run = {marks, suite, trial, program,
                           .spec = workspace_spec(marks->space, argv)};
        run.spec.input = input;
        run.spec.output_limit = 4 * sample->text->len + SPARE_OUTPUT;
        g_autoptr(sandbox_outcome) outcome = ledger_run(marks, run.spec);
        g_autoptr(transcript) got = console_transcript(outcome, input);
        finding *clash = choices_learn(marks->task, chosen, sample, got);
        if (clash)
            ledger_charge(marks, ledger_owner(marks, suite, ""), clash, trial->hidden);
        g_autoptr(transcript) want = choices_apply(marks->task, chosen, sample);
        run.outcome = outcome;
        run.sample = sample;
        run.want = want;
        run.got = got;
        run.end = mark_faults(&run);
        exits_with_failure |= run.end == RUN_ENDED && outcome->code != 0;
        mark_lines(&run);
        ledger_end_case(marks);
    }
    if (exits_with_failure)
        strings_add(
            marks->space->notes,
            "The exit status was not 0, which by custom means failure. End main with return 0.");
    return NULL;
}

const suite_kind console_suite = {.name = "console",
                                  .has_lines = true,
                                  .read = kinds_read_cases,
                                  .load = cases_load_sessions,
                                  .run = run_suite,
                                  .record = console_record,
                                  .require_recorded = console_require_recorded};
