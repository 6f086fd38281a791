/* Every guess that is ahead votes, in each rotation, with the square of its score. */
#include "sparring.h"

static rps_move choose(game *g)
{
    rps_move guess[MAX_GUESSES];
    int count = add_match_guesses(g, guess, 0, 10);
    for (int order = 0; order <= 3; order++)
        count = add_count_guesses(g, guess, count, order, 0.85f);
    review(g, g->judges, guess, count, 0.95f);
    float votes[MOVES] = {0};
    for (int i = 0; i < count; i++) {
        for (int turn = 0; turn < MOVES; turn++) {
            float score = g->judges->score[i][turn];
            votes[shift(guess[i], turn)] += score > 0 ? score * score : 0;
        }
    }
    return largest(votes);
}

const rps_player student_player = SPARRING_PLAYER("Ensemble vote");
