/* Five judges with different memories each pick a guess. A sixth picks among the judges. */
#include "sparring.h"

static rps_move choose(game *g)
{
    static const float KEEP[] = {0.5f, 0.8f, 0.93f, 0.99f, 1};
    rps_move guess[MAX_GUESSES], verdict[JUDGES - 1];
    int count = add_count_guesses(g, guess, add_match_guesses(g, guess, 0, 12), 0, 0.98f);
    for (int j = 0; j < JUDGES - 1; j++) {
        review(g, &g->judges[j], guess, count, KEEP[j]);
        verdict[j] = follow_best(&g->judges[j], count, 0);
    }
    review(g, &g->judges[JUDGES - 1], verdict, JUDGES - 1, 1);
    return follow_best(&g->judges[JUDGES - 1], JUDGES - 1, 0);
}

const rps_player student_player = SPARRING_PLAYER("Ensemble layers");
