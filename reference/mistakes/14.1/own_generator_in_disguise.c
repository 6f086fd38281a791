/* Made-up mistake: adds the opponent's last move to its own random numbers.
 * Caught by: history, ignores-history
 * Score: 4 */
#include "rps_player.h"

#include <stdlib.h>

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    static unsigned seed = 12345;
    seed = seed * 1103515245 + 12345;
    return ((seed >> 16) + (count > 0 ? prev[count - 1] : 0)) % 3;
}

const rps_player student_player = {"A Student", NULL, choose, NULL};
