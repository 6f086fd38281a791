/* Has a favourite move, and now and then picks another. */
#include "sparring.h"

static rps_move choose(game *g)
{
    if (chance(0.015f))
        g->mode = random_move();
    return chance(0.4f) ? (rps_move)g->mode : random_move();
}

const rps_player student_player = SPARRING_PLAYER("Drifting bias");
