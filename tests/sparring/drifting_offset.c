/* Often adds an offset to the opponent's last move. The offset drifts. */
#include "sparring.h"

static rps_move choose(game *g)
{
    if (chance(0.02f))
        g->mode = shift(g->mode, 1);
    return chance(0.4f) ? shift(ago(g, THEIRS, 1), g->mode) : random_move();
}

const rps_player student_player = SPARRING_PLAYER("Drifting offset");
