/* Often plays the sum of both players' last moves and an offset. The offset drifts. */
#include "sparring.h"

static rps_move choose(game *g)
{
    if (chance(0.01f))
        g->mode = random_move();
    int sum = ago(g, THEIRS, 1) + ago(g, MINE, 1);
    return chance(0.35f) ? shift(sum, g->mode) : random_move();
}

const rps_player student_player = SPARRING_PLAYER("Drifting sum");
