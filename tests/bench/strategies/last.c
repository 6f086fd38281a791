/* Cheap: no state at all. */
#include "rps_player.h"

#include <stdlib.h>

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    (void)state;
    return count == 0 || rand() % 4 == 0 ? rand() % 3 : (int)(prev[count - 1] + 1) % 3;
}

const rps_player student_player = {"Last", NULL, choose, NULL};
