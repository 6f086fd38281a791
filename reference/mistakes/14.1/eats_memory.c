/* Made-up mistake: allocates a megabyte in every round, and never frees it.
 * Caught by: clean-run, memory-limit
 * Score: 6 */
#include "rps_player.h"

#include <stdlib.h>

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    static int *volatile seen;
    seen = malloc(1 << 20);
    seen[0] = seen[1] = seen[2] = 0;
    int commonest = 0;
    for (size_t i = 0; i < count; i++)
        seen[prev[i]]++;
    for (int move = 1; move < 3; move++)
        if (seen[move] > seen[commonest])
            commonest = move;
    return (commonest + 1) % 3;
}

const rps_player student_player = {"A Student", NULL, choose, NULL};
