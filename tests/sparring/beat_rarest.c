/* Believes that the opponent's rarest move is due, and beats it. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return beat(smallest(learn(g, 0, THEIRS, THEIRS, 0, 1)));
}

const rps_player student_player = SPARRING_PLAYER("Beat rarest");
