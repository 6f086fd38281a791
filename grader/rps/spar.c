#include "rps/spar.h"

#include "base/files.h"
#include "report/report.h"
#include "rps/player.h"
#include "rps/seat.h"
#include "rps/standings.h"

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

static char *tabulate(const tournament *event, const entrant *you, entrant **opponents)
{
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%s, over %d matches of 1,000 rounds with each bot:\n\n", you->name,
                           MATCHES);
    g_string_append_printf(out, "  %-12s %10s %14s\n", "opponent", "mean lead", "aim for");
    size_t weakest = 0;
    double least_share = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(bots); i++) {
        double lead = standings_lead(event, you, opponents[i]);
        g_string_append_printf(out, "  %-12s %+10.0f %+14d\n", bots[i].name, lead, bots[i].best);
        /* The simpler bots come first, and are the ones to learn from first. */
        double share = bots[i].best ? lead / bots[i].best : 1;
        if (share < least_share - 0.15) {
            least_share = share;
            weakest = i;
        }
    }
    if (least_share == 1) {
        g_string_append(
            out,
            "\nYou take nearly all that these bots give. Classmates will be harder: they learn "
            "too.\n");
        return g_string_free(out, FALSE);
    }
    g_autoptr(GString) hint = g_string_new(NULL);
    report_append_block(hint, bots[weakest].hint);
    g_string_append_printf(out, "\nYou have most to gain against %s:\n%s", bots[weakest].name,
                           hint->str);
    return g_string_free(out, FALSE);
}

static char *play(const submission *work, finding **problem, double *total)
{
    g_autofree char *library = files_join(sandbox_shared_folder(), "you.so");
    if ((*problem = player_build(work, library)))
        return NULL;
    g_autoptr(tournament) event =
        tournament_new(DEFAULT_SEED, STANDARD_ROUNDS, MATCHES, g_get_num_processors());
    entrant *you = tournament_enter(event, "you", "student", library, "student_player");
    entrant *opponents[G_N_ELEMENTS(bots)];
    for (size_t i = 0; i < G_N_ELEMENTS(bots); i++)
        opponents[i] = tournament_enter_bot(event, bots[i].name);
    tournament_play(event);
    for (size_t i = 0; i < G_N_ELEMENTS(bots) && !you->withdrawn.why; i++)
        *total += standings_lead(event, you, opponents[i]);
    if (!you->withdrawn.why)
        return tabulate(event, you, opponents);
    g_autofree char *how = mishap_describe(&you->withdrawn);
    *problem = finding_new(you->withdrawn.why, "Your strategy could not finish. %s.", how);
    return NULL;
}

char *spar_play(const submission *work, finding **problem)
{
    return play(work, problem, &(double){0});
}

json_t *spar_leaderboard(const submission *work)
{
    double total = 0;
    g_autoptr(finding) problem = NULL;
    g_autofree char *table = play(work, &problem, &total);
    return table
               ? json_pack("[{ss si}]", "name", "Lead over the practice bots", "value", (int)total)
               : NULL;
}
