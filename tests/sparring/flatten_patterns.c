/* Plays what has least often followed its own last four moves, so that no pattern recurs early. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return smallest(learn(g, 0, MINE, MINE, 4, 1));
}

const rps_player student_player = SPARRING_PLAYER("Flatten patterns");
