/* Plays the best reply to what has followed the last round. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return best_reply(learn(g, 0, THEIRS, BOTH, 1, 1));
}

const rps_player student_player = SPARRING_PLAYER("Markov pairs");
