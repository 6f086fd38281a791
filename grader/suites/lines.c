/* Marks a whole program's standard output, line by line. */
#include "suites/program.h"

#include "explain/difference.h"
#include "explain/explain.h"

#include <string.h>

/* Runs the case again with its output cut off at one byte, and sees who was printing it. */
static void place_output(const program_run *run, size_t byte, finding *found)
{
    sandbox_spec spec = run->spec;
    spec.output_limit = byte;
    workspace_set(&spec, RUN_UNBUFFERED);
    g_autoptr(sandbox_outcome) outcome = ledger_run(run->marks, spec);
    const char *stop = strstr(outcome->report->str, "\n@fault output");
    if (stop)
        explain_place(run->marks->space, run->program, stop, found);
}

/* If a read made do with what was left of the line before, says so and names it. */
static bool blame_leftover(const program_run *run, guint part, finding *found)
{
    const char *from = run->outcome->report->str;
    for (guint reads = 0; from && reads < part; reads++)
        from = strstr(from + 1, "\n@read ");
    const char *next = from ? strstr(from + 1, "\n@read ") : NULL;
    g_autofree char *since =
        from ? g_strndup(from, next ? (size_t)(next - from) : strlen(from)) : g_strdup("");
    const char *cut = strstr(since, "\n@leftover cut");
    const char *text = strstr(since, "\n@leftover text");
    const char *read = cut ? cut : text ? text : g_strrstr(since, "\n@leftover newline");
    if (!read)
        return false;
    g_string_append(
        found->message,
        cut ? " The fgets below was told of too little room for the line and its newline, so the "
              "rest was left for the next read."
        : text
            ? " Only part of the answer before had been read, and the line below took more of it."
            : " The line below read the newline left over from the answer before. In scanf, a "
              "space skips it, as in \" %c\".");
    explain_place(run->marks->space, run->program, read, found);
    return true;
}

static finding *explain_slip(const program_run *run, const line_mark *slip)
{
    bool waits = run->end == RUN_WANTS_INPUT && slip->part == run->got->typed->len;
    finding *found = finding_new(waits ? CAUSE_WANTS_INPUT : CAUSE_WRONG_OUTPUT,
                                 "The output differs in the case \"%s\":", run->trial->name);
    difference_show(found->message, run->want, run->got, slip, run->end, &run->suite->rules);
    bool is_placed =
        g_str_has_suffix(found->message->str, WENT_ON) && blame_leftover(run, slip->part, found);
    bool at_end = slip->got_at == run->got->text->len;
    if (waits && !at_end)
        g_string_append(found->message, "\nThen it waits for more input than there is.");
    program_show_how(run, found->message, slip->part);
    if (waits && at_end && !is_placed)
        explain_place(run->marks->space, run->program,
                      strstr(run->outcome->report->str, "\n@fault input"), found);
    else if (!run->marks->space->coverage && !is_placed &&
             (slip->verdict != LINE_WRONG ||
              (run->suite->rules.compare != COMPARE_PATTERNS && !run->suite->rules.any_order)))
        place_output(run, difference_blame(run->got, slip), found);
    return found;
}

/* Who owns a line is decided on the case file's version, whatever names the student chose. */
static tally *owner_of(const program_run *run, const line_mark *marked, char **sample_lines,
                       size_t *counted_to, guint *line_number)
{
    if (marked->verdict == LINE_EXTRA) {
        g_autofree char *extra = g_strndup(run->got->text->str + marked->extra.start,
                                           MIN(marked->extra.end - marked->extra.start, 2000));
        return ledger_owner(run->marks, run->suite, extra);
    }
    if (marked->verdict == LINE_SPACING)
        return ledger_spacing(run->marks, ledger_owner(run->marks, run->suite, ""));
    if (marked->line_at < *counted_to)
        *counted_to = *line_number = 0;
    for (; *counted_to < marked->line_at; ++*counted_to)
        *line_number += run->want->text->str[*counted_to] == '\n';
    return ledger_owner(run->marks, run->suite, sample_lines[*line_number]);
}

/* Whether its only slip is in when it reads. One that reads ahead, as scanf("%s\n") does, prints
 * its last words only after a line too many. */
static bool only_reads_out_of_turn(const program_run *run)
{
    if (run->end != RUN_WANTS_INPUT)
        return run->end == RUN_ENDED && !run->trial->input &&
               compare_same_words(run->want, run->got);
    g_autofree char *input = g_strconcat(run->spec.input, "?\n", NULL);
    sandbox_spec spec = run->spec;
    spec.input = input;
    g_autoptr(sandbox_outcome) outcome = ledger_run(run->marks, spec);
    g_autoptr(transcript) got = program_transcript(outcome, input);
    return compare_same_words(run->want, got);
}

void program_mark_lines(const program_run *run)
{
    bool right_words = only_reads_out_of_turn(run);
    g_autoptr(GArray) lines =
        compare_transcripts(run->want, run->got, run->end, &run->suite->rules);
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
    /* A case that expects no output still tests something. */
    tally *otherwise = ledger_owner(run->marks, run->suite, "");
    if (lines->len == 0)
        tally_mark(otherwise, run->end == RUN_ENDED ? MARK_RIGHT : MARK_UNREACHED);
    /* Output without end must not do better than one line too many. */
    if (run->trial->input && run->got->text->len >= run->spec.output_limit)
        tally_mark(otherwise, MARK_UNREACHED);
    tally *spacing = ledger_of_kind(run->marks, &spacing_check);
    if (spacing)
        tally_mark(spacing, MARK_RIGHT);
}
