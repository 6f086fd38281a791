/* Made-up solution: plain while loop. Deserves: less, because part (a) tests for even first, so multiples of 6 give 2 instead of 3. */
#include <stdio.h>
#include "coin_game.h"

int get_player2_move(int round)
{
    int spend = 1;
    if (round % 2 == 0) {
        spend = 2;
    } else if (round % 3 == 0) {
        spend = 3;
    }
    return spend;
}

void play_game(const coin_game *game)
{
    int one = game->starting_coins, two = game->starting_coins, round = 1;
    while (round <= game->max_rounds && one >= 3 && two >= 3) {
        int a = get_player1_move();
        int b = get_player2_move(round);
        one = one - a;
        two = two - b;
        if (a - b == 2 || b - a == 2) {
            one = one + 2;
        } else {
            two = two + 1;
        }
        round++;
    }
    if (one == two) {
        puts("tie game");
    } else if (one > two) {
        puts("player 1 wins");
    } else {
        puts("player 2 wins");
    }
}
