/* Made-up solution: beats the move from two rounds ago. Deserves: less, because it guards only count == 0, so in round 2 it reads prev[-1]. */
#include "rps_player.h"

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    (void)state;
    if (count == 0)
        return RPS_PAPER;
    rps_move older = prev[count - 2];
    if (older == RPS_ROCK)
        return RPS_PAPER;
    if (older == RPS_PAPER)
        return RPS_SCISSORS;
    return RPS_ROCK;
}

const rps_player student_player = {
    .student_name = "Sam Patel",
    .create = NULL,
    .make_selection = make_selection,
    .destroy = NULL,
};
