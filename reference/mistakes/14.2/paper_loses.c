/* Made-up mistake: the rules are the wrong way round.
 * Caught by: result, wrong-result
 * Score: 7.75 */
#include "rps_match.h"

#include <stdio.h>
#include <stdlib.h>

const int NTRIAL = 1000;

int play_rounds(const rps_player *first, const rps_player *second, int rounds)
{
    rps_move *moves1 = malloc(rounds * sizeof(rps_move));
    rps_move *moves2 = malloc(rounds * sizeof(rps_move));
    void *state1 = first->create ? first->create() : NULL;
    void *state2 = second->create ? second->create() : NULL;
    int lead = 0;
    for (int i = 0; i < rounds; i++) {
        moves1[i] = first->make_selection(state1, moves2, i);
        moves2[i] = second->make_selection(state2, moves1, i);
        if (moves1[i] == (moves2[i] + 2) % 3)
            lead++;
        else if (moves1[i] != moves2[i])
            lead--;
    }
    if (first->destroy)
        first->destroy(state1);
    if (second->destroy)
        second->destroy(state2);
    free(moves1);
    free(moves2);
    return lead;
}

int play_match(const rps_player *first, const rps_player *second)
{
    return play_rounds(first, second, NTRIAL);
}

int main(void)
{
    printf("Result: %d\n", play_rounds(&rps_bot_rock, &student_player, 10000));
    return 0;
}
