/* Plays at random in one round, and in the next plays what that move beats. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return g->round % 2 == 0 ? random_move() : shift(ago(g, MINE, 1), -1);
}

const rps_player student_player = SPARRING_PLAYER("Echo pairs");
