/* Cheap: a few static variables. */
#include "rps_player.h"

#include <stdlib.h>

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    static int seen[3];
    static rps_move commonest;
    (void)state;
    if (count > 0 && ++seen[prev[count - 1]] > seen[commonest])
        commonest = prev[count - 1];
    return (commonest + 1) % 3;
}

const rps_player student_player = {"Counts", NULL, choose, NULL};
