/* Beats the opponent's last move. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return beat(ago(g, THEIRS, 1));
}

const rps_player student_player = SPARRING_PLAYER("Beat last");
