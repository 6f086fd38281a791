#include "explain/explain.h"

#include "base/files.h"
#include "compile/tokens.h"
#include "compile/toolchain.h"
#include "explain/fault.h"
#include "sandbox/descriptors.h"

#include <string.h>

static fault *parse(const workspace *space, const char *report)
{
    const fault_rule *own = NULL;
    EACH (test_suite, suite, space->work->task->suites)
        own = own ? own : suite->kind->faults;
    return fault_parse(report, own);
}

bool explain_ran_to_end(const sandbox_outcome *outcome)
{
    return outcome->end == SANDBOX_EXITED && strstr(outcome->report->str, "@ready\n") &&
           !fault_was_fatal(outcome->report->str);
}

/* "file:line" for each frame in the program, innermost first. */
static char **look_up_frames(const workspace *space, const char *program, GPtrArray *trace)
{
    const char *module = g_str_has_suffix(program, ".so") ? files_base(LIBRARY_PATH) : program;
    g_autoptr(GPtrArray) command = toolchain_tool("addr2line");
    command_add(command, "--basenames", "-e", program, "0", NULL);
    EACH (char, frame, trace)
        if (g_str_has_prefix(frame, "self+") ||
            (g_str_has_prefix(frame, module) && frame[strlen(module)] == '+'))
            command_add(command, strrchr(frame, '+') + 1, NULL);
    g_autoptr(sandbox_outcome) outcome = workspace_run_tool(space, command);
    return text_lines(outcome->output->str);
}

static void place(const workspace *space, const char *program, GPtrArray *trace, finding *found)
{
    /* Where a loop happened to be stopped varies from run to run, so name the loop itself. */
    bool wants_loop = found->why == CAUSE_TIMEOUT || found->why == CAUSE_OUTPUT_FLOOD;
    g_auto(GStrv) frames = look_up_frames(space, program, trace);
    for (char **frame = frames; *frame; frame++) {
        g_auto(GStrv) where = text_match("^(.+):([1-9]\\d{0,8})", *frame);
        const char *source = where ? workspace_source(space, where[1]) : NULL;
        if (!source)
            continue;
        int line = (int)g_ascii_strtoll(where[2], NULL, 10);
        int loop = wants_loop ? tokens_loop_around(source, line) : line;
        if (!found->file || loop) {
            g_free(found->file);
            found->file = g_strdup(where[1]);
            found->line = loop ? loop : line;
        }
        if (loop)
            break;
    }
    workspace_quote(space, found);
}

void explain_place(const workspace *space, const char *program, const char *report, finding *found)
{
    g_autoptr(fault) parsed = parse(space, report);
    if (parsed)
        place(space, program, parsed->trace, found);
}

static finding *explain_end(const sandbox_outcome *outcome)
{
    switch (outcome->end) {
    case SANDBOX_OUT_OF_TIME:
    case SANDBOX_BLOCKED:
        return finding_new(CAUSE_TIMEOUT, "Your program ran out of time.");
    case SANDBOX_OUT_OF_MEMORY:
        return finding_new(CAUSE_MEMORY_LIMIT, "Your program used more memory than the limit. Look "
                                               "for a huge array, or a malloc in a loop.");
    case SANDBOX_FLOODED:
        return finding_new(CAUSE_OUTPUT_FLOOD, "Your program printed more than the limit.");
    case SANDBOX_OVERFILLED:
        return finding_new(CAUSE_OUTPUT_FLOOD, "Your program wrote more than the limit of 1,000 "
                                               "files or 64 MB. Look for a loop that never ends.");
    case SANDBOX_SIGNALLED:
        return finding_new(CAUSE_CRASH, "Your program crashed: %s.", g_strsignal(outcome->code));
    case SANDBOX_EXITED:
        break;
    }
    return explain_ran_to_end(outcome) ? NULL
                                       : finding_new(CAUSE_CRASH, "Your program crashed early on.");
}

static bool is_students_name(const workspace *space, const char *name)
{
    EACH (char, source, space->sources)
        if (tokens_contain(workspace_source(space, source), name))
            return true;
    return false;
}

static void add_evidence(const workspace *space, const char *program, const fault *parsed,
                         finding *found)
{
    if (strstr(parsed->words, "segmentation") && found->code &&
        text_matches(SCANF_WITHOUT_ADDRESS, found->code))
        g_string_append(found->message, "\nIs a & missing in this scanf?");
    if (strstr(parsed->words, "twice") && found->code && tokens_contain(found->code, "fclose ("))
        g_string_append(found->message,
                        "\nfclose frees its FILE, so a file may be closed only once.");
    if (parsed->allocation->len == 0)
        return;
    g_autoptr(finding) block = finding_new(NULL, "%s", "");
    place(space, program, parsed->allocation, block);
    if (!block->code)
        return;
    g_string_append_printf(found->message, "\nThe block comes from line %d:\n  %s", block->line,
                           block->code);
    if (text_matches("(\\w+)\\s*=.*sizeof\\s*\\(?\\s*\\1\\s*\\)", block->code))
        g_string_append(
            found->message,
            "\nThat sizeof gives the size of the pointer, and not of what it points to.");
    else if (!strstr(block->code, "sizeof") && !text_matches("char|str", block->code))
        g_string_append(found->message, "\nIts size is in bytes. Did you multiply by sizeof?");
}

finding *explain_run(const workspace *space, const char *program, const char *report,
                     const sandbox_outcome *outcome)
{
    g_autoptr(fault) parsed = parse(space, report);
    if (!parsed || (outcome && outcome->end == SANDBOX_OVERFILLED))
        return outcome ? explain_end(outcome) : NULL;
    finding *found = finding_new(parsed->why, "%s", parsed->words);
    if (!program)
        return found;
    place(space, program, parsed->trace, found);
    add_evidence(space, program, parsed, found);
    g_auto(GStrv) name = parsed->variable ? text_match("^\\w+", parsed->variable) : NULL;
    if (name && is_students_name(space, name[0]))
        g_string_append_printf(found->message, "\nThe variable is %s.", parsed->variable);
    const char *sanitizers_own = strstr(report, "==ERROR");
    if (sanitizers_own)
        finding_set_raw(found, sanitizers_own);
    return found;
}
