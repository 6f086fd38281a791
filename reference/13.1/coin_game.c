/* Simulates a coin game between two computer players. */
#include "coin_game.h"

#include <stdio.h>
#include <stdlib.h>

/* A player with fewer coins than this might not be able to pay for a move. */
enum { COINS_TO_PLAY_ON = 3 };

int get_player2_move(int round)
{
    if (round % 3 == 0)
        return 3;
    if (round % 2 == 0)
        return 2;
    return 1;
}

static void print_result(int coins1, int coins2)
{
    if (coins1 > coins2)
        puts("player 1 wins");
    else if (coins2 > coins1)
        puts("player 2 wins");
    else
        puts("tie game");
}

void play_game(const coin_game *game)
{
    int coins1 = game->starting_coins;
    int coins2 = game->starting_coins;

    for (int round = 1; round <= game->max_rounds; round++) {
        int spent1 = get_player1_move();
        int spent2 = get_player2_move(round);
        coins1 -= spent1;
        coins2 -= spent2;

        if (abs(spent1 - spent2) == 2)
            coins1 += 2;
        else
            coins2 += 1;

        if (coins1 < COINS_TO_PLAY_ON || coins2 < COINS_TO_PLAY_ON)
            break;
    }
    print_result(coins1, coins2);
}
