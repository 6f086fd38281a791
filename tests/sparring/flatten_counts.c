/* Leans towards the move that it has played least. */
#include "sparring.h"

static rps_move choose(game *g)
{
    rps_move rarest = smallest(learn(g, 0, MINE, MINE, 0, 1));
    return chance(0.6f) ? rarest : random_move();
}

const rps_player student_player = SPARRING_PLAYER("Flatten counts");
