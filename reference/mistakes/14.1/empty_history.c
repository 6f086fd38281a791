/* Made-up mistake: reads prev[count - 1] when count is 0.
 * Caught by: clean-run, memory-error
 * Score: 8 */
#include "rps_player.h"

#include <stdlib.h>

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    return (prev[count - 1] + 1) % 3;
}

const rps_player student_player = {"A Student", NULL, choose, NULL};
