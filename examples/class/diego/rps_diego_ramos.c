/* Made-up example. Deserves: full marks. */
/* Copycat. By Diego Ramos. */
#include <stdlib.h>
#include "rps_player.h"

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    if (count == 0)
        return RPS_ROCK;
    return prev[count - 1];
}

const rps_player student_player = {
    .student_name = "Diego Ramos",
    .create = NULL,
    .make_selection = make_selection,
    .destroy = NULL,
};
