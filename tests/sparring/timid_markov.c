/* Learns what follows the last two rounds, but plays at random while it is 40 behind. */
#include "sparring.h"

static rps_move choose(game *g)
{
    const float *seen = learn(g, 0, THEIRS, BOTH, 2, 1);
    return g->lead <= -40 ? random_move() : best_reply(seen);
}

const rps_player student_player = SPARRING_PLAYER("Timid markov");
