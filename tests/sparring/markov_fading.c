/* Beats what has lately followed the opponent's last two moves, judging with some noise. */
#include "sparring.h"

static rps_move choose(game *g)
{
    const float *seen = learn(g, 0, THEIRS, THEIRS, 2, 0.92f);
    float blurred[MOVES];
    for (int m = 0; m < MOVES; m++)
        blurred[m] = seen[m] + 2 * random_fraction();
    return beat(largest(blurred));
}

const rps_player student_player = SPARRING_PLAYER("Markov fading");
