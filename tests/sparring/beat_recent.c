/* Beats the most frequent of the opponent's last 20 moves. */
#include "sparring.h"

static rps_move choose(game *g)
{
    float seen[MOVES] = {0};
    for (int i = 1; i <= 20; i++)
        seen[ago(g, THEIRS, i)]++;
    return beat(largest(seen));
}

const rps_player student_player = SPARRING_PLAYER("Beat recent");
