/* Marks a whole program's standard output, line by line. */
#include "suites/whole_program.h"

#include "compile/run_built_program.h"
#include "explain/difference.h"
#include "explain/run_failure.h"

#include <string.h>

/* Runs the case again, as far as one byte of its transcript: up to the call that printed it, or
 * that waited for it to be typed. */
static sandbox_outcome *run_up_to(const program_run *run, size_t byte)
{
    sandbox_spec spec = program_spec_again(run->marks->did);
    guint lines = 0;
    while (lines < run->got->typed->len && g_array_index(run->got->typed, span, lines).end <= byte)
        lines++;
    g_autofree char *input = transcript_input(run->got, lines);
    if (lines < run->got->typed->len) {
        spec.input = input;
        spec.ends_input = false;
    }
    spec.output_limit = program_printed_before(run->got, byte);
    spec.options.explains = true;
    return run_program(run->marks->did->linked->made, &spec);
}

static void place(const program_run *run, const run_event *event, finding *found)
{
    const linked_suite *linked = run->marks->did->linked;
    explain_place(linked->made, linked->program, event, found);
}

/* If a read took input that was left over from the line before, says so in the finding and names
 * the read's line. Returns whether there was such a read. */
static bool blame_leftover(const program_run *run, GPtrArray *events, guint part, finding *found)
{
    static const char *const words[] = {
        [LEFTOVER_NEWLINE] = " The line below read the newline left over from the answer before. "
                             "In scanf, a space skips it, as in \" %c\".",
        [LEFTOVER_TEXT] =
            " Only part of the answer before had been read, and the line below took more of it.",
        [LEFTOVER_CUT] = " The fgets below was told of too little room for the line and its "
                         "newline, so the rest was left for the next read."};
    const run_event *read = NULL;
    EACH (run_event, event, events)
        if (event->kind == EVENT_LEFTOVER && event->other == part &&
            (guint64)event->value < G_N_ELEMENTS(words) &&
            (!read || event->value > read->value || read->value == LEFTOVER_NEWLINE))
            read = event;
    if (!read)
        return false;
    g_string_append(found->message, words[read->value]);
    place(run, read, found);
    return true;
}

/* Whether the slip is in the program's wording, and not in a value that it worked out. The signs
 * are that the printed word is in the source, and the expected word is not. */
static bool is_of_wording(const program_run *run, const line_mark *slip, const char *printed)
{
    const char *source = run->marks->did->linked->made->space->work->source->str;
    g_autofree char *wanted = difference_value(run->want, slip->want_at);
    if (slip->verdict != LINE_WRONG || slip->is_missing)
        return slip->verdict == LINE_SPACING;
    return (!printed || (g_ascii_isalpha(*printed) && printed[1] && strstr(source, printed))) &&
           !(run->got->text->str[slip->got_at] & 0x80) &&
           (!wanted || (g_ascii_isalpha(*wanted) && !strstr(source, wanted)));
}

/* Keeps the wrong line, and the column of its first wrong character. `slip` may point only to the
 * start of the wrong word. */
static void keep_wrong_line(const program_run *run, const line_mark *slip, finding *found)
{
    const char *text = run->got->text->str;
    const char *wrong = text + slip->got_at;
    for (const char *wanted = run->want->text->str + slip->want_at;
         *wrong == *wanted && g_ascii_isgraph(*wrong); wanted++)
        wrong++;
    const char *start = wrong;
    while (start > text && start[-1] != '\n')
        start--;
    found->wrong_line = g_strndup(start, strcspn(start, "\n"));
    found->wrong_column = (guint)(wrong - start);
}

static char *letters_of_line(const GString *text, size_t at)
{
    GString *letters = g_string_new(NULL);
    while (at > 0 && text->str[at - 1] != '\n')
        at--;
    for (; at < text->len && text->str[at] != '\n'; at++)
        if (g_ascii_isalnum(text->str[at]))
            g_string_append_c(letters, text->str[at]);
    return g_string_free(letters, FALSE);
}

static slip_kind kind_of_slip(const program_run *run, const line_mark *slip)
{
    const leniency *rules = &run->trial->settings.rules;
    const GString *got = run->got->text;
    if (slip->verdict == LINE_WRONG && (rules->compare == COMPARE_PATTERNS || rules->any_order))
        return SLIP_HAS_NO_PLACE;
    g_autofree char *wanted = letters_of_line(run->want->text, slip->want_at);
    g_autofree char *printed = letters_of_line(got, slip->got_at);
    if (*printed && strcmp(wanted, printed) == 0)
        return SLIP_BETWEEN_VALUES;
    if (slip->got_at + strspn(got->str + slip->got_at, " \n") == got->len)
        return SLIP_ENDS_EARLY;
    return slip->is_missing ? SLIP_LACKS_A_LINE : SLIP_IN_A_VALUE;
}

static finding *explain_slip(const program_run *run, const line_mark *slip)
{
    bool waits = run->end == RUN_WANTS_INPUT && slip->part == run->got->typed->len;
    finding *found = finding_new(waits ? CAUSE_WANTS_INPUT : CAUSE_WRONG_OUTPUT,
                                 "The output differs in the case \"%s\":", run->trial->name);
    const leniency *rules = &run->trial->settings.rules;
    difference_show(found, run->want, run->got, slip, run->end, rules);
    /* Each process counts only the bytes that it prints itself, so with several a byte cannot be
     * placed. */
    found->knows_first_wrong_byte = !suite_processes(run->marks->did->linked->made, run->suite);
    found->right_bytes = program_printed_before(run->got, difference_blame(run->got, slip));
    found->wrong_value =
        found->knows_first_wrong_byte && slip->verdict == LINE_WRONG && !slip->is_missing
            ? difference_value(run->got, slip->got_at)
            : NULL;
    if (!slip->is_missing)
        keep_wrong_line(run, slip, found);
    found->slip = kind_of_slip(run, slip);
    found->is_of_wording = is_of_wording(run, slip, found->wrong_value);
    found->expected = g_string_new_len(run->want->text->str, (gssize)run->want->text->len);
    bool at_end = slip->got_at == run->got->text->len;
    bool has_place = found->knows_first_wrong_byte &&
                     !run->marks->did->linked->made->options.counts_lines && !slip->is_missing &&
                     found->slip != SLIP_HAS_NO_PLACE;
    g_autoptr(sandbox_outcome) again =
        has_place && !(waits && at_end) ? run_up_to(run, difference_blame(run->got, slip)) : NULL;
    bool is_placed =
        again && found->went_on && blame_leftover(run, again->events, slip->part, found);
    if (waits && !at_end)
        g_string_append(found->message, "\nThen it waits for more input than there is.");
    program_show_how(run, found->message, slip->part);
    const run_event *end =
        again || (waits && at_end) ? events_end((again ? again : run->outcome)->events) : NULL;
    if (!is_placed && end && (end->kind == EVENT_FLOOD || end->kind == EVENT_WANTS_INPUT))
        place(run, end, found);
    return found;
}

finding *program_first_difference(const program_run *run)
{
    if (!verdict_explains(run->marks, verdict_owner(run->marks, "")))
        return NULL;
    /* Prefer a wrong word to wrong spacing, as the likelier reason for the checker's refusal. */
    g_autoptr(GArray) lines =
        compare_transcripts(run->want, run->got, run->end, &run->trial->settings.rules);
    const line_mark *first = NULL;
    for (guint i = 0; i < lines->len; i++) {
        const line_mark *marked = &g_array_index(lines, line_mark, i);
        if (marked->verdict != LINE_RIGHT &&
            (!first || (first->verdict == LINE_SPACING && marked->verdict != LINE_SPACING)))
            first = marked;
    }
    finding *found = first ? explain_slip(run, first) : NULL;
    if (found)
        found->is_complete = true;
    return found;
}

static bool has_several_owners(const program_run *run)
{
    EACH (rubric_check, check, run->marks->task->checks)
        if (check->suite == run->suite && check->lines)
            return true;
    return false;
}

/* Who owns a line is decided on the case file's version, whatever names the student chose. */
static check_mark *owner_of(const program_run *run, const line_mark *marked, char **sample_lines,
                            size_t *counted_to, guint *line_number)
{
    if (marked->verdict == LINE_EXTRA) {
        g_autofree char *extra = g_strndup(run->got->text->str + marked->extra.start,
                                           MIN(marked->extra.end - marked->extra.start, 2000));
        return verdict_owner(run->marks, extra);
    }
    if (marked->verdict == LINE_SPACING)
        return verdict_spacing(run->marks, verdict_owner(run->marks, ""));
    if (!has_several_owners(run))
        return verdict_owner(run->marks, "");
    if (marked->line_at < *counted_to)
        *counted_to = *line_number = 0;
    for (; *counted_to < marked->line_at; ++*counted_to)
        *line_number += run->want->text->str[*counted_to] == '\n';
    return verdict_owner(run->marks, sample_lines[*line_number]);
}

/* Whether the program's only slip is in when it reads. */
static bool only_reads_out_of_turn(const program_run *run)
{
    if (run->end != RUN_WANTS_INPUT)
        return run->end == RUN_ENDED && !run->trial->input &&
               compare_same_words(run->want, run->got);
    const sandbox_outcome *with_more_input = run->marks->did->notes;
    return with_more_input && compare_same_words(run->want, with_more_input->session);
}

void program_mark_lines(const program_run *run)
{
    bool right_words = only_reads_out_of_turn(run);
    g_autoptr(GArray) lines =
        compare_transcripts(run->want, run->got, run->end, &run->trial->settings.rules);
    g_auto(GStrv) sample_lines = text_lines(run->sample->text->str);
    size_t counted_to = 0;
    guint line_number = 0;
    bool has_printed = program_printed_before(run->got, run->got->text->len) > 0;
    bool is_cut_off = false;
    for (guint i = 0; i < lines->len; i++) {
        const line_mark *marked = &g_array_index(lines, line_mark, i);
        check_mark *owner = owner_of(run, marked, sample_lines, &counted_to, &line_number);
        if (marked->verdict != LINE_EXTRA && marked->verdict != LINE_SPACING)
            mark_expect(owner, has_printed || marked->verdict != LINE_RIGHT);
        is_cut_off |= marked->is_cut_off;
        if (right_words && marked->verdict != LINE_SPACING)
            owner = verdict_owner(run->marks, "");
        if (marked->is_cut_off)
            mark_give(owner, MARK_CUT_OFF);
        else if (marked->verdict == LINE_UNREACHED)
            mark_give(owner, right_words ? MARK_RIGHT : MARK_UNREACHED);
        else if (marked->verdict != LINE_RIGHT)
            mark_charge(owner, verdict_explains(run->marks, owner) ? explain_slip(run, marked)
                               : owner->found
                                   ? NULL
                                   : finding_new(CAUSE_WRONG_OUTPUT, "The output differs."));
    }
    /* A case that expects no output still tests something. */
    if (lines->len == 0)
        mark_give(verdict_owner(run->marks, ""), run->end == RUN_ENDED ? MARK_IDLE : MARK_CUT_OFF);
    check_mark *spacing = verdict_of_kind(run->marks, &spacing_check);
    if (spacing)
        mark_give(spacing, is_cut_off ? MARK_CUT_OFF : MARK_RIGHT);
}
