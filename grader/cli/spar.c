/* rpskit spar */
#include "cli/cli.h"

#include "base/fatal.h"
#include "cli/own_work.h"
#include "cli/show_page.h"
#include "course/course.h"
#include "report/report.h"
#include "rps/grade_strategy.h"
#include "rps/spar.h"
#include "score/grade.h"

#include <stdio.h>

#define LAST_LEADS "build/spar-leads.json"

static int command_spar(const command *self, char **words)
{
    char **operands = cli_parse(self, words);
    if (!strategy_assignment())
        fatal("spar plays a rock-paper-scissors strategy, and no assignment here asks for one yet");
    g_autoptr(own_work) session =
        own_work_open(course_require(strategy_assignment()->id), operands[0]);
    /* An old page must not pass for this strategy's. */
    remove("build/spar.html");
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
    g_autoptr(json_t) last = json_load_file(LAST_LEADS, 0, NULL);
    g_autoptr(json_t) leads = json_is_object(last) ? json_incref(last) : json_object();
    char *table = spar_play(session->work, leads, &page, &problem);
    if (table) {
        cli_print(table);
        fputs("\nYou can replay these matches, move by move. ", stdout);
        show_page("spar.html", page);
        json_dump_file(leads, LAST_LEADS, 0);
        return 0;
    }
    cli_print(own_work_describe(problem));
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
