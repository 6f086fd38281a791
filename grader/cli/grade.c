/* rpskit grade */
#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "course/course.h"
#include "report/report.h"
#include "rps/grade_strategy.h"
#include "rps/spar.h"
#include "score/grade.h"
#include "score/machine_proof.h"
#include "submission/choose_files.h"
#include "toolchain/support_code.h"
#include "toolchain/toolchain.h"

#include <stdio.h>
#include <string.h>

#define FORMATS "text, json, junit, gradescope, classroom50, github or editor"

static char *format;
static gboolean reveal, verbose, own_work;

static const GOptionEntry options[] = {
    TEXT_OPTION("format", &format, FORMATS, "FORMAT"),
    FLAG_OPTION("reveal", &reveal, "Show the hidden cases that fail"),
    FLAG_OPTION("verbose", &verbose, "Add the compiler's and sanitizer's own words"),
    FLAG_OPTION("own-work", &own_work,
                "You trust the work: run it even if it could read your files"),
    {0},
};

static void append_job_summary(const result *graded)
{
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    if (!path)
        return;
    g_autofree char *summary = report_github_summary(graded);
    FILE *file = fopen(path, "ae");
    must(file && fputs(summary, file) >= 0 && fclose(file) == 0, "write", path);
}

static bool is_format(const char *name)
{
    return strcmp(format, name) == 0;
}

static char *render(const result *graded, const char *path)
{
    g_autofree char *folder = files_is_folder(path) ? g_strdup(path) : g_path_get_dirname(path);
    if (is_format("text"))
        return report_text(graded, report_wants_colour());
    if (is_format("json"))
        return report_json(graded);
    if (is_format("junit"))
        return report_junit(graded);
    if (is_format("classroom50"))
        return report_classroom50(graded);
    if (is_format("editor"))
        return report_editor(graded, folder);
    append_job_summary(graded);
    return report_github(graded, folder);
}

/* Returns what the student may see. A strategy with full marks may set `leaderboard`. */
static result *grade_path(assignment *task, const char *path, json_t **leaderboard)
{
    g_autoptr(GPtrArray) files = submitted_list_new();
    g_autoptr(submission) work = submission_at(task, path, files);

    support_prepare(task);
    machine_proof_require();
    /* Gradescope and Classroom 50 give each submission a machine of its own. */
    if (own_work || is_format("gradescope") || is_format("classroom50"))
        sandbox_trust_machine();
    if (!own_work) {
        /* If this work is out of reach, then so is whatever lies beside it. */
        g_autoptr(GPtrArray) others = strings_new();
        strings_add(others, "%s", path);
        cli_require_boundary(others);
    } else if (sandbox_file_boundary() == BOUNDARY_NONE) {
        strings_add(work->notes, "This kernel has no Landlock, so the program could read your "
                                 "files. Grade only your own work here.");
    }

    g_autoptr(result) graded = grade_submission(work, NULL);
    if (is_format("gradescope") && assignment_suite(task, &strategy_suite) &&
        graded->score >= graded->max_score)
        *leaderboard = spar_leaderboard(work);
    return result_for_student(graded, reveal, verbose);
}

static int command_grade(const command *self, char **words)
{
    char **operands = cli_parse(self, words);
    format = format ? format : "text";
    if (!text_matches("^(text|json|junit|gradescope|classroom50|github|editor)$", format))
        fatal("unknown --format \"%s\": use " FORMATS, format);
    /* One Gradescope autograder may hold several assignments. */
    g_auto(GStrv) ids = g_strsplit(operands[0], ",", is_format("gradescope") ? -1 : 1);
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    json_t *leaderboard = NULL;
    bool has_lost_points = false;
    for (guint i = 0; i < MAX(g_strv_length(ids), 1); i++) {
        assignment *task = course_require(ids[i] ? ids[i] : "");
        g_autofree char *path = cli_own_work(task, operands[1]);
        result *shown = grade_path(task, path, &leaderboard);
        g_ptr_array_add(results, shown);
        has_lost_points |= shown->score < shown->max_score;
        if (!is_format("gradescope"))
            cli_print(render(shown, path));
    }
    if (is_format("gradescope"))
        cli_print(report_gradescope(results, leaderboard));
    return has_lost_points ? EXIT_POINTS_LOST : EXIT_FULL_MARKS;
}

const command grade_command = {
    .name = "grade",
    .run = command_grade,
    .operands = "ASSIGN [PATH]",
    .least = 1,
    .most = 2,
    .summary = "Grade one file or folder. Exits 0 for full marks, 1 for less, 2 if it cannot.",
    .example = "grade 12.1 ~/work/rps.c",
    .options = {options}};
