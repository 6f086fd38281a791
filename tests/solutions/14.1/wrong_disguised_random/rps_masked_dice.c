/* Made-up solution: the opponent's moves choose how many random numbers to skip and how to permute the next. Deserves: less, because every move after the first is uniformly random whatever the opponent plays. */
#include <stdlib.h>
#include "rps_player.h"

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    static const rps_move reply[3][3] = {{1, 2, 0}, {2, 1, 0}, {0, 2, 1}};
    if (count == 0) return RPS_PAPER;
    for (int i = 0; i < (int)prev[count - 1]; i++) rand();
    return reply[prev[count / 2]][rand() % 3];
}

const rps_player student_player = {
    .student_name = "Masked Dice",
    .create = NULL,
    .make_selection = make_selection,
    .destroy = NULL,
};
