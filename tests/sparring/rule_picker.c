/* Follows whichever simple rule has lately done best: an offset from a fixed move, a recent move or
 * a favourite. */
#include "sparring.h"

static rps_move choose(game *g)
{
    rps_move guess[] = {RPS_ROCK, ago(g, THEIRS, 1), ago(g, MINE, 1), ago(g, THEIRS, 2),
                        largest(learn(g, 0, THEIRS, THEIRS, 0, 1))};
    review(g, g->judges, guess, 5, 0.96f);
    return follow_best(g->judges, 5, 0);
}

const rps_player student_player = SPARRING_PLAYER("Rule picker");
