/* Keeps a move that won, moves on from one that lost, and plays at random after a tie. */
#include "sparring.h"

static rps_move choose(game *g)
{
    if (last_payoff(g) == 0)
        return random_move();
    return shift(ago(g, MINE, 1), last_payoff(g) < 0);
}

const rps_player student_player = SPARRING_PLAYER("Win stay");
