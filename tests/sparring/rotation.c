/* Plays rock, paper, scissors, over and over. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return (rps_move)(g->round % MOVES);
}

const rps_player student_player = SPARRING_PLAYER("Rotation");
