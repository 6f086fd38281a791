/* Beats the opponent's most frequent move. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return beat(first_largest(learn(g, 0, THEIRS, THEIRS, 0, 1)));
}

const rps_player student_player = SPARRING_PLAYER("Beat frequent");
