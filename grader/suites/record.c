/* Writes what the reference does as the expected results. */
#include "suites/suites.h"

#include "base/fatal.h"
#include "base/files.h"
#include "compile/handed.h"
#include "explain/explain.h"

#include <stdint.h>
#include <string.h>

#define ENDING ".in"

static GPtrArray *recording_inputs(const assignment *task, const test_suite *suite)
{
    GPtrArray *paths = strings_new();
    g_autofree char *pattern = files_join(task->folder, suite->case_files);
    g_autofree char *folder = g_path_get_dirname(pattern);
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names)
        if (g_str_has_suffix(name, ENDING) && !handed_is_litter(name))
            g_ptr_array_add(paths, files_join(folder, name));
    return paths;
}

static char *recording_read_input(const char *input_path)
{
    g_autoptr(GString) bytes = files_read_text(input_path);
    g_autofree char *text = text_plain(bytes->str);
    return g_strconcat(text, *text && !g_str_has_suffix(text, "\n") ? "\n" : "", NULL);
}

static char *recording_path(const char *input_path)
{
    return g_strdup_printf("%.*s.txt", (int)(strlen(input_path) - strlen(ENDING)), input_path);
}

static void record_case(const workspace *space, const char *program, const char *input_path,
                        GPtrArray *told)
{
    g_autofree char *input = recording_read_input(input_path);
    const char *argv[] = {program, NULL};
    sandbox_spec spec = workspace_spec(space, argv);
    spec.input = input;
    g_autoptr(sandbox_outcome) outcome = workspace_run(space, &spec);
    workspace_require_no_trouble(space);
    finding *fault = explain_run(space, program, outcome->report->str, outcome);
    if (fault)
        fatal("the reference does not run cleanly on %s: %s", input_path, fault->message->str);
    g_autoptr(transcript) session = console_transcript(outcome, input);
    g_autofree char *typed = transcript_input(session, session->typed->len);
    const char *unread = input + strlen(typed);
    if (unread[strspn(unread, " \t\n")])
        fatal("%s: the reference ends without reading line %u", input_path,
              session->typed->len + 1);

    g_autofree char *marked = transcript_format(session);
    g_autoptr(transcript) reread = transcript_parse(marked);
    if (!g_string_equal(reread->text, session->text) || !g_utf8_validate(marked, -1, NULL))
        fatal("%s: a case must be UTF-8, without \\r, and without {{ }} at the end of a line",
              input_path);
    g_autofree char *path = recording_path(input_path);
    files_write_text(path, marked);
    strings_add(told, "%s", path);
}

void console_record(const workspace *space, const test_suite *suite, GPtrArray *told)
{
    g_autoptr(GPtrArray) inputs = recording_inputs(space->work->task, suite);
    finding *problem = inputs->len > 0 ? console_link(space, suite) : NULL;
    if (problem)
        fatal("the reference does not link: %s", problem->message->str);
    g_autofree char *program = suite_program(suite);
    EACH (char, input_path, inputs)
        record_case(space, program, input_path, told);
}

/* An input that was added or edited, and never recorded, would test nothing. */
void console_require_recorded(const assignment *task, const test_suite *suite)
{
    g_autoptr(GPtrArray) inputs = recording_inputs(task, suite);
    EACH (char, input_path, inputs) {
        g_autofree char *path = recording_path(input_path);
        g_autofree char *input = recording_read_input(input_path);
        g_autoptr(GString) recorded = files_try_read(path, SIZE_MAX);
        g_autoptr(transcript) session = transcript_parse(recorded ? recorded->str : "");
        g_autofree char *typed = transcript_input(session, session->typed->len);
        if (!recorded || strcmp(g_strchomp(typed), g_strchomp(input)) != 0)
            fatal("%s is not what was recorded: run rpskit record %s", input_path, task->id);
    }
}
