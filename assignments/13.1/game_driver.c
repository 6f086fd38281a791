/* Part (b). A scenario is: coins, rounds, player 1's moves, player 2's moves. Each list of moves is
 * a string of digits, and starts again when it runs out. */
#include "coin_game.h"
#include "runtime/driver.h"

#include <stdlib.h>
#include <string.h>

static const char *moves[2];
static long move_count[2];
static long calls[2];

static int move_at(int player, long index)
{
    long count = move_count[player];
    return moves[player][(index % count + count) % count] - '0';
}

int get_player1_move(void)
{
    return move_at(0, calls[0]++);
}

/* The linker takes this one in place of the student's. */
int get_player2_move(int round)
{
    calls[1]++;
    return move_at(1, round - 1L);
}

void driver_play(const char *scenario)
{
    char *rest = NULL;
    coin_game game;
    game.starting_coins = (int)strtol(scenario, &rest, 10);
    game.max_rounds = (int)strtol(rest, &rest, 10);
    for (int player = 0; player < 2; player++) {
        moves[player] = rest + 1;
        move_count[player] = (long)strcspn(moves[player], " ");
        rest += 1 + move_count[player];
        calls[player] = 0;
    }
    play_game(&game);
}

void driver_report(void)
{
    driver_fact("calls to get_player1_move", "%ld", calls[0]);
    driver_fact("calls to get_player2_move", calls[1] > 0 ? "some" : "none");
    driver_fact_printed();
}
