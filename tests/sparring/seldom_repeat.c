/* Avoids, most of the time, the move that it played two rounds ago. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return chance(0.3f) ? random_move() : shift(ago(g, MINE, 2), 1 + rand() % 2);
}

const rps_player student_player = SPARRING_PLAYER("Seldom repeat");
