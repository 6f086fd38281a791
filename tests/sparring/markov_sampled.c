/* Draws a guess from what has followed the last round, and beats it. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return beat(draw(learn(g, 0, THEIRS, BOTH, 1, 0.8f)));
}

const rps_player student_player = SPARRING_PLAYER("Markov sampled");
