#include "rps/tournament.h"

#include "rps/player_build.h"
#include "rps/player_process.h"

tournament *tournament_new(guint64 seed, guint rounds, guint repeats, guint jobs)
{
    tournament *event = g_new(tournament, 1);
    *event = (tournament){g_ptr_array_new(), seed, rounds, repeats, jobs};
    return event;
}

void tournament_free(tournament *event)
{
    EACH (entrant, player, event->entrants) {
        g_free(player->id);
        g_free(player->library);
        g_free(player->symbol);
        g_free(player->full_name);
        g_free(player->name);
        g_free(player);
    }
    g_ptr_array_unref(event->entrants);
    g_free(event->records);
    g_clear_pointer(&event->replays, replays_free);
    g_free(event);
}

entrant *tournament_enter(tournament *event, const char *id, const char *kind, const char *library,
                          const char *symbol)
{
    entrant *player = g_new(entrant, 1);
    /* A first guess: the history and the board, and a little for the strategy's own use. */
    *player = (entrant){.id = g_strdup(id),
                        .kind = kind,
                        .library = g_strdup(library),
                        .symbol = g_strdup(symbol),
                        .footprint = 16384 + (size_t)event->rounds * 8};
    g_ptr_array_add(event->entrants, player);
    return player;
}

entrant *tournament_enter_bot(tournament *event, const char *name)
{
    g_autofree char *id = g_strconcat("bot:", name, NULL);
    g_autofree char *symbol = g_strdelimit(g_strconcat("rps_bot_", name, NULL), "-", '_');
    return tournament_enter(event, id, "bot", player_bots(), symbol);
}

void tournament_enter_benchmark_bots(tournament *event)
{
    tournament_enter_bot(event, "random");
    tournament_enter_bot(event, "no-repeat");
    tournament_enter_bot(event, "rock");
}

size_t tournament_pair(const entrant *first, const entrant *second)
{
    return (size_t)second->index * (second->index - 1) / 2 + first->index;
}

match_record *tournament_record(const tournament *event, const entrant *first,
                                const entrant *second, guint repeat)
{
    return &event->records[tournament_pair(first, second) * event->repeats + repeat];
}

char *mishap_describe(const mishap *what)
{
    if (what->why == CAUSE_INTERFACE)
        return g_strdup("It needs a student_player with a name and a make_selection");
    const char *verb = what->why == CAUSE_TIMEOUT        ? "ran out of time"
                       : what->why == CAUSE_MEMORY_LIMIT ? "used too much memory"
                       : what->why == CAUSE_ILLEGAL_MOVE ? "played an illegal move"

                                                         : "crashed or called exit";
    return g_strdup_printf("It %s in round %u (repeat %u)", verb, what->round, what->repeat);
}
