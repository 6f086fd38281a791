/* Made-up example. Deserves: full marks. */
/* Stays after a win, otherwise changes. By Hana Sato. */
#include <stdlib.h>
#include "rps_player.h"

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    static int mine = RPS_SCISSORS;
    if (count > 0 && mine != (prev[count - 1] + 1) % 3)
        mine = (mine + 1 + rand() % 2) % 3;
    return mine;
}

const rps_player student_player = {
    .student_name = "Hana Sato",
    .create = NULL,
    .make_selection = make_selection,
    .destroy = NULL,
};
