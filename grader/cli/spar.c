/* rpskit spar */
#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "cli/practice.h"
#include "course/course.h"
#include "report/report.h"
#include "rps/seat.h"
#include "rps/standings.h"
#include "score/grade.h"

#include <stdio.h>

enum { MATCHES = 10 };

/* The bots of assignments/include/bots.c, and what perfect play wins from each on average. */
static const struct {
    const char *name;
    int best;
    const char *hint;
} bots[] = {
    {"rock", 1000, "It always plays rock. Count each move in prev, and beat the commonest."},
    {"biased", 400, "It plays scissors 60% of the time. Beat the commonest move in prev."},
    {"moody", 985, "It changes its one move every 100 rounds. Let recent moves count for more."},
    {"cycle", 1000,
     "It plays rock, paper, scissors in turn. Count what tends to follow its last move."},
    {"no-repeat", 500, "It never repeats a move, so one of your three moves cannot lose."},
    {"pattern", 1000,
     "It repeats a run of seven moves. Find its last few moves earlier in prev, and "
     "see what came next."},
    {"random", 0, NULL},
};

static void print_table(const tournament *event, const entrant *you, entrant **opponents)
{
    printf("%s, over %d matches of 1,000 rounds with each bot:\n\n", you->name, MATCHES);
    printf("  %-12s %10s %14s\n", "opponent", "mean lead", "aim for");
    size_t weakest = 0;
    double least_share = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(bots); i++) {
        double lead = standings_lead(event, you, opponents[i]);
        printf("  %-12s %+10.0f %+14d\n", bots[i].name, lead, bots[i].best);
        /* The simpler bots come first, and are the ones to learn from first. */
        double share = bots[i].best ? lead / bots[i].best : 1;
        if (share < least_share - 0.15) {
            least_share = share;
            weakest = i;
        }
    }
    if (least_share == 1) {
        puts("\nYou take nearly all that these bots give. Classmates will be harder: they learn "
             "too.");
        return;
    }
    g_autoptr(GString) hint = g_string_new(NULL);
    report_append_block(hint, bots[weakest].hint);
    printf("\nYou have most to gain against %s:\n%s", bots[weakest].name, hint->str);
}

int command_spar(const command *self, char **words)
{
    char **operands = cli_parse(self, words, NULL);
    assignment *task = course_strategy_assignment();
    if (!task)
        fatal("no assignment here is a strategy");
    g_autoptr(practice) session = practice_open(task, operands[0]);
    g_autofree char *library = files_join(sandbox_shared_folder(), "you.so");
    g_autoptr(finding) problem = grade_build_player(session->work, library);
    if (practice_tell(problem))
        return EXIT_POINTS_LOST;

    g_autoptr(tournament) event =
        tournament_new(DEFAULT_SEED, STANDARD_ROUNDS, MATCHES, g_get_num_processors());
    entrant *you = tournament_enter(event, "you", "student", library, "student_player");
    entrant *opponents[G_N_ELEMENTS(bots)];
    for (size_t i = 0; i < G_N_ELEMENTS(bots); i++)
        opponents[i] = tournament_enter_bot(event, bots[i].name);
    tournament_play(event);
    if (!you->withdrawn.why) {
        print_table(event, you, opponents);
        return 0;
    }
    g_autofree char *how = mishap_describe(&you->withdrawn);
    printf("Your strategy could not finish. %s.\nmake grade ASSIGN=%s says more.\n", how, task->id);
    return EXIT_POINTS_LOST;
}
