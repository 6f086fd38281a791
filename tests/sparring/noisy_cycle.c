/* Repeats a random cycle of 17 moves, which slowly mutates. */
#include "sparring.h"

enum { PERIOD = 17 };

static rps_move choose(game *g)
{
    return g->round < PERIOD || chance(0.1f) ? random_move() : (rps_move)ago(g, MINE, PERIOD);
}

const rps_player student_player = SPARRING_PLAYER("Noisy cycle");
