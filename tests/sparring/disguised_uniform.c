/* Adds the opponent's last move to a random one, which leaves it random. */
#include "sparring.h"

static rps_move choose(game *g)
{
    return shift(random_move(), ago(g, THEIRS, 1));
}

const rps_player student_player = SPARRING_PLAYER("Disguised uniform");
