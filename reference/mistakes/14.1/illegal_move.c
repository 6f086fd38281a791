/* Made-up mistake: forgets the % 3, and so answers scissors with 3.
 * Caught by: legal-moves, illegal-move
 * Score: 8 */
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
    return commonest + 1;
}

const rps_player student_player = {"A Student", NULL, choose, NULL};
