#include "rps/spar.h"

#include "base/files.h"
#include "report/report.h"
#include "rps/player_build.h"
#include "rps/player_process.h"
#include "rps/replay_page.h"
#include "rps/standings.h"

#include <math.h>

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

enum { BOTS = G_N_ELEMENTS(bots), NO_BOT = -1 };

typedef struct {
    tournament *event;
    entrant *you, *opponents[BOTS];
    double leads[BOTS];
    const json_t *before; /* the last session's leads, by bot */
} session;

/* NULL if there was no last session. */
static json_t *change_against(const session *played, int bot)
{
    const json_t *before = json_object_get(played->before, bots[bot].name);
    return json_is_number(before) ? json_integer((json_int_t)(rint(played->leads[bot]) -
                                                              rint(json_number_value(before))))
                                  : NULL;
}

static int bot_with_most_to_gain(const session *played)
{
    int weakest = NO_BOT;
    double least_share = 1;
    for (int i = 0; i < BOTS; i++) {
        /* The simpler bots come first, and are the ones to learn from first. */
        double share = bots[i].best ? played->leads[i] / bots[i].best : 1;
        if (share < least_share - 0.15) {
            least_share = share;
            weakest = i;
        }
    }
    return weakest;
}

static char *tabulate(const session *played)
{
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%s, over %d matches of 1,000 rounds with each bot:\n\n",
                           played->you->name, MATCHES);
    g_string_append_printf(out, "  %-12s %10s %14s%s\n", "opponent", "mean lead", "aim for",
                           json_object_size(played->before) ? "   since last time" : "");
    for (int i = 0; i < BOTS; i++) {
        g_autoptr(json_t) change = change_against(played, i);
        g_string_append_printf(out, "  %-12s %+10.0f %+14d", bots[i].name, played->leads[i],
                               bots[i].best);
        g_string_append_printf(out, change ? " %+17d\n" : "\n", (int)json_integer_value(change));
    }
    int weakest = bot_with_most_to_gain(played);
    if (weakest == NO_BOT) {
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

/* The student is entrant 0, and the bots follow. */
static char *replay_page(const session *played)
{
    g_autoptr(GPtrArray) players = g_ptr_array_new();
    g_ptr_array_add(players, played->you);
    json_t *entrants = json_pack("[{ss ss}]", "name", played->you->name, "kind", "student");
    int weakest = bot_with_most_to_gain(played);
    for (int i = 0; i < BOTS; i++) {
        g_ptr_array_add(players, played->opponents[i]);
        json_array_append_new(
            entrants, json_pack("{ss ss so* sf si ss*}", "name", bots[i].name, "kind", "bot",
                                "change", change_against(played, i), "lead", played->leads[i],
                                "aim", bots[i].best, "hint", i == weakest ? bots[i].hint : NULL));
    }
    g_autoptr(GString) data = g_string_new(NULL);
    page_append_members(data, json_pack("{so}", "entrants", entrants));
    return page_with_replays("rps/pages/spar.html", data->str, played->event, players);
}

/* Returns what went wrong; or else NULL, and the caller frees the `event`. */
static finding *play(submission *work, session *played)
{
    g_autofree char *library = files_join(sandbox_shared_folder(), "you.so");
    finding *problem = player_build(work, library);
    if (problem)
        return problem;
    g_autoptr(tournament) event =
        tournament_new(DEFAULT_SEED, STANDARD_ROUNDS, MATCHES, g_get_num_processors());
    entrant *you = played->you =
        tournament_enter(event, "you", "student", library, "student_player");
    for (int i = 0; i < BOTS; i++)
        played->opponents[i] = tournament_enter_bot(event, bots[i].name);
    tournament_play(event);
    if (you->withdrawn.why) {
        g_autofree char *how = mishap_describe(&you->withdrawn);
        return finding_new(you->withdrawn.why, "Your strategy could not finish. %s.", how);
    }
    for (int i = 0; i < BOTS; i++)
        played->leads[i] = standings_lead(event, you, played->opponents[i]);
    played->event = g_steal_pointer(&event);
    return NULL;
}

char *spar_play(submission *work, json_t *leads, char **page, finding **problem)
{
    session played = {.before = leads};
    *problem = play(work, &played);
    g_autoptr(tournament) event = played.event;
    if (!event)
        return NULL;
    *page = replay_page(&played);
    char *table = tabulate(&played);
    for (int i = 0; i < BOTS; i++)
        json_object_set_new(leads, bots[i].name, json_real(played.leads[i]));
    return table;
}

json_t *spar_leaderboard(submission *work)
{
    session played = {0};
    finding_free(play(work, &played));
    g_autoptr(tournament) event = played.event;
    if (!event)
        return NULL;
    double total = 0;
    for (int i = 0; i < BOTS; i++)
        total += played.leads[i];
    return json_pack("[{ss si}]", "name", "Lead over the practice bots", "value", (int)total);
}
