/* Made-up mistake: looks only at count.
 * Caught by: history, ignores-history
 * Score: 4 */
#include "rps_player.h"

#include <stdlib.h>

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    return count * count / 7 % 3;
}

const rps_player student_player = {"A Student", NULL, choose, NULL};
