/* Plays 20% rock, 20% paper and 60% scissors. */
#include "sparring.h"

static rps_move choose(game *g)
{
    (void)g;
    return draw((float[]){20, 20, 60});
}

const rps_player student_player = SPARRING_PLAYER("Mix 20 20 60");
