/* rpskit new and rpskit record: writing a console assignment. */
#include "cli/cli.h"

#include "base/embedded.h"
#include "base/fatal.h"
#include "base/files.h"
#include "cli/practice.h"
#include "compile/support.h"
#include "compile/toolchain.h"
#include "course/course.h"
#include "explain/explain.h"
#include "suites/recording.h"
#include "suites/suites.h"

#include <stdio.h>
#include <string.h>

/* Each template in grader/templates, and where it goes. */
static const char *const scaffold[][2] = {
    {"README.md", "assignments/@ID@/README.md"},
    {"manifest.ini", "assignments/@ID@/manifest.ini"},
    {"sample.in", "assignments/@ID@/cases/sample.in"},
    {"single.in", "assignments/@ID@/cases/single.in"},
    {"hidden-long.in", "assignments/@ID@/cases/hidden-long.in"},
    {"starter.c", "starter/@ID@/@NAME@.c"},
    {"reference.c", "reference/@ID@/@NAME@.c"},
};

static void fill_in(GString *text, const char *id, const char *name)
{
    g_string_replace(text, "@ID@", id, 0);
    g_string_replace(text, "@NAME@", name, 0);
}

int command_new(const command *self, char **words)
{
    char **operands = cli_parse(self, words, NULL);
    const char *course = course_folders()->pdata[0];
    if (!text_matches("^\\w[\\w.-]*$", operands[0]) || strcmp(operands[0], "include") == 0 ||
        !text_matches("^[a-z][a-z0-9_-]*$", operands[1]))
        fatal("give an id such as 15.1, and a name in lower case such as greeter");
    g_autofree char *assignments = files_join(course, "assignments");
    files_make_folder(assignments);
    if (course_find(operands[0]) || course_find(operands[1]))
        fatal("there is already an assignment with that id or name");

    g_autoptr(GPtrArray) paths = strings_new();
    for (size_t i = 0; i < G_N_ELEMENTS(scaffold); i++) {
        g_autoptr(GString) relative = g_string_new(scaffold[i][1]);
        fill_in(relative, operands[0], operands[1]);
        g_ptr_array_add(paths, files_join(course, relative->str));
        if (files_exist(paths->pdata[i]))
            fatal("%s is already there", (char *)paths->pdata[i]);
    }
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *from = files_join("templates", scaffold[i][0]);
        g_autofree char *folder = g_path_get_dirname(paths->pdata[i]);
        g_autoptr(GString) text = g_string_new(embedded_text(from));
        fill_in(text, operands[0], operands[1]);
        files_make_folder(folder);
        files_write_text(paths->pdata[i], text->str);
        puts(paths->pdata[i]);
    }
    printf("\nEdit these, and then record and verify %s.\n", operands[0]);
    return 0;
}

static void record_case(const workspace *space, const char *program, const char *input_path)
{
    g_autofree char *input = recording_read_input(input_path);
    const char *argv[] = {program, NULL};
    sandbox_spec spec = workspace_spec(space, argv);
    spec.input = input;
    g_autoptr(sandbox_outcome) outcome = workspace_run(space, &spec);
    workspace_require_no_trouble(space);
    if (practice_tell(explain_run(space, program, outcome->report->str, outcome)))
        fatal("the reference does not run cleanly on %s", input_path);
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
    puts(path);
}

static guint record_suite(const workspace *space, const test_suite *suite)
{
    g_autoptr(GPtrArray) inputs = recording_inputs(space->work->task, suite);
    if (inputs->len > 0 && practice_tell(workspace_link(space, suite)))
        fatal("the reference does not link");
    g_autofree char *program = workspace_program(suite);
    EACH (char, input_path, inputs)
        record_case(space, program, input_path);
    return inputs->len;
}

int command_record(const command *self, char **words)
{
    const assignment *task = course_require(cli_parse(self, words, NULL)[0]);
    g_autofree char *reference = assignment_area(task, "reference");
    g_autoptr(GPtrArray) files = handed_list_new();
    g_autoptr(submission) work = submission_at(task, reference, files);
    if (practice_tell(work->problem))
        fatal("%s holds no reference to record", reference);
    toolchain_init();
    support_runtime();
    g_autoptr(workspace) space = workspace_new(work, false);
    if (practice_tell(workspace_compile(space)))
        fatal("the reference does not compile");
    guint count = 0;
    EACH (test_suite, suite, task->suites)
        count += record_suite(space, suite);
    if (count == 0)
        fatal("%s has no .in files beside its cases", task->folder);
    return 0;
}
