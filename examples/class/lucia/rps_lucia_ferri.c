/* Made-up example. Deserves: less, because it has no create, so it follows a NULL state and crashes. */
/* Beats the most common move. By Lucia Ferri. */
#include <stdlib.h>
#include "rps_player.h"

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    int *seen = state;
    if (count > 0)
        seen[prev[count - 1]]++;
    if (seen[0] >= seen[1] && seen[0] >= seen[2])
        return RPS_PAPER;
    if (seen[1] >= seen[2])
        return RPS_SCISSORS;
    return RPS_ROCK;
}

const rps_player student_player = {
    .student_name = "Lucia Ferri",
    .create = NULL,
    .make_selection = make_selection,
    .destroy = NULL,
};
