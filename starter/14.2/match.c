/* A match simulator, by YOUR NAME. The handout is assignments/14.2/README.md. */
#include "rps_match.h"

#include <stdio.h>
#include <stdlib.h>

const int NTRIAL = 0; /* TODO 1: Give this its value. */

int play_rounds(const rps_player *first, const rps_player *second, int rounds)
{
    /* TODO 2: Make room for each player's moves, and create each player's state.
     * TODO 3: In each round, ask both players for a move, record the moves, and keep score.
     * TODO 4: Destroy the states, and free what you allocated. */
    (void)first, (void)second, (void)rounds; /* Delete this line once you use them. */
    return 0;
}

int play_match(const rps_player *first, const rps_player *second)
{
    /* TODO 5: One line is enough. */
    (void)first, (void)second; /* Delete this line once you use them. */
    return 0;
}

int main(void)
{
    /* TODO 6: Play 10,000 rounds between two players, and print the result. */
    return 0;
}
