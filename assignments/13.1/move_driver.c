/* Part (a). A scenario is the number of a round. */
#include "coin_game.h"
#include "runtime/driver.h"

#include <stdbool.h>
#include <stdlib.h>

static int coins;
static bool returned;

int get_player1_move(void)
{
    return 1;
}

void driver_play(const char *scenario)
{
    returned = false;
    coins = get_player2_move((int)strtol(scenario, NULL, 10));
    returned = true;
}

void driver_report(void)
{
    if (returned)
        driver_fact("returned", "%d", coins);
}
