/* Deals its moves from a deck that holds four of each. */
#include "sparring.h"

enum { COPIES = 4 };

static rps_move choose(game *g)
{
    float *left = g->tables[0][0];
    if (g->round % ((size_t)MOVES * COPIES) == 0)
        left[0] = left[1] = left[2] = COPIES;
    rps_move move = draw(left);
    left[move]--;
    return move;
}

const rps_player student_player = SPARRING_PLAYER("Shuffled deck");
