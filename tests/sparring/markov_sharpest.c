/* Of six tables of the opponent's habits, follows the one with the most lopsided counts. */
#include "sparring.h"

static rps_move choose(game *g)
{
    rps_move move = random_move();
    float sharpest = 0;
    for (int order = 0; order < 6; order++) {
        const float *seen = learn(g, order, THEIRS, THEIRS, order, 1);
        rps_move likeliest = largest(seen);
        float share = seen[likeliest] / (2 + seen[0] + seen[1] + seen[2]);
        if (share > sharpest) {
            sharpest = share;
            move = beat(likeliest);
        }
    }
    return move;
}

const rps_player student_player = SPARRING_PLAYER("Markov sharpest");
