#include "explain/run_failure.h"

#include "syntax/tokens.h"
#include "toolchain/toolchain.h"

#include <string.h>

bool explain_ran_to_end(const sandbox_outcome *outcome)
{
    return outcome->end == SANDBOX_EXITED && events_find(outcome->events, EVENT_READY) &&
           !events_end(outcome->events);
}

/* "file:line" for each frame. */
static char **look_up_frames(const build *made, const char *program, GArray *trace)
{
    g_autoptr(GPtrArray) command = toolchain_tool("addr2line");
    command_add(command, "-e", program, "0", NULL);
    for (guint i = 0; i < trace->len; i++)
        strings_add(command, "%#x", g_array_index(trace, guint32, i));
    g_autoptr(sandbox_outcome) outcome = workspace_run_tool(made->space, command);
    return text_lines(outcome->output->str);
}

static void place(const build *made, const char *program, GArray *trace, finding *found)
{
    /* Where a loop happened to be stopped varies from run to run, so name the loop itself. */
    bool wants_loop =
        (found->why == CAUSE_TIMEOUT && !found->was_waiting) || found->why == CAUSE_OUTPUT_FLOOD;
    g_auto(GStrv) frames = look_up_frames(made, program, trace);
    for (char **frame = frames; *frame; frame++) {
        g_auto(GStrv) where = text_match("^(?:\\./)*(.+):([1-9]\\d{0,8})", *frame);
        const char *source = where ? workspace_source(made->space, where[1]) : NULL;
        if (!source)
            continue;
        int line = (int)g_ascii_strtoll(where[2], NULL, 10);
        const syntax_tree *tree = wants_loop ? build_tree_of(made, where[1]) : NULL;
        int loop = tree ? tree_loop_around(tree, where[1], line) : wants_loop ? 0 : line;
        if (!found->file || loop) {
            g_free(found->file);
            found->file = g_strdup(where[1]);
            found->line = loop ? loop : line;
        }
        if (loop)
            break;
    }
    workspace_quote(made->space, found);
}

void explain_place(const build *made, const char *program, const run_event *event, finding *found)
{
    if (event)
        place(made, program, event->frames, found);
}

static finding *explain_end(const sandbox_outcome *outcome)
{
    switch (outcome->end) {
    case SANDBOX_OUT_OF_TIME:
        return finding_new(CAUSE_TIMEOUT, "Your program ran out of time.");
    case SANDBOX_BLOCKED:
        return finding_new(CAUSE_TIMEOUT,
                           "Your program ran out of time, waiting for something that never came.");
    case SANDBOX_OUT_OF_MEMORY:
        return finding_new(CAUSE_MEMORY_LIMIT, "Your program used more memory than the limit. Look "
                                               "for a huge array, or a malloc in a loop.");
    case SANDBOX_FLOODED:
        return finding_new(CAUSE_OUTPUT_FLOOD, "Your program printed more than the limit.");
    case SANDBOX_OVERFILLED:
        return finding_new(CAUSE_OUTPUT_FLOOD, "Your program wrote more than the limit of 1,000 "
                                               "files or 64 MB. Look for a loop that never ends.");
    case SANDBOX_OVERCROWDED:
        return finding_new(
            CAUSE_CRASH,
            "Your program was stopped, since it had too many processes or threads at once. Each "
            "counts until it has been waited for, or joined.");
    case SANDBOX_SIGNALLED:
        return finding_new(CAUSE_CRASH, "Your program crashed: %s.", g_strsignal(outcome->code));
    case SANDBOX_EXITED:
        break;
    }
    return explain_ran_to_end(outcome) ? NULL
                                       : finding_new(CAUSE_CRASH, "Your program crashed early on.");
}

static bool is_students_name(const build *made, const char *name)
{
    EACH (char, source, made->sources)
        if (tokens_contain(workspace_source(made->space, source), name, NULL))
            return true;
    return false;
}

static void add_evidence(const build *made, const char *program, const fault *parsed,
                         finding *found)
{
    if (parsed->rule->code && found->code && text_matches(parsed->rule->code, found->code))
        g_string_append_printf(found->message, "\n%s", parsed->rule->hint);
    if (parsed->allocation->len == 0)
        return;
    g_autoptr(finding) block = finding_new(NULL, "%s", "");
    place(made, program, parsed->allocation, block);
    if (!block->code)
        return;
    g_string_append_printf(found->message,
                           parsed->was_freed ? "\nIt was freed on line %d:\n  %s"
                                             : "\nThe block comes from line %d:\n  %s",
                           block->line, block->code);
    if (parsed->was_freed)
        return;
    if (text_matches("(\\w+)\\s*=.*sizeof\\s*\\(?\\s*\\1\\s*\\)", block->code))
        g_string_append(
            found->message,
            "\nThat sizeof gives the size of the pointer, and not of what it points to.");
    else if (!strstr(block->code, "sizeof") && !text_matches("char|str", block->code))
        g_string_append(found->message, "\nIts size is in bytes. Did you multiply by sizeof?");
}

finding *explain_run(const build *made, const char *program, GPtrArray *events,
                     const sandbox_outcome *outcome)
{
    const fault_rule *own = NULL;
    EACH (test_suite, suite, made->space->work->task->suites)
        own = own ? own : suite->kind->faults;
    g_autoptr(fault) parsed = fault_read(events, own);
    if (!parsed || (outcome && outcome->end == SANDBOX_OVERFILLED))
        return outcome ? explain_end(outcome) : NULL;
    finding *found = finding_new(parsed->rule->why, "%s", parsed->words);
    found->was_waiting = outcome && outcome->end == SANDBOX_BLOCKED &&
                         found->why == CAUSE_TIMEOUT &&
                         assignment_has_processes(made->space->work->task);
    if (found->was_waiting)
        g_string_assign(
            found->message,
            "Your program spent longer waiting than the case's time allows. Look for a lock "
            "that is never unlocked, a signal that is never sent, or an end of a pipe that is "
            "never closed.");
    if (!program)
        return found;
    /* Which line of a recursion meets the stack's end is chance, so the call is named. */
    GArray *frames = parsed->event->frames;
    guint skipped = parsed->event->kind == EVENT_CRASH && parsed->event->other == CRASH_STACK &&
                    frames->len == MOST_FRAMES;
    g_autoptr(GArray) named = g_array_remove_range(g_array_copy(frames), 0, skipped);
    place(made, program, named, found);
    add_evidence(made, program, parsed, found);
    if (parsed->variable && is_students_name(made, parsed->variable)) {
        found->name = g_strdup(parsed->variable);
        found->is_too_small = parsed->is_too_small;
        g_string_append_printf(found->message,
                               "\nThe variable is %s, which has %" G_GUINT64_FORMAT " byte(s).",
                               parsed->variable, parsed->size);
    }
    const char *sanitizers_own = strstr(parsed->event->raw, "==ERROR");
    if (sanitizers_own)
        finding_set_raw(found, sanitizers_own);
    return found;
}

char *explain_refused_call(const run_event *refusal)
{
    g_autofree char *name = sandbox_call_name(refusal);
    g_autofree char *path = text_brief(refusal->text, 200);
    return *path ? g_strdup_printf("%s on %s, which is outside its own folder", name, path)
                 : g_steal_pointer(&name);
}

void explain_refusal(const build *made, const char *program, const run_event *refusal,
                     finding *found)
{
    g_autofree char *call = explain_refused_call(refusal);
    g_autofree char *words = g_strdup_printf(
        "Your program called %s. That is not allowed in grading, so the call failed. After it:\n",
        call);
    g_autoptr(finding) where = finding_new(NULL, "%s", "");
    place(made, program, refusal->frames, where);
    g_string_prepend(found->message, words);
    found->why = CAUSE_NOT_ALLOWED;
    g_free(found->name);
    found->name = sandbox_call_name(refusal);
    if (!where->file)
        return;
    text_set(&found->file, where->file);
    text_set(&found->code, where->code);
    found->line = where->line;
}
