/* The kit's own players: three benchmark bots, and four more for `make spar`. None of them looks
 * at its opponent's moves. */
#include "rps_match.h"

#include <stdlib.h>

static rps_move play_random(void *state, const rps_move *prev, size_t count)
{
    (void)state, (void)prev, (void)count;
    return (rps_move)(rand() % 3);
}

static void *create_last_move(void)
{
    rps_move *last = malloc(sizeof *last);
    if (last != NULL)
        *last = (rps_move)(rand() % 3);
    return last;
}

static rps_move play_no_repeat(void *state, const rps_move *prev, size_t count)
{
    (void)prev, (void)count;
    rps_move *last = state;
    *last = (rps_move)((*last + 1 + rand() % 2) % 3);
    return *last;
}

static rps_move play_rock(void *state, const rps_move *prev, size_t count)
{
    (void)state, (void)prev, (void)count;
    return RPS_ROCK;
}

static rps_move play_biased(void *state, const rps_move *prev, size_t count)
{
    (void)state, (void)prev, (void)count;
    int fifth = rand() % 5;
    return fifth < RPS_SCISSORS ? (rps_move)fifth : RPS_SCISSORS;
}

static rps_move play_moody(void *state, const rps_move *prev, size_t count)
{
    return count % 100 == 0 ? play_no_repeat(state, prev, count) : *(rps_move *)state;
}

static rps_move play_cycle(void *state, const rps_move *prev, size_t count)
{
    (void)state, (void)prev;
    return (rps_move)(count % 3);
}

static rps_move play_pattern(void *state, const rps_move *prev, size_t count)
{
    static const rps_move run[] = {RPS_ROCK,     RPS_ROCK, RPS_PAPER,   RPS_SCISSORS,
                                   RPS_SCISSORS, RPS_ROCK, RPS_SCISSORS};
    (void)state, (void)prev;
    return run[count % (sizeof run / sizeof run[0])];
}

const rps_player rps_bot_random = {"Random", NULL, play_random, NULL};
const rps_player rps_bot_no_repeat = {"No Repeat", create_last_move, play_no_repeat, free};
const rps_player rps_bot_rock = {"Always Rock", NULL, play_rock, NULL};

const rps_player rps_bot_biased = {"Biased", NULL, play_biased, NULL};
const rps_player rps_bot_moody = {"Moody", create_last_move, play_moody, free};
const rps_player rps_bot_cycle = {"Cycle", NULL, play_cycle, NULL};
const rps_player rps_bot_pattern = {"Pattern", NULL, play_pattern, NULL};
