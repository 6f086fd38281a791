/* Typical of a class: it counts the whole history again in every round. */
#include "rps_player.h"

#include <stdlib.h>

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    int seen[3] = {0};
    (void)state;
    while (count > 0)
        seen[prev[--count]]++;
    if (seen[RPS_ROCK] > seen[RPS_PAPER] && seen[RPS_ROCK] > seen[RPS_SCISSORS])
        return RPS_PAPER;
    return seen[RPS_PAPER] > seen[RPS_SCISSORS] ? RPS_SCISSORS : (rps_move)(rand() % 2 * 2);
}

const rps_player student_player = {"Recount", NULL, choose, NULL};
