/* Made-up example. Deserves: full marks. */
/* Beats the opponent's favourite recent move. By Amara Okafor. */
#include <stdlib.h>
#include "rps_player.h"

#define WINDOW 30

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    int seen[3] = {0};
    int favourite = rand() % 3; /* so that ties are not predictable */
    for (size_t i = count > WINDOW ? count - WINDOW : 0; i < count; i++)
        seen[prev[i]]++;
    for (int move = 0; move < 3; move++)
        if (seen[move] > seen[favourite])
            favourite = move;
    return (favourite + 1) % 3;
}

const rps_player student_player = {
    .student_name = "Amara Okafor",
    .create = NULL,
    .make_selection = make_selection,
    .destroy = NULL,
};
