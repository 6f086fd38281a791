/* rpskit run and rpskit check: both build the student's file with some others, and run it. */
#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "cli/practice.h"
#include "compile/source.h"
#include "compile/support.h"
#include "compile/toolchain.h"
#include "course/course.h"
#include "explain/build.h"
#include "explain/explain.h"
#include "report/report.h"

#include <stdio.h>

enum { CPU_SECONDS = 5 };
#define BY_HAND_PROGRAM "program.out"

/* `test_file` may be NULL. */
static int build_and_run(const submission *work, const char *test_file, const char *libraries)
{
    if (practice_tell(work->problem))
        return EXIT_POINTS_LOST;
    g_autoptr(workspace) space = workspace_new(work, false);
    g_autoptr(GPtrArray) first = strings_new();
    command_add(first, test_file, NULL);
    g_ptr_array_add(first, support_build_companion(work->task));
    command_add(first, "-Wl,--allow-multiple-definition", NULL);
    command_add_words(first, libraries);
    g_autoptr(finding) problem = explain_compile(space);
    problem = problem ? problem
                      : explain_build(space, workspace_link_program(space, first, BY_HAND_PROGRAM));
    workspace_require_no_trouble(space);
    if (practice_tell(problem))
        return EXIT_POINTS_LOST;
    g_autoptr(GString) warnings = g_string_new(NULL);
    EACH (char, note, space->notes)
        report_append_block(warnings, note);
    fputs(warnings->str, stderr);

    const char *argv[] = {BY_HAND_PROGRAM, NULL};
    sandbox_spec spec = workspace_spec(space, argv);
    /* Check needs a scratch file. Without its forks, a crash comes here to be explained. */
    const char *environment[] = {"CK_FORK=no",        "TEMP=.",
                                 spec.environment[0], spec.environment[1],
                                 spec.environment[2], NULL};
    if (test_file) {
        spec.role = SANDBOX_TOOL;
        spec.memory = 0;
        spec.environment = environment;
    }
    spec.interactive = true;
    spec.keep_output = false;
    spec.cpu_seconds = CPU_SECONDS;
    g_autoptr(sandbox_outcome) outcome = workspace_run(space, &spec);
    workspace_require_no_trouble(space);
    problem = explain_run(space, BY_HAND_PROGRAM, outcome->report->str, outcome);
    return practice_tell(problem) || (test_file && outcome->code != 0) ? EXIT_POINTS_LOST : 0;
}

int command_run_program(const command *self, char **words)
{
    char **operands = cli_parse(self, words, NULL);
    g_autoptr(practice) session = practice_open(course_require(operands[0]), operands[1]);
    return build_and_run(session->work, NULL, "");
}

/* The student's own copy of the tests, or else the starter's. */
static const handed_file *find_tests(const practice *session)
{
    g_autofree char *starter = assignment_area(session->work->task, "starter");
    handed_add_folder(session->files, starter, "");
    EACH (handed_file, file, session->files) {
        g_autofree char *in_starter = files_join(starter, file->name);
        if (text_matches("^test_\\w+\\.c$", file->name) && files_exist(in_starter))
            return file;
    }
    fatal("%s has no unit tests: try make run or make grade", session->work->task->id);
}

int command_check(const command *self, char **words)
{
    char **operands = cli_parse(self, words, NULL);
    g_autoptr(practice) session = practice_open(course_require(operands[0]), operands[1]);
    const handed_file *tests = find_tests(session);
    g_autoptr(GPtrArray) query = strings_new();
    command_add_words(query, "pkg-config --libs check");
    g_autofree char *libraries = command_run(query, NULL, NULL);
    if (!libraries)
        fatal("unit tests need the packages check and pkg-config: make setup installs them");
    g_hash_table_insert(session->work->includes, g_strdup(tests->name), source_read(tests));
    return build_and_run(session->work, tests->name, g_strstrip(libraries));
}
