/* Often adds an offset to the opponent's last move but one, and changes the offset once it has been
 * losing. */
#include "sparring.h"

static rps_move choose(game *g)
{
    g->form = 0.9f * g->form + last_payoff(g);
    if (g->form < -4) {
        g->mode = random_move();
        g->form = 0;
    }
    return chance(0.6f) ? shift(ago(g, THEIRS, 2), g->mode) : random_move();
}

const rps_player student_player = SPARRING_PLAYER("Restless offset");
