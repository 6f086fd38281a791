/* Trusts the longest run of rounds that it has seen at least three times. */
#include "sparring.h"

static rps_move choose(game *g)
{
    rps_move move = random_move();
    for (int order = 0; order <= 3; order++) {
        const float *seen = learn(g, order, THEIRS, BOTH, order, 1);
        if (seen[0] + seen[1] + seen[2] >= 3)
            move = best_reply(seen);
    }
    return move;
}

const rps_player student_player = SPARRING_PLAYER("Markov backoff");
