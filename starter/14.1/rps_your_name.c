/* A rock-paper-scissors strategy, by YOUR NAME. The handout is assignments/14.1/README.md.
 * Rename this file after yourself, as in rps_ada_lovelace.c. */
#include "rps_player.h"

#include <stdlib.h>

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    /* TODO 2: Choose a move for the first round, when count is 0.
     * TODO 3: In later rounds, guess the opponent's next move from prev, and beat it. */
    (void)state, (void)prev, (void)count; /* This line only quiets "unused" warnings. */
    return RPS_ROCK;
}

const rps_player student_player = {
    .student_name = "", /* TODO 1: Put your name here. */
    .create = NULL,
    .make_selection = make_selection,
    .destroy = NULL,
};
