/* Beats what has most often followed the opponent's last two moves. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return beat(largest(learn(g, 0, THEIRS, THEIRS, 2, 1)));
}

const rps_player student_player = SPARRING_PLAYER("Markov theirs");
