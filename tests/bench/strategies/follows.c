/* Cheap: a state behind create. */
#include "rps_player.h"

#include <stdlib.h>

static void *create(void)
{
    return calloc(3, sizeof(int[3]));
}

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    int(*after)[3] = state;
    if (count < 2)
        return rand() % 3;
    after[prev[count - 2]][prev[count - 1]]++;
    const int *next = after[prev[count - 1]];
    return next[0] > next[1] && next[0] > next[2] ? RPS_PAPER
           : next[1] > next[2]                    ? RPS_SCISSORS
                                                  : RPS_ROCK;
}

const rps_player student_player = {"Follows", create, choose, free};
