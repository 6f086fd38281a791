/* Plays at random, so nobody can expect to beat it or to lose to it. */
#include "sparring.h"

static rps_move choose(game *g)
{
    (void)g;
    return random_move();
}

const rps_player student_player = SPARRING_PLAYER("Uniform");
