/* The coin game, by YOUR NAME. The handout is assignments/13.1/README.md. */
#include "coin_game.h"

#include <stdio.h>
#include <stdlib.h>

/* Part (a). */
int get_player2_move(int round)
{
    /* TODO: Work out the coins from the round. Which of the three rules must be tested first? */
    (void)round; /* Delete this line once you use `round`. */
    return 0;
}

/* Part (b). */
void play_game(const coin_game *game)
{
    /* TODO 1: Give each player game->starting_coins coins.
     * TODO 2: Play a round: get both moves, take the coins away, and pay the award.
     * TODO 3: Repeat until the game ends.
     * TODO 4: Print the result. */
    (void)game; /* Delete this line once you use `game`. */
}
