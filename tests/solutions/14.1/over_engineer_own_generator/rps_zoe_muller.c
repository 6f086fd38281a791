/* Made-up solution: over-engineer with its own xorshift generator seeded from the clock and an address, sampling an order-2 Markov model. Deserves: full marks. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "rps_player.h"

enum { MOVES = 3, PRIOR = 25 };
typedef struct {
    uint64_t seed;
    unsigned seen[MOVES][MOVES][MOVES];
} model;

static uint32_t next_random(model *self)
{
    self->seed ^= self->seed >> 12;
    self->seed ^= self->seed << 25;
    self->seed ^= self->seed >> 27;
    return (uint32_t)((self->seed * UINT64_C(2685821657736338717)) >> 32);
}

static void *model_new(void)
{
    model *self = calloc(1, sizeof *self);
    if (self)
        self->seed = ((uint64_t)time(NULL) << 20 ^ (uint64_t)clock() ^ (uintptr_t)self) | 1;
    return self;
}

static rps_move model_select(void *state, const rps_move *prev, size_t count)
{
    model *self = state;
    if (!self)
        return RPS_ROCK;
    if (count < 3)
        return (rps_move)(next_random(self) % MOVES);
    const rps_move *end = prev + count;
    self->seen[end[-3]][end[-2]][end[-1]]++;
    const unsigned *row = self->seen[end[-2]][end[-1]];
    unsigned ticket = next_random(self) % (row[0] + row[1] + row[2] + MOVES * PRIOR);
    int guess = 0;
    while (ticket >= row[guess] + PRIOR)
        ticket -= row[guess++] + PRIOR;
    if (count % 250 == 0)
        fprintf(stderr, "[model] round %zu, guess %d\n", count, guess);
    return (rps_move)((guess + 1) % MOVES);
}

const rps_player student_player = {
    .student_name = "Zoë Müller",
    .create = model_new,
    .make_selection = model_select,
    .destroy = free,
};
