/* Made-up solution: a slow longest-suffix search on a defensive copy, in a 32 MB state, with globals named like libc functions. Deserves: full marks. */
#include <stdlib.h>
#include <string.h>
#include "rps_player.h"

size_t index, round;
static void *create(void)
{
    void *p = malloc(32 << 20);
    return p ? memset(p, 0, 32 << 20) : NULL;
}
static void destroy(void *state) { free(state); }

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    rps_move *copy = state;
    if (count < 2) return RPS_PAPER;
    memcpy(copy, prev, count * sizeof *copy);
    index = count - 1;
    round = 0;
    for (size_t end = 1; end < count; end++) {
        size_t n = 0;
        while (n < end && n < 300 && copy[end - 1 - n] == copy[count - 1 - n]) n++;
        if (n >= round) round = n, index = end;
    }
    return (copy[index] + 1) % 3;
}

const rps_player student_player = {
    .student_name = "Slow Matcher",
    .create = create,
    .make_selection = make_selection,
    .destroy = destroy,
};
