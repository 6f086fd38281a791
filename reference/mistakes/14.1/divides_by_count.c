/* Made-up mistake: takes a remainder by a count of 0.
 * Caught by: clean-run, crash
 * Score: 0 */
#include "rps_player.h"

#include <stdlib.h>

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    return (prev[rand() % count] + 1) % 3;
}

const rps_player student_player = {"A Student", NULL, choose, NULL};
