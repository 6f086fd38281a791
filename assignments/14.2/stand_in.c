/* The student_player that 14.2 is linked with, so that it does not depend on anyone's 14.1. */
#include "rps_player.h"

static rps_move mostly_paper(void *state, const rps_move *prev, size_t count)
{
    (void)state, (void)prev;
    return count % 4 == 3 ? RPS_SCISSORS : RPS_PAPER;
}

const rps_player student_player = {"Stand-in", NULL, mostly_paper, NULL};
