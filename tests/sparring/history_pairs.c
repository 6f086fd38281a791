/* Finds the longest earlier copy of both players' last moves, and beats what came next. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return beat(sequel(g, THEIRS, longest_match(g, BOTH, 8)));
}

const rps_player student_player = SPARRING_PLAYER("History pairs");
