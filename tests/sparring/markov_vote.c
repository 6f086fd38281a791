/* Adds up the forecasts of six tables, which look at either player's last few moves. */
#include "sparring.h"

static rps_move choose(game *g)
{
    float votes[MOVES] = {0};
    for (int table = 0; table < 6; table++) {
        const float *seen = learn(g, table, THEIRS, table % 2 ? MINE : THEIRS, 1 + table / 2, 1);
        for (int m = 0; m < MOVES; m++)
            votes[m] += seen[m] / (1 + seen[0] + seen[1] + seen[2]);
    }
    return best_reply(votes);
}

const rps_player student_player = SPARRING_PLAYER("Markov vote");
