/* Made-up solution: weighs a random guess by the opponent's shares. Deserves: less, because integer division makes both shares 0, so prev never changes the move. */
#include <stdlib.h>
#include "rps_player.h"

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    int seen[3] = {1, 1, 1};
    (void)state;
    for (size_t i = 0; i < count; i++)
        seen[prev[i]]++;
    int total = seen[0] + seen[1] + seen[2];
    int rock_percent = seen[RPS_ROCK] / total * 100;
    int paper_percent = seen[RPS_PAPER] / total * 100;

    /* Bluff half of the time, so as not to be predictable. */
    if (rand() % 2 == 0)
        return rand() % 3;
    int roll = rand() % 100;
    if (roll < rock_percent)
        return RPS_PAPER;
    if (roll < rock_percent + paper_percent)
        return RPS_SCISSORS;
    return RPS_ROCK;
}

const rps_player student_player = {
    .student_name = "Nina Rossi",
    .make_selection = make_selection,
};
