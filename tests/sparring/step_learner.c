/* Learns how far the opponent steps from its last move after a win, a tie and a loss. */
#include "sparring.h"

static rps_move choose(game *g)
{
    int outcome_before = payoff(ago(g, MINE, 2), ago(g, THEIRS, 2));
    tally(g->tables[0][1 + outcome_before], shift(ago(g, THEIRS, 1), -ago(g, THEIRS, 2)), 0.97f);
    return shift(best_reply(g->tables[0][1 + last_payoff(g)]), ago(g, THEIRS, 1));
}

const rps_player student_player = SPARRING_PLAYER("Step learner");
