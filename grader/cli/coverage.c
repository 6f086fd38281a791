/* rpskit coverage */
#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "cli/practice.h"
#include "compile/toolchain.h"
#include "course/course.h"
#include "report/report.h"
#include "score/grade.h"

#include <stdio.h>
#include <string.h>

/* Prints the lines that never ran, and returns lcov's record of them all. */
static GString *read_counts(const workspace *space, const char *gcov_listing)
{
    GString *record = g_string_new(NULL);
    g_auto(GStrv) lines = text_lines(gcov_listing);
    bool in_source = false;
    int reached = 0;
    int total = 0;
    for (char **line = lines; *line; line++) {
        if (text_matches("^ +-: +0:Source:", *line))
            in_source = g_str_has_suffix(*line, ":" SOURCE_NAME);
        g_auto(GStrv) parts = text_match("^ *(\\d+|#####)\\*?: *(\\d+):(.*)", *line);
        if (!parts || !in_source)
            continue;
        bool ran = *parts[1] != '#';
        g_string_append_printf(record, "DA:%s,%s\n", parts[2], ran ? parts[1] : "0");
        g_autofree char *code = text_brief(g_strdelimit(parts[3], "\t", ' '), 100);
        if (!ran)
            printf("%s%5s │ %s\n", reached == total ? "No case reaches these lines:\n" : "",
                   parts[2], code);
        reached += ran;
        total++;
    }
    printf("The cases reach %d of the %d lines of code in %s.\n", reached, total,
           space->work->file->shown);
    return record;
}

static void write_page(const submission *work, const GString *counts)
{
    g_autofree char *relative = g_strconcat("build/coverage-", work->task->id, NULL);
    g_autofree char *folder = g_canonicalize_filename(relative, NULL);
    files_remove(folder);
    files_make_folder(folder);
    g_autofree char *name =
        g_strcanon(g_strdup(work->file->name), G_CSET_a_2_z G_CSET_DIGITS ".", '_');
    g_autofree char *source = files_join(folder, name);
    g_autofree char *info = files_join(folder, "lcov.info");
    g_autofree char *record = g_strdup_printf("SF:%s\n%send_of_record\n", source, counts->str);
    files_write(source, work->source->str, work->source->len);
    files_write_text(info, record);
    g_autoptr(GPtrArray) command = strings_new();
    command_add_words(command, "genhtml --quiet --no-function-coverage lcov.info");
    g_autofree char *printed = command_run(command, folder, NULL);
    if (printed)
        printf("The page is %s/index.html\n", relative);
    else
        puts("For a page as well, install lcov.");
}

int command_coverage(const command *self, char **words)
{
    char **operands = cli_parse(self, words, NULL);
    g_autoptr(practice) session = practice_open(course_require(operands[0]), operands[1]);
    if (practice_tell(session->work->problem))
        return EXIT_POINTS_LOST;
    g_autoptr(workspace) space = workspace_new(session->work, true);
    g_autoptr(result) graded = grade_in_workspace(space);
    workspace_require_no_trouble(space);
    g_autofree char *counts_file = files_join(space->folder, "main.gcda");
    if (!files_exist(counts_file)) {
        g_autoptr(result) shown = result_for_student(graded, false, false);
        cli_print(report_text(shown, report_wants_colour()));
        puts("There are no lines to count until the program runs.");
        return EXIT_POINTS_LOST;
    }
    g_autoptr(GPtrArray) gcov = toolchain_tool("gcov");
    command_add(gcov, "--stdout", "main.gcda", NULL);
    g_autoptr(sandbox_outcome) listing = toolchain_run(gcov, space->folder);
    g_autoptr(GString) counts = read_counts(space, listing->output->str);
    write_page(session->work, counts);
    return 0;
}
