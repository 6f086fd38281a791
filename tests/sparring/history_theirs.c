/* Finds the longest earlier copy of the opponent's last moves, and beats what came next. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return beat(sequel(g, THEIRS, longest_match(g, THEIRS, 30)));
}

const rps_player student_player = SPARRING_PLAYER("History theirs");
