/* Cheap, but with 4 KB of static variables: too much to swap. */
#include "rps_player.h"

#include <stdlib.h>

static rps_move mine[1000];
static rps_move *next = mine;

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    (void)state;
    *next = count < 2 ? (rps_move)(rand() % 3) : (mine[count - 2] + prev[count - 1] + 1) % 3;
    return *next++;
}

const rps_player student_player = {"Diary", NULL, choose, NULL};
