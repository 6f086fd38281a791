/* rpskit spar */
#include "cli/cli.h"

#include "base/fatal.h"
#include "cli/practice.h"
#include "course/course.h"
#include "rps/spar.h"
#include "rps/strategy.h"

#include <stdio.h>

int command_spar(const command *self, char **words)
{
    char **operands = cli_parse(self, words, NULL);
    if (!strategy_assignment())
        fatal("no assignment here is a strategy");
    g_autoptr(practice) session =
        practice_open(course_require(strategy_assignment()->id), operands[0]);
    g_autoptr(finding) problem = NULL;
    char *table = spar_play(session->work, &problem);
    if (table) {
        cli_print(table);
        return 0;
    }
    cli_print(practice_describe(problem));
    printf("make grade ASSIGN=%s says more.\n", session->work->task->id);
    return EXIT_POINTS_LOST;
}
