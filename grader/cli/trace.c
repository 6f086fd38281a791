/* rpskit trace: a page on which a student steps through one case. */
#include "cli/cli.h"

#include "base/fatal.h"
#include "cli/own_work.h"
#include "cli/show_page.h"
#include "compile/run_built_program.h"
#include "course/course.h"
#include "course/kinds.h"
#include "explain/build_failure.h"
#include "report/trace.h"
#include "score/judging.h"

#include <stdio.h>

static const kept_steps kept = {.start = 600, .before = 600, .after = 100, .end = 200};

static char *case_name;

static const GOptionEntry options[] = {
    TEXT_OPTION("case", &case_name, "The case to trace; or else one that fails", "NAME"),
    {0},
};

static const test_case *first_played(const scoresheet *marks)
{
    EACH (test_case, trial, marks->played)
        if (trial->suite->kind->has_lines)
            return trial;
    const char *id = marks->task->id;
    if (case_name)
        fatal("%s has no case named %s: make check ASSIGN=%s lists them", id, case_name, id);
    fatal("%s has no case that can be traced step by step", id);
}

static int command_trace(const command *self, char **words)
{
    char **operands = cli_parse(self, words);
    g_autoptr(own_work) session = own_work_open(course_require(operands[0]), operands[1]);
    if (own_work_tell(session->work->problem))
        return EXIT_POINTS_LOST;
    g_autoptr(build) made =
        build_new(session->work, (build_options){.is_traced = true, .keeps_lines = true});
    g_autoptr(runner) checked = runner_new(made);
    g_autoptr(finding) problem = build_compile(made) ? NULL : explain_compile(made);
    case_choice choice = {.only_visible = true, case_name, .stops_at_failure = true};
    g_autoptr(scoresheet) marks = problem ? NULL : judging_run(checked, choice);
    run_require_no_trouble(made);
    if (own_work_tell(problem ? problem : marks->problem) || !marks)
        return EXIT_POINTS_LOST;

    const tally *failed = trace_case_choose(marks);
    const test_case *trial = failed ? failed->first_case : first_played(marks);
    g_autoptr(traced_run) seen =
        made->unchecked->len
            ? NULL
            : trace_case_run(checked, trial, failed ? failed->first : NULL, FILL_FIRST, kept);
    if (!seen) {
        own_work_tell(failed ? failed->first : NULL);
        fputs("\nNo step of your code could be recorded in this case.\n", stderr);
        return EXIT_POINTS_LOST;
    }
    if (failed)
        trace_case_tell(made, seen, failed->first);
    g_autofree char *details = failed ? own_work_details(failed->first) : NULL;
    g_autoptr(GString) expected = trace_case_expected(marks, trial, failed ? failed->first : NULL);
    seen->expected = expected;
    g_autofree char *page = trace_page(made->space, trial, seen, details);
    g_autofree char *name = text_safe(trial->name);
    printf(failed      ? "The case \"%s\" fails. "
           : case_name ? "The case \"%s\" passes. "
                       : "Every visible case passes, so this is just \"%s\". ",
           name);
    show_page("trace.html", page);
    return 0;
}

const command trace_command = {.name = "trace",
                               .run = command_trace,
                               .operands = "ASSIGN [PATH]",
                               .least = 1,
                               .most = 2,
                               .summary = "Write a page that steps through a case.",
                               .example = "trace 12.2 --case sample",
                               .options = {options}};
