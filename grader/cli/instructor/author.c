/* rpskit new and rpskit record: writing a console assignment. */
#include "cli/cli.h"

#include "base/embedded.h"
#include "base/fatal.h"
#include "base/files.h"
#include "cli/practice.h"
#include "compile/support.h"
#include "compile/toolchain.h"
#include "course/course.h"
#include "explain/build.h"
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

int command_record(const command *self, char **words)
{
    const assignment *task = course_require(cli_parse(self, words, NULL)[0]);
    g_autofree char *reference = assignment_area(task, "reference");
    g_autoptr(GPtrArray) files = handed_list_new();
    g_autoptr(submission) work = submission_at(task, reference, files);
    if (practice_tell(work->problem))
        fatal("%s holds no reference to record", reference);
    support_runtime();
    g_autoptr(workspace) space = workspace_new(work, false);
    if (practice_tell(explain_compile(space)))
        fatal("the reference does not compile");
    g_autoptr(GPtrArray) told = strings_new();
    EACH (test_suite, suite, task->suites)
        if (suite->kind->record)
            suite->kind->record(space, suite, told);
    EACH (char, line, told)
        puts(line);
    if (told->len == 0)
        fatal("%s has no .in files beside its cases", task->folder);
    return 0;
}
