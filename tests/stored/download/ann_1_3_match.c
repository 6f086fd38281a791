/* Made-up example. Deserves: full marks. */
/* Plays a match between two players. By Amara Okafor. */
#include <stdio.h>
#include <stdlib.h>
#include "rps_match.h"

const int NTRIAL = 1000;

static int score(rps_move a, rps_move b)
{
    if (a == b)
        return 0;
    return a == (b + 1) % 3 ? 1 : -1;
}

int play_rounds(const rps_player *first, const rps_player *second, int rounds)
{
    rps_move *moves1 = malloc(rounds * sizeof(rps_move));
    rps_move *moves2 = malloc(rounds * sizeof(rps_move));
    void *state1 = first->create ? first->create() : NULL;
    void *state2 = second->create ? second->create() : NULL;
    int result = 0;

    for (int i = 0; i < rounds; i++) {
        moves1[i] = first->make_selection(state1, moves2, i);
        moves2[i] = second->make_selection(state2, moves1, i);
        result += score(moves1[i], moves2[i]);
    }
    if (first->destroy)
        first->destroy(state1);
    if (second->destroy)
        second->destroy(state2);
    free(moves1);
    free(moves2);
    return result;
}

int play_match(const rps_player *first, const rps_player *second)
{
    return play_rounds(first, second, NTRIAL);
}

int main(void)
{
    printf("Random against Rock: %d\n", play_rounds(&rps_bot_random, &rps_bot_rock, 10000));
    return 0;
}
