/* Learns a weight from each of both players' last four moves to the opponent's next. */
#include "sparring.h"

static rps_move choose(game *g)
{
    float(*weights)[CONTEXTS][MOVES] = g->tables;
    float votes[MOVES] = {0};
    for (view whose = THEIRS; whose <= MINE; whose++) {
        for (int lag = 1; lag <= 4; lag++) {
            float *before = weights[whose][lag * MOVES + ago(g, whose, lag + 1)];
            before[ago(g, THEIRS, 1)]++;
            before[g->mode]--;
            for (int m = 0; m < MOVES; m++)
                votes[m] += weights[whose][lag * MOVES + ago(g, whose, lag)][m];
        }
    }
    g->mode = largest(votes);
    return beat(g->mode);
}

const rps_player student_player = SPARRING_PLAYER("Perceptron");
