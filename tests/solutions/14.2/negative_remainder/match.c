/* Made-up solution: scores by modular arithmetic. Deserves: less, because it takes (a - b) % 3 without adding 3 first, so the first player's rock against scissors counts as a loss. */
#include <stdio.h>
#include "rps_match.h"
#define MOST_ROUNDS 10000

const int NTRIAL = 1000;

static int judge(int a, int b)
{
    int gap = (a - b) % 3;
    if (gap == 0)
        return 0;
    return gap == 1 ? 1 : -1;
}

int play_rounds(const rps_player *first, const rps_player *second, int rounds)
{
    rps_move mine[MOST_ROUNDS], theirs[MOST_ROUNDS];
    void *my_state = NULL, *their_state = NULL;
    int total = 0;

    if (first->create)
        my_state = first->create();
    if (second->create)
        their_state = second->create();
    for (int played = 0; played < rounds; played++) {
        mine[played] = first->make_selection(my_state, theirs, played);
        theirs[played] = second->make_selection(their_state, mine, played);
        total += judge(mine[played], theirs[played]);
    }
    if (first->destroy)
        first->destroy(my_state);
    if (second->destroy)
        second->destroy(their_state);
    return total;
}

int play_match(const rps_player *first, const rps_player *second)
{
    return play_rounds(first, second, NTRIAL);
}

int main(void)
{
    int result = play_rounds(&student_player, &rps_bot_random, MOST_ROUNDS);
    printf("Student against Random: %d\n", result);
    return 0;
}
