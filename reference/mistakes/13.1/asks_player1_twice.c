/* Made-up mistake: calls get_player1_move twice a round.
 * Caught by: game, wrong-result
 * Score: 6.03 */
#include "coin_game.h"

#include <stdio.h>
#include <stdlib.h>

int get_player2_move(int round)
{
    if (round % 3 == 0)
        return 3;
    return round % 2 == 0 ? 2 : 1;
}

void play_game(const coin_game *game)
{
    int one = game->starting_coins, two = game->starting_coins;
    for (int round = 1; round <= game->max_rounds; round++) {
        int a = get_player1_move();
        int b = get_player2_move(round);
        one -= get_player1_move();
        two -= b;
        if (abs(a - b) == 2)
            one += 2;
        else
            two += 1;
        if (one < 3 || two < 3)
            break;
    }
    if (one == two)
        printf("tie game\n");
    else
        printf("player %d wins\n", one > two ? 1 : 2);
}
