/* Often plays the opponent's last move less its own, plus an offset that changes every 120 rounds.
 */
#include "sparring.h"

static rps_move choose(game *g)
{
    int difference = ago(g, THEIRS, 1) - ago(g, MINE, 1);
    return chance(0.5f) ? shift(difference, (int)(g->round / 120)) : random_move();
}

const rps_player student_player = SPARRING_PLAYER("Drifting difference");
