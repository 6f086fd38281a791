/* 10 MB of static tables, all of which it writes in every match. */
#include "rps_player.h"

#include <stdlib.h>
#include <string.h>

enum { CONTEXTS = 10 << 20 };
static unsigned char next_after[CONTEXTS];
static size_t context;

static rps_move choose(void *state, const rps_move *prev, size_t count)
{
    (void)state;
    if (count == 0) {
        memset(next_after, RPS_PAPER, sizeof next_after);
    } else {
        next_after[context] = (unsigned char)prev[count - 1];
        context = (3 * context + prev[count - 1]) % 4782969; /* the last 14 moves */
    }
    return (next_after[context] + 1) % 3;
}

const rps_player student_player = {"Tables", NULL, choose, NULL};
