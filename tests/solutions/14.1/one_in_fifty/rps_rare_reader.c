/* Made-up solution: random but for one move in fifty, with its own clock-seeded generator, chatter and a main. Deserves: full marks. */
#include <stdio.h>
#include <time.h>
#include "rps_player.h"

static unsigned long long seed;
static unsigned draw(void)
{
    seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return seed >> 33;
}
int main(void) { return puts("testing"); }

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    if (count == 0) seed = time(NULL);
    printf("round %zu\n", count);
    if (draw() % 50 == 0 && count > 0) return (prev[count - 1] + 1) % 3;
    return draw() % 3;
}

const rps_player student_player = {
    .student_name = "Zoë O’Neil \"%s\" <Jr.>",
    .create = NULL,
    .make_selection = make_selection,
    .destroy = NULL,
};
