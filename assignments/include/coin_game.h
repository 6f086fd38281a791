/* The interface of assignment 13.1. The grader always uses its own copy of this file. */
#ifndef COIN_GAME_H
#define COIN_GAME_H

typedef struct {
    int starting_coins; /* what each player starts with: at least 3 */
    int max_rounds;     /* the longest that the game may last: at least 1 */
} coin_game;

/* Returns the coins (1, 2 or 3) that player 1 spends. The kit supplies this function.
 * Every call is a new move, so call it exactly once a round. */
int get_player1_move(void);

/* Part (a). Returns the coins (1, 2 or 3) that player 2 spends. The first round is 1. */
int get_player2_move(int round);

/* Part (b). Plays one game, prints one line that gives the result, and returns. */
void play_game(const coin_game *game);

#endif
