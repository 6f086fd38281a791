/* Made-up mistake: looks only at its own last move.
 * Caught by: history, ignores-history
 * Score: 4 */
#include "rps_player.h"

#include <stdlib.h>

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    static int last;
    last = (last + 1 + rand() % 2) % 3;
    return last;
}

const rps_player student_player = {"A Student", NULL, choose, NULL};
