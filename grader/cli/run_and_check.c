/* rpskit run and rpskit check: a student's own work, run by hand. */
#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "cli/own_work.h"
#include "compile/link.h"
#include "compile/run_built_program.h"
#include "course/course.h"
#include "explain/build_failure.h"
#include "explain/run_failure.h"
#include "explain/warnings_and_habits.h"
#include "report/report.h"
#include "score/grade.h"
#include "score/prove_unset.h"
#include "submission/source_validity.h"
#include "suites/test_file_build.h"
#include "suites/whole_program.h"
#include "toolchain/support_code.h"
#include "toolchain/toolchain.h"

#include <stdio.h>
#include <string.h>

enum { CPU_SECONDS = 5, MOST_OWN_FILES = 100 };
#define BY_HAND_PROGRAM "program.out"

static char *case_name, *arguments;

static const GOptionEntry options_of_run[] = {
    TEXT_OPTION("case", &case_name, "Use this case's arguments, files and input", "NAME"),
    TEXT_OPTION("args", &arguments, "The program's arguments, quoted as for a shell", "WORDS"),
    {0},
};

/* NULL, once the student has been told why, if the work does not build. `tests` names the student's
 * own test file, or NULL. A script may build a program of its own, so with `is_for_script` a
 * failure to link is ignored. */
static build *build_by_hand(submission *work, const char *tests, GPtrArray *libraries,
                            bool is_for_script)
{
    if (own_work_tell(work->problem))
        return NULL;
    g_autoptr(build) made = build_new(work, (build_options){0});
    g_autofree char *companion = support_build_companion(work->task);
    link_plan plan = {.tests = tests ? "tests.o" : NULL, .driver = companion, .options = libraries};
    g_autoptr(finding) problem = build_compile(made) ? NULL : explain_compile(made);
    if (!problem && tests) {
        g_autoptr(GPtrArray) command = build_checked_command(made, NULL);
        command_add(command, "-w", "-c", tests, NULL);
        problem =
            explain_build(made->space, workspace_make(made->space, command, plan.tests, NULL));
    }
    if (!problem) {
        problem = explain_build(made->space, link_program(made, &plan, BY_HAND_PROGRAM));
        if (is_for_script)
            g_clear_pointer(&problem, finding_free);
    }
    run_require_no_trouble(made);
    if (own_work_tell(problem))
        return NULL;
    g_autoptr(result) ungraded = result_new("", "");
    g_autoptr(GString) warnings = g_string_new(NULL);
    build_compile_own_text(made);
    notes_tell_warnings(made, ungraded);
    EACH (char, note, ungraded->notes)
        report_append_block(warnings, note);
    fputs(warnings->str, stderr);
    return g_steal_pointer(&made);
}

/* NULL, once the student has been told why, if the program does not run cleanly. */
static sandbox_outcome *run(build *made, sandbox_spec spec)
{
    spec.program = BY_HAND_PROGRAM;
    spec.interactive = true;
    spec.keep_output = false;
    spec.cpu_seconds = MAX(spec.cpu_seconds, CPU_SECONDS);
    spec.options = (run_options){.stops_at_fault = true};
    spec = run_filled(spec, FILL_FIRST);
    g_autoptr(sandbox_outcome) outcome = run_program(made, &spec);
    run_require_no_trouble(made);
    g_autoptr(GPtrArray) left = files_list(outcome->home);
    if (outcome->wrote_files && left->len > 0) {
        g_autofree char *folder = g_strconcat("build/run-", made->space->work->task->id, NULL);
        files_remove(folder);
        files_copy_folder(outcome->home, folder);
        fprintf(stderr, "\nIts files are in %s.\n", folder);
    }
    g_autoptr(finding) problem = explain_run(made, BY_HAND_PROGRAM, outcome->events, outcome);
    g_autofree char *doubt = NULL;
    finding *unset = unset_in_run(made, outcome->events, &doubt);
    /* An unset value explains a crash or a hang. A memory error may be a slip of its own. */
    if (unset && problem && problem->why == CAUSE_MEMORY_ERROR)
        own_work_tell(problem);
    if (unset) {
        finding_free(problem);
        problem = unset;
    }
    if (doubt)
        fprintf(stderr, "\n%s\n", doubt);
    const run_event *refusal = events_refusal(outcome->events);
    g_autofree char *call = refusal ? explain_refused_call(refusal) : NULL;
    if (call)
        fprintf(stderr,
                "\nYour program called %s. That is not allowed in grading, so the call failed.\n",
                call);
    return own_work_tell(problem) ? NULL : g_steal_pointer(&outcome);
}

static G_NORETURN void refuse_case(const assignment *task)
{
    fatal("%s has no case named %s: make check ASSIGN=%s lists them", task->id, case_name,
          task->id);
}

/* Runs the visible cases, or the one that is named, with a line for each. */
static int list_cases(submission *work)
{
    if (own_work_tell(work->problem))
        return EXIT_POINTS_LOST;
    g_autoptr(build) made = build_new(work, (build_options){0});
    g_autoptr(GPtrArray) lines = strings_new();
    g_autoptr(result) whole =
        grade_build(made, (case_choice){.only_visible = true, case_name}, lines);
    g_autoptr(result) graded = result_for_student(whole, false, false);
    run_require_no_trouble(made);
    EACH (char, line, lines)
        puts(line);
    EACH (check_result, check, graded->checks) {
        g_autoptr(GString) block = g_string_new("\n");
        g_autofree char *details = report_check_details(check);
        report_append_block(block, details);
        if (check->status == STATUS_FAIL)
            fputs(block->str, stdout);
    }
    if (lines->len == 0 && case_name && assignment_suite(work->task, &unit_suite) &&
        !result_first_failure(graded))
        refuse_case(work->task);
    if (lines->len == 0 && !result_first_failure(graded))
        puts("No case fails.");
    return result_first_failure(graded) ? EXIT_POINTS_LOST : 0;
}

/* Returns the visible case that --case names, or NULL. Sets `*suite` to that case's suite. With no
 * --case, sets it to the first suite that has a main. */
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
    /* A unit test's name is known only once it has been built. */
    if (case_name && !(*suite = assignment_suite(task, &unit_suite)))
        refuse_case(task);
    return NULL;
}

/* Copies of the student's own files that are not code, for the program to read. */
static char *copy_data_files(const own_work *session)
{
    char *folder = sandbox_new_folder();
    int copied = 0;
    EACH (submitted_file, file, session->files) {
        g_autofree char *copy = files_join(folder, file->shown);
        if (file->path && !strchr(file->shown, '/') && !text_matches("\\.[ch]$", file->name) &&
            copied++ < MOST_OWN_FILES)
            files_try_copy(file->path, copy);
    }
    return folder;
}

static int command_run_program(const command *self, char **words)
{
    char **operands = cli_parse(self, words);
    g_autoptr(own_work) session = own_work_open(course_require(operands[0]), operands[1]);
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
    g_autoptr(build) made = build_by_hand(session->work, NULL, NULL, trial && trial->script);
    if (!made)
        return EXIT_POINTS_LOST;
    g_autofree char *own_files = trial ? NULL : copy_data_files(session);
    suite = suite ? suite : task->suites->pdata[0];
    sandbox_spec spec = suite_spec(made, suite, trial ? &trial->settings : &suite->settings, NULL,
                                   (const char *const *)(trial && !arguments ? trial->argv : argv));
    spec.supplied[SUPPLIED_BY_CASE] = trial ? trial->files : own_files;
    if (trial && trial->script) {
        finding_free(suite->kind->link(made, suite));
        command_cases_complete(&spec, made, trial);
    }
    spec.input = trial && trial->input ? trial->input->str : NULL;
    spec.input_size = spec.input ? trial->input->len : 0;
    g_autoptr(sandbox_outcome) outcome = run(made, spec);
    if (outcome && (outcome->code != 0 || (trial && trial->status >= 0)))
        fprintf(stderr, "\nIts exit status was %d.\n", outcome->code);
    return outcome ? 0 : EXIT_POINTS_LOST;
}

const command run_command = {.name = "run",
                             .run = command_run_program,
                             .operands = "ASSIGN [PATH]",
                             .least = 1,
                             .most = 2,
                             .summary = "Build a program and run it at the keyboard.",
                             .example = "run 12.1 --case sample",
                             .options = {options_of_run}};

/* The student's own copy of the starter's tests, or else the starter's. NULL if the starter has no
 * Check tests. */
static const submitted_file *find_tests(const own_work *session)
{
    g_autofree char *starter = assignment_area(session->work->task, "starter");
    submitted_add_folder(session->files, starter, "");
    EACH (submitted_file, file, session->files) {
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

static int command_check(const command *self, char **words)
{
    char **operands = cli_parse(self, words);
    g_autoptr(own_work) session = own_work_open(course_require(operands[0]), operands[1]);
    const submitted_file *tests = find_tests(session);
    if (!tests)
        return list_cases(session->work);
    g_autofree char *libraries = test_file_library("check");
    if (!libraries)
        fatal("unit tests need the packages check and pkg-config: make setup installs them");
    g_hash_table_insert(session->work->includes, g_strdup(tests->name), source_read(tests));
    g_autoptr(GPtrArray) options = strings_new();
    command_add_words(options, libraries);
    g_autoptr(build) made = build_by_hand(session->work, tests->name, options, false);
    if (!made)
        return EXIT_POINTS_LOST;
    sandbox_spec spec = run_spec(made, (const char *[]){BY_HAND_PROGRAM, NULL});
    /* Without Check's forks, a crash comes here to be explained. */
    sandbox_set(&spec, "CK_FORK=no");
    spec.has_home = true;
    g_autoptr(sandbox_outcome) outcome = run(made, spec);
    return outcome && outcome->code == 0 ? 0 : EXIT_POINTS_LOST;
}

const command check_command = {.name = "check",
                               .run = command_check,
                               .operands = "ASSIGN [PATH]",
                               .least = 1,
                               .most = 2,
                               .summary = "Run the unit tests in test_*.c, or else list the cases.",
                               .example = "check 13.1"};
