/* Made-up mistake: loops for ever from round 601.
 * Caught by: clean-run, timeout
 * Score: 6 */
#include "rps_player.h"

#include <stdlib.h>

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    int seen[3] = {0, 0, 0};
    int commonest = 0;
    for (size_t i = 0; i < count; i++)
        seen[prev[i]]++;
    for (int move = 1; move < 3; move++)
        if (seen[move] > seen[commonest])
            commonest = move;
    while (count >= 600)
        commonest = 0;
    return (commonest + 1) % 3;
}

const rps_player student_player = {"A Student", NULL, choose, NULL};
