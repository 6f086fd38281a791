/* Learns what follows the opponent's last three moves, and plays at random for a spell after a bad
 * run. */
#include "sparring.h"

static rps_move choose(game *g)
{
    const float *seen = learn(g, 0, THEIRS, THEIRS, 3, 0.95f);
    g->form = 0.95f * g->form + last_payoff(g);
    return g->form < -3 ? random_move() : beat(largest(seen));
}

const rps_player student_player = SPARRING_PLAYER("Timid spells");
