/* Second-guesses history matches and counts, and wipes the record of a guess as soon as it loses.
 */
#include "sparring.h"

static rps_move choose(game *g)
{
    judge *j = g->judges;
    for (int i = 0; i < MAX_GUESSES; i++)
        j->score[i][shift(ago(g, THEIRS, 1) - 1, -(int)j->guess[i])] = 0;
    rps_move guess[MAX_GUESSES];
    int count = add_count_guesses(g, guess, add_match_guesses(g, guess, 0, 16), 2, 1);
    review(g, j, guess, count, 1);
    return follow_best(j, count, 1);
}

const rps_player student_player = SPARRING_PLAYER("Ensemble streak");
