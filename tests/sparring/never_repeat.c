/* Plays either of the two moves that it did not just play. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return g->round == 0 ? random_move() : shift(ago(g, MINE, 1), 1 + rand() % 2);
}

const rps_player student_player = SPARRING_PLAYER("Never repeat");
