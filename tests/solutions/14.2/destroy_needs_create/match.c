/* Made-up solution: follows the hints. Deserves: less, because destroy is skipped when the state is NULL, so a player with a destroy but no create is never destroyed. */
#include <stdio.h>
#include <stdlib.h>
#include "rps_match.h"

const int NTRIAL = 1000;

int play_rounds(const rps_player *first, const rps_player *second, int rounds)
{
    rps_move *moves1 = malloc(rounds * sizeof(rps_move));
    rps_move *moves2 = malloc(rounds * sizeof(rps_move));
    void *state1 = first->create ? first->create() : NULL;
    void *state2 = second->create ? second->create() : NULL;
    int score = 0;

    for (int i = 0; i < rounds; i++) {
        rps_move move1 = first->make_selection(state1, moves2, i);
        rps_move move2 = second->make_selection(state2, moves1, i);
        moves1[i] = move1;
        moves2[i] = move2;
        if (move1 == (move2 + 1) % 3)
            score++;
        else if (move1 != move2)
            score--;
    }
    if (state1 != NULL && first->destroy != NULL)
        first->destroy(state1);
    if (state2 != NULL && second->destroy != NULL)
        second->destroy(state2);
    free(moves1);
    free(moves2);
    return score;
}

int play_match(const rps_player *first, const rps_player *second)
{
    return play_rounds(first, second, NTRIAL);
}

int main(void)
{
    printf("Result: %d\n", play_rounds(&rps_bot_random, &rps_bot_no_repeat, 10000));
    return 0;
}
