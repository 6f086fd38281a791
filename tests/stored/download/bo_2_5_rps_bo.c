/* Made-up example. Deserves: less, because it is purely random and ignores prev. */
/* Nobody can predict random. By Owen Pratt. */
#include <stdlib.h>
#include "rps_player.h"

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    return rand() % 3;
}

const rps_player student_player = {
    .student_name = "Owen Pratt",
    .create = NULL,
    .make_selection = make_selection,
    .destroy = NULL,
};
