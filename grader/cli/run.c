/* rpskit run and rpskit check: a student's own work, run by hand. */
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
#include "explain/unset.h"
#include "explain/warnings.h"
#include "report/report.h"
#include "score/grade.h"
#include "suites/suites.h"

#include <stdio.h>
#include <string.h>

enum { CPU_SECONDS = 5, MOST_OWN_FILES = 100 };
#define BY_HAND_PROGRAM "program.out"

static char *case_name, *arguments;

static const GOptionEntry run_options[] = {
    TEXT_OPTION("case", &case_name, "Use this case's arguments, files and input", "NAME"),
    TEXT_OPTION("args", &arguments, "The program's arguments, quoted as for a shell", "WORDS"),
    {0},
};

/* NULL, once the student has been told why, if it does not build. */
static workspace *build(const submission *work, GPtrArray *first)
{
    if (practice_tell(work->problem))
        return NULL;
    g_autoptr(workspace) space = workspace_new(work, false);
    g_ptr_array_add(first, support_build_companion(work->task));
    command_add(first, "-Wl,--allow-multiple-definition", NULL);
    g_autoptr(finding) problem = explain_compile(space);
    problem = problem ? problem
                      : explain_build(space, workspace_link_program(space, first, BY_HAND_PROGRAM));
    workspace_require_no_trouble(space);
    if (practice_tell(problem))
        return NULL;
    g_autoptr(GString) warnings = g_string_new(NULL);
    warnings_add_notes(space, false, space->notes);
    EACH (char, note, space->notes)
        report_append_block(warnings, note);
    fputs(warnings->str, stderr);
    return g_steal_pointer(&space);
}

/* NULL, once the student has been told why, if it does not run cleanly. */
static sandbox_outcome *run(const workspace *space, sandbox_spec spec)
{
    spec.program = BY_HAND_PROGRAM;
    spec.interactive = true;
    spec.keep_output = false;
    spec.cpu_seconds = MAX(spec.cpu_seconds, CPU_SECONDS);
    workspace_set(&spec, RUN_READS_FILE);
    workspace_set(&spec, RUN_BY_HAND);
    g_autoptr(sandbox_outcome) outcome = workspace_run(space, &spec);
    workspace_require_no_trouble(space);
    g_autoptr(GPtrArray) left = files_list(outcome->home);
    if (outcome->wrote_files && left->len > 0) {
        g_autofree char *folder = g_strconcat("build/run-", space->work->task->id, NULL);
        files_remove(folder);
        files_copy_folder(outcome->home, folder);
        fprintf(stderr, "\nIts files are in %s.\n", folder);
    }
    g_autoptr(finding) problem = explain_run(space, BY_HAND_PROGRAM, outcome->report->str, outcome);
    const char *lead = space->leads[LEAD_WIDE].report ? space->leads[LEAD_WIDE].report
                                                      : space->leads[LEAD_BYTE].report;
    g_autofree char *warnings = lead ? unset_warnings(space) : NULL;
    /* One run has no proof. A whole word of the pattern, or a byte and a warning, is near enough.
     */
    if (lead &&
        (space->leads[LEAD_WIDE].report || (!problem && strstr(warnings, "is used uninit")))) {
        finding_free(problem);
        problem = unset_explain(space, warnings, BY_HAND_PROGRAM, lead, NULL);
    }
    return practice_tell(problem) ? NULL : g_steal_pointer(&outcome);
}

/* Runs the visible cases, or the one that is named, with a line for each. */
static int list_cases(const submission *work)
{
    if (practice_tell(work->problem))
        return EXIT_POINTS_LOST;
    g_autoptr(workspace) space = workspace_new(work, false);
    g_autoptr(GPtrArray) lines = space->case_log = strings_new();
    space->only_case = case_name;
    g_autoptr(result) whole = grade_in_workspace(space);
    g_autoptr(result) graded = result_for_student(whole, false, false);
    workspace_require_no_trouble(space);
    EACH (char, line, lines)
        puts(line);
    EACH (check_result, check, graded->checks) {
        g_autoptr(GString) block = g_string_new("\n");
        g_autofree char *details = report_check_details(check);
        report_append_block(block, details);
        if (check->status == STATUS_FAIL)
            fputs(block->str, stdout);
    }
    if (lines->len == 0 && !result_first_failure(graded))
        puts("No case fails.");
    return result_first_failure(graded) ? EXIT_POINTS_LOST : 0;
}

/* Sets `*suite` to the case's, or without one to the first that has a main. */
static const test_case *find_case(const assignment *task, const test_suite **suite)
{
    EACH (test_suite, each, task->suites) {
        *suite = !*suite && each->kind->has_main && !case_name ? each : *suite;
        EACH (test_case, trial, each->cases)
            if (!trial->hidden && g_strcmp0(trial->name, case_name) == 0) {
                *suite = each;
                return trial;
            }
    }
    if (case_name)
        fatal("%s has no case named %s: make check ASSIGN=%s lists them", task->id, case_name,
              task->id);
    return NULL;
}

/* Copies of the student's own files that are not code, for the program to read. */
static char *copy_data_files(const practice *session)
{
    char *folder = sandbox_new_folder();
    int copied = 0;
    EACH (handed_file, file, session->files) {
        g_autofree char *copy = files_join(folder, file->shown);
        if (file->path && !strchr(file->shown, '/') && !text_matches("\\.[ch]$", file->name) &&
            copied++ < MOST_OWN_FILES)
            files_try_copy(file->path, copy);
    }
    return folder;
}

int command_run_program(const command *self, char **words)
{
    char **operands = cli_parse(self, words, run_options, NULL);
    g_autoptr(practice) session = practice_open(course_require(operands[0]), operands[1]);
    const assignment *task = session->work->task;
    const test_suite *suite = NULL;
    const test_case *trial = find_case(task, &suite);
    if (suite ? !suite->kind->has_main : !*task->run_with)
        return list_cases(session->work);

    g_autofree char *name = assignment_program_name(task);
    g_autofree char *line = g_strjoin(" ", name, arguments, NULL);
    g_auto(GStrv) argv = NULL;
    if (!g_shell_parse_argv(line, NULL, &argv, NULL))
        fatal("a quotation mark in the arguments is not closed");
    g_autoptr(GPtrArray) first = strings_new();
    g_autoptr(workspace) space = build(session->work, first);
    if (!space)
        return EXIT_POINTS_LOST;
    g_autofree char *own_files = trial ? NULL : copy_data_files(session);
    sandbox_spec spec = suite_spec(space, suite ? suite : task->suites->pdata[0], NULL,
                                   (const char *const *)(trial && !arguments ? trial->argv : argv));
    spec.supplied = trial ? trial->files : own_files;
    spec.input = trial && trial->input ? trial->input->str : NULL;
    spec.input_size = spec.input ? trial->input->len : 0;
    g_autoptr(sandbox_outcome) outcome = run(space, spec);
    if (outcome && (outcome->code != 0 || (trial && trial->status >= 0)))
        fprintf(stderr, "\nIts exit status was %d.\n", outcome->code);
    return outcome ? 0 : EXIT_POINTS_LOST;
}

/* The student's own copy of the starter's tests, or else the starter's. NULL if it has none. */
static const handed_file *find_tests(const practice *session)
{
    g_autofree char *starter = assignment_area(session->work->task, "starter");
    handed_add_folder(session->files, starter, "");
    EACH (handed_file, file, session->files) {
        g_autofree char *in_starter = files_join(starter, file->name);
        g_autoptr(GString) text =
            text_matches("^test_\\w+\\.c$", file->name) && files_exist(in_starter)
                ? source_read(file)
                : NULL;
        if (text && strstr(text->str, "check.h"))
            return file;
    }
    return NULL;
}

int command_check(const command *self, char **words)
{
    char **operands = cli_parse(self, words, NULL);
    g_autoptr(practice) session = practice_open(course_require(operands[0]), operands[1]);
    const handed_file *tests = find_tests(session);
    if (!tests)
        return list_cases(session->work);
    g_autoptr(GPtrArray) query = strings_new();
    command_add_words(query, "pkg-config --libs check");
    g_autofree char *libraries = command_run(query, NULL, NULL);
    if (!libraries)
        fatal("unit tests need the packages check and pkg-config: make setup installs them");
    g_hash_table_insert(session->work->includes, g_strdup(tests->name), source_read(tests));
    g_autoptr(GPtrArray) first = strings_new();
    command_add(first, tests->name, NULL);
    command_add_words(first, libraries);
    g_autoptr(workspace) space = build(session->work, first);
    if (!space)
        return EXIT_POINTS_LOST;
    sandbox_spec spec = workspace_spec(space, (const char *[]){BY_HAND_PROGRAM, NULL});
    /* Check needs a scratch file. Without its forks, a crash comes here to be explained. */
    workspace_set(&spec, "CK_FORK=no");
    workspace_set(&spec, "TEMP=.");
    spec.has_home = true;
    g_autoptr(sandbox_outcome) outcome = run(space, spec);
    return outcome && outcome->code == 0 ? 0 : EXIT_POINTS_LOST;
}
