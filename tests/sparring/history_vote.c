/* Lets every earlier copy of the last few rounds vote. Long and recent copies count for more. */
#include "sparring.h"

static rps_move choose(game *g)
{
    float votes[MOVES] = {0};
    longest_match(g, BOTH, 6);
    for (int i = 0; i < KEPT; i++) {
        int length = g->agreement[BOTH][i];
        if (length > 0)
            votes[ago(g, THEIRS, i + 1)] += (float)(length * length * length) / (i + 50);
    }
    return best_reply(votes);
}

const rps_player student_player = SPARRING_PLAYER("History vote");
