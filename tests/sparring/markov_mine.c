/* Learns, with forgetting, how the opponent answers its own last three moves. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return best_reply(learn(g, 0, THEIRS, MINE, 3, 0.7f));
}

const rps_player student_player = SPARRING_PLAYER("Markov mine");
