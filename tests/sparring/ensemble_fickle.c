/* Second-guesses history matches and counts, with a very short memory for their records. */
#include "sparring.h"

static rps_move choose(game *g)
{
    rps_move guess[MAX_GUESSES];
    int count = add_match_guesses(g, guess, 0, 4);
    count = add_count_guesses(g, guess, count, 1, 1);
    review(g, &g->judges[0], guess, count, 0.85f);
    return follow_best(&g->judges[0], count, 1);
}

const rps_player student_player = SPARRING_PLAYER("Ensemble fickle");
