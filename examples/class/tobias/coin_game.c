/* Made-up example. Deserves: full marks. */
// Coin game, Tobias Lind
#include <stdio.h>
#include "coin_game.h"

int get_player2_move(int round) {
  if (round % 3 == 0) return 3;
  else if (round % 2 == 0) return 2;
  else return 1;
}

void play_game(const coin_game *game) {
  int p1 = game->starting_coins, p2 = game->starting_coins;
  int round = 0;
  do {
    round++;
    int a = get_player1_move();
    int b = get_player2_move(round);
    p1 = p1 - a;
    p2 = p2 - b;
    if (a - b == 2 || b - a == 2) p1 = p1 + 2;
    else p2++;
  } while (round < game->max_rounds && p1 >= 3 && p2 >= 3);

  if (p1 == p2) puts("tie game");
  else if (p1 > p2) puts("player 1 wins");
  else puts("player 2 wins");
}
