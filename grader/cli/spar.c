/* rpskit spar */
#include "cli/cli.h"

#include "base/fatal.h"
#include "cli/own_work.h"
#include "cli/show_page.h"
#include "course/course.h"
#include "report/report.h"
#include "rps/spar.h"
#include "rps/strategy.h"
#include "score/grade.h"

#include <stdio.h>

static int command_spar(const command *self, char **words)
{
    char **operands = cli_parse(self, words);
    if (!strategy_assignment())
        fatal("no assignment here is a strategy");
    g_autoptr(practice) session =
        practice_open(course_require(strategy_assignment()->id), operands[0]);
    /* The practice matches are played without the checks on memory. */
    g_autoptr(result) whole = grade_submission(session->work, NULL);
    g_autoptr(result) graded = result_for_student(whole, false, false);
    EACH (check_result, check, graded->checks)
        if (check->cause && !check_failed_by(check, CAUSE_IGNORES_HISTORY)) {
            g_autofree char *details = report_check_details(check);
            g_autoptr(GString) block = g_string_new("\n");
            report_append_block(block, details);
            fputs(block->str, stdout);
            return EXIT_POINTS_LOST;
        }
    g_autoptr(finding) problem = NULL;
    g_autofree char *page = NULL;
    char *table = spar_play(session->work, &page, &problem);
    if (table) {
        cli_print(table);
        fputs("\nYou can replay these matches, move by move. ", stdout);
        show_page("spar.html", page);
        return 0;
    }
    cli_print(practice_describe(problem));
    printf("make grade ASSIGN=%s says more.\n", session->work->task->id);
    return EXIT_POINTS_LOST;
}

const command spar_command = {.name = "spar",
                              .run = command_spar,
                              .operands = "[PATH]",
                              .least = 0,
                              .most = 1,
                              .summary = "Play a strategy against the practice bots.",
                              .example = "spar rps_ada_lovelace.c"};
