/* Matches the opponent's history, and plays at random the more often the further it is behind. */
#include "sparring.h"

static rps_move choose(game *g)
{
    rps_move guess = sequel(g, THEIRS, longest_match(g, THEIRS, 5));
    return chance(-g->lead / 100.0f) ? random_move() : beat(guess);
}

const rps_player student_player = SPARRING_PLAYER("Timid history");
