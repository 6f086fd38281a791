/* Made-up solution: asks for all of player 2's moves first, backwards, through a function pointer. Deserves: full marks. */
#include <stdio.h>
#include <stdlib.h>
#include "coin_game.h"

#define MIN_COINS 3

int get_player2_move(int round)
{
    if (round % 3 == 0)
        return 3;
    if (round % 2 == 0)
        return 2;
    return 1;
}

void play_game(const coin_game *game)
{
    int coins1 = game->starting_coins;
    int coins2 = game->starting_coins;

    int (*const ask)(int) = get_player2_move;
    int plan[game->max_rounds + 1];
    for (int round = game->max_rounds; round >= 1; round--)
        plan[round] = ask(round);

    for (int round = 1; round <= game->max_rounds && coins1 >= MIN_COINS && coins2 >= MIN_COINS; round++) {
        int spent1 = get_player1_move();
        int spent2 = plan[round];
        coins1 -= spent1;
        coins2 -= spent2;
        if (abs(spent1 - spent2) == 2)
            coins1 += 2;
        else
            coins2 += 1;
    }
    if (coins1 > coins2)
        printf("player 1 wins\n");
    else if (coins2 > coins1)
        printf("player 2 wins\n");
    else
        printf("tie game\n");
}
