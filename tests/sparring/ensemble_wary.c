/* Picks between a quick judge and a slow one, and plays at random unless one is clearly winning. */
#include "sparring.h"

static rps_move choose(game *g)
{
    rps_move guess[MAX_GUESSES] = {ago(g, THEIRS, 1), ago(g, MINE, 1)};
    int count = add_match_guesses(g, guess, 2, 25);
    for (int order = 0; order < 3; order++)
        count = add_count_guesses(g, guess, count, order, 1);
    judge *quick = &g->judges[0], *slow = &g->judges[1], *chief = &g->judges[2];
    review(g, quick, guess, count, 0.9f);
    review(g, slow, guess, count, 0.995f);
    rps_move verdict[] = {follow_best(quick, count, 0), follow_best(slow, count, 0)};
    review(g, chief, verdict, 2, 0.98f);
    return follow_best(chief, 2, 4);
}

const rps_player student_player = SPARRING_PLAYER("Ensemble wary");
