/* Second-guesses counts of both players' moves, and follows the guess that has lately done best. */
#include "sparring.h"

static rps_move choose(game *g)
{
    rps_move guess[MAX_GUESSES];
    int count = 0;
    for (int order = 0; order <= 2; order++)
        count = add_count_guesses(g, guess, count, order, 0.9f);
    review(g, g->judges, guess, count, 0.97f);
    return follow_best(g->judges, count, 2);
}

const rps_player student_player = SPARRING_PLAYER("Ensemble counts");
