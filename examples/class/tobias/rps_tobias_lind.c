/* Made-up example. Deserves: full marks. */
/* Learns which move follows which. By Tobias Lind. */
#include <stdlib.h>
#include "rps_player.h"

struct memory {
    int follows[3][3];
};

static void *create(void)
{
    return calloc(1, sizeof(struct memory));
}

static void destroy(void *state)
{
    free(state);
}

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    struct memory *memory = state;
    if (count < 2)
        return rand() % 3;
    memory->follows[prev[count - 2]][prev[count - 1]]++;

    int *next = memory->follows[prev[count - 1]];
    int best = 0, best_gain = next[2] - next[1];
    for (int move = 1; move < 3; move++) {
        int gain = next[(move + 2) % 3] - next[(move + 1) % 3];
        if (gain > best_gain) {
            best = move;
            best_gain = gain;
        }
    }
    return best;
}

const rps_player student_player = {
    .student_name = "Tobias Lind",
    .create = create,
    .make_selection = make_selection,
    .destroy = destroy,
};
