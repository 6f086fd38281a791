/* rpskit coverage: which lines of a student's own work the cases reach. */
#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "cli/own_work.h"
#include "compile/run_built_program.h"
#include "course/course.h"
#include "explain/coverage.h"
#include "report/report.h"
#include "score/grade.h"
#include "toolchain/toolchain.h"

#include <stdio.h>
#include <string.h>

static void print_unreached(const build *made, GArray *counts)
{
    guint reached = 0;
    g_autofree char *last_file = NULL;
    for (guint i = 0; i < counts->len; i++) {
        const line_count *each = &g_array_index(counts, line_count, i);
        reached += each->count > 0;
        if (each->count > 0)
            continue;
        g_autoptr(finding) place = workspace_place(made->space, each->file, each->line);
        if (g_strcmp0(last_file, place->file) != 0)
            printf("No case reaches these lines of %s:\n", place->file);
        text_set(&last_file, place->file);
        printf("%5d │ %s\n", each->line, place->code ? place->code : "");
    }
    printf("The cases reach %u of your %u lines of code.\n", reached, counts->len);
}

/* Puts each source in the folder, and returns lcov's record of them all. */
static char *write_sources(const build *made, GArray *counts, const char *folder)
{
    GString *record = g_string_new(NULL);
    for (guint i = 0; i < counts->len; i++) {
        const line_count *each = &g_array_index(counts, line_count, i);
        if (i == 0 || strcmp(each->file, each[-1].file) != 0) {
            g_autofree char *name = g_strdup(
                strcmp(each->file, SOURCE_NAME) == 0 ? made->space->work->file->name : each->file);
            g_autofree char *source =
                files_join(folder, g_strcanon(name, G_CSET_a_2_z G_CSET_DIGITS ".", '_'));
            files_write_text(source, workspace_source(made->space, each->file));
            g_string_append_printf(record, "%sSF:%s\n", i ? "end_of_record\n" : "", source);
        }
        g_string_append_printf(record, "DA:%d,%" G_GUINT64_FORMAT "\n", each->line, each->count);
    }
    g_string_append(record, "end_of_record\n");
    return g_string_free(record, FALSE);
}

static void write_page(const build *made, GArray *counts)
{
    g_autofree char *relative = g_strconcat("build/coverage-", made->space->work->task->id, NULL);
    g_autofree char *folder = g_canonicalize_filename(relative, NULL);
    files_remove(folder);
    files_make_folder(folder);
    g_autofree char *info = files_join(folder, "lcov.info");
    g_autofree char *record = write_sources(made, counts, folder);
    files_write_text(info, record);
    g_autoptr(GPtrArray) command = strings_new();
    command_add_words(command, "genhtml --quiet --no-function-coverage lcov.info");
    g_autofree char *printed = command_run(command, folder, NULL);
    if (printed)
        printf("The page is %s/index.html\n", relative);
    else
        puts("For a page as well, install lcov.");
}

static int command_coverage(const command *self, char **words)
{
    char **operands = cli_parse(self, words);
    g_autoptr(own_work) session = own_work_open(course_require(operands[0]), operands[1]);
    if (own_work_tell(session->work->problem))
        return EXIT_POINTS_LOST;
    g_autoptr(build) made = build_new(session->work, (build_options){.counts_lines = true});
    g_autoptr(result) graded = grade_build(made, (case_choice){0}, NULL);
    run_require_no_trouble(made);
    g_autoptr(GArray) counts = coverage_count(made);
    if (counts->len == 0) {
        g_autoptr(result) shown = result_for_student(graded, false, false);
        cli_print(report_text(shown, report_wants_colour()));
        puts("There are no lines to count until the program runs.");
        return EXIT_POINTS_LOST;
    }
    print_unreached(made, counts);
    write_page(made, counts);
    return 0;
}

const command coverage_command = {.name = "coverage",
                                  .run = command_coverage,
                                  .operands = "ASSIGN [PATH]",
                                  .least = 1,
                                  .most = 2,
                                  .summary = "Show the lines that the cases reach.",
                                  .example = "coverage 12.2"};
