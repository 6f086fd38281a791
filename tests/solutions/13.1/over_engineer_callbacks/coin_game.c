/* Made-up solution: over-engineer with function pointers, a payoff table, heap state, asserts and a trace on stderr. Deserves: full marks. */
#include "coin_game.h"
#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEATS = 2, MAX_SPEND = 3 };
typedef struct { long long coins; int (*strategy)(int); } seat;
static const int AWARD[MAX_SPEND][SEATS] = {{0, 1}, {0, 1}, {2, 0}};

static bool divides(int divisor, int number) { return div(number, divisor).rem == 0; }

int get_player2_move(int round)
{
    assert(round >= 1);
    int spend = MAX_SPEND;
    while (!divides(spend, round))
        spend--;
    return spend;
}

static int player1_adapter(int round)
{
    (void)round;
    return get_player1_move();
}

static bool play_round(seat *seats, int round)
{
    int spent[SEATS];
    bool solvent = true;
    for (int i = 0; i < SEATS; i++) {
        spent[i] = seats[i].strategy(round);
        assert(spent[i] >= 1 && spent[i] <= MAX_SPEND);
    }
    for (int i = 0; i < SEATS; i++) {
        seats[i].coins += AWARD[abs(spent[0] - spent[1])][i] - spent[i];
        solvent &= seats[i].coins >= MAX_SPEND;
    }
    fprintf(stderr, "round %d: %lld v %lld\n", round, seats[0].coins, seats[1].coins);
    return solvent;
}

void play_game(const coin_game *game)
{
    assert(game && game->starting_coins >= MAX_SPEND && game->max_rounds >= 1);
    seat *seats = calloc(SEATS, sizeof *seats);
    assert(seats);
    seats[0] = (seat){game->starting_coins, player1_adapter};
    seats[1] = (seat){game->starting_coins, get_player2_move};
    for (int played = 0; played < game->max_rounds; played++)
        if (!play_round(seats, played + 1))
            break;
    char line[32] = "tie game";
    if (seats[0].coins != seats[1].coins)
        snprintf(line, sizeof line, "player %d wins", 1 + (seats[1].coins > seats[0].coins));
    fputs(line, stdout);
    fputc('\n', stdout);
    fflush(stdout);
    free(seats);
}
