/* Cheap, but with 4 KB of static variables: too much to swap. */
#include "rps_player.h"

#include <stdlib.h>

static rps_move pages[1000];

/* An address that each copy of the strategy must have its own version of. */
static rps_move *volatile mine = pages;

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    (void)state;
    mine[count] = count < 2 ? (rps_move)(rand() % 3) : (mine[count - 2] + prev[count - 1] + 1) % 3;
    return pages[count];
}

const rps_player student_player = {"Diary", NULL, choose, NULL};
