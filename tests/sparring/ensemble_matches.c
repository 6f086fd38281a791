/* Second-guesses history matches, and follows the guess that has done best over the whole match. */
#include "sparring.h"

static rps_move choose(game *g)
{
    rps_move guess[MAX_GUESSES];
    int count = add_match_guesses(g, guess, 0, 20);
    review(g, g->judges, guess, count, 1);
    return follow_best(g->judges, count, 0);
}

const rps_player student_player = SPARRING_PLAYER("Ensemble matches");
