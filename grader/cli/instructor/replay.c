/* rpskit replay */
#include "cli/instructor/class_steps_and_history.h"

#include "base/fatal.h"
#include "cli/instructor/outputs.h"
#include "rps/league/league_state.h"
#include "rps/match_batch.h"
#include "rps/player_process.h"
#include "toolchain/toolchain.h"

#include <stdio.h>
#include <string.h>

static char *repeat;

static const GOptionEntry options[] = {
    TEXT_OPTION("repeat", &repeat, "Which of the pair's matches (1)", "N"),
    {0},
};

static entrant *find_entrant(const tournament *event, const char *id)
{
    EACH (entrant, player, event->entrants)
        if (strcmp(player->id, id) == 0)
            return player;
    fatal("\"%s\" did not play: standings.csv has the ids", id);
}

static void print_rounds(const guint8 *moves, guint rounds, entrant *const *sides)
{
    guint tally[3] = {0}; /* lost, tied and won by the first */
    printf("round  %-12s %-12s lead\n", sides[0]->id, sides[1]->id);
    for (size_t round = 0; round < rounds && moves[2 * round] != NO_MOVE; round++) {
        const guint8 *pair = moves + 2 * round;
        tally[1 + round_winner(pair[0], pair[1])]++;
        printf("%5zu  %-12s %-12s %+d\n", round + 1, move_name(pair[0]), move_name(pair[1]),
               (int)tally[2] - (int)tally[0]);
    }
    printf("%s won %u, %s won %u, and %u were tied.\n", sides[0]->id, tally[2], sides[1]->id,
           tally[0], tally[1]);
}

static int command_replay(const command *self, char **words)
{
    char **ids = cli_parse(self, words);
    g_autoptr(GPtrArray) secrets = strings_new();
    command_add(secrets, class_out(), NULL);
    cli_require_boundary(secrets);
    g_autoptr(term) state = class_recall();
    g_autoptr(league) game = league_open(state);
    if (!game->due || !outputs_have_tournament(class_out()))
        fatal("no tournament has been played into %s: name the right folder with --out",
              class_out());
    league_admit(game);
    if (game->played && !league_is_up_to_date(game))
        complain(
            "the entrants or settings have changed, so this may not be the match in matches.csv");
    g_autoptr(tournament) event = league_enter(game, class_jobs());
    if (!event)
        return EXIT_CANNOT_GRADE;
    entrant *sides[] = {find_entrant(event, ids[0]), find_entrant(event, ids[1])};
    if (sides[0] == sides[1])
        fatal("name two different entrants");
    guint which = (guint)cli_number("repeat", repeat, 1, 1, event->repeats) - 1;
    mishap faults[2];
    g_autofree guint8 *moves = batch_replay(event, sides[0], sides[1], which, faults);
    print_rounds(moves, event->rounds, sides);
    for (int side = 0; side < 2; side++) {
        g_autofree char *how = mishap_describe(&faults[side]);
        if (faults[side].why)
            printf("%s did not finish. %s.\n", sides[side]->id, how);
    }
    return 0;
}

const command replay_command = {.name = "replay",
                                .run = command_replay,
                                .operands = "ID ID",
                                .least = 2,
                                .most = 2,
                                .summary = "Show one match of a tournament, round by round.",
                                .example = "replay ann bot:rock",
                                .options = {book_options, options}};
