/* Plays rock. */
#include "sparring.h"

static rps_move choose(game *g)
{
    (void)g;
    return RPS_ROCK;
}

const rps_player student_player = SPARRING_PLAYER("Always rock");
