/* Made-up solution: over-engineer with growing vectors, a payoff table, a trace on stderr and a main that takes arguments. Deserves: full marks. */
#include "rps_match.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

const int NTRIAL = 1000;
enum { EXHIBITION_ROUNDS = 10000 };
static const signed char PAYOFF[3][3] = {{0, -1, 1}, {1, 0, -1}, {-1, 1, 0}};

typedef struct {
    const rps_player *player;
    void *state;
    rps_move *seen;
    size_t length, capacity;
} side;

static side side_open(const rps_player *player)
{
    assert(player && player->make_selection);
    return (side){.player = player, .state = player->create ? player->create() : NULL};
}

static void side_observe(side *self, rps_move move)
{
    if (self->length == self->capacity) {
        self->capacity = 2 * self->capacity + 1;
        self->seen = realloc(self->seen, self->capacity * sizeof *self->seen);
        assert(self->seen);
    }
    self->seen[self->length++] = move;
}

static rps_move side_move(const side *self)
{
    rps_move move = self->player->make_selection(self->state, self->seen, self->length);
    assert(move <= RPS_SCISSORS);
    return move;
}

static void side_close(side *self)
{
    if (self->player->destroy)
        self->player->destroy(self->state);
    free(self->seen);
}

int play_rounds(const rps_player *first, const rps_player *second, int rounds)
{
    side left = side_open(first), right = side_open(second);
    int net = 0;
    for (int round = 1; round <= rounds; round++) {
        rps_move a = side_move(&left), b = side_move(&right);
        side_observe(&left, b);
        side_observe(&right, a);
        net += PAYOFF[a][b];
        fprintf(stderr, "[trace] %s v %s, round %d: %d-%d, net %d\n", first->student_name,
                second->student_name, round, a, b, net);
    }
    side_close(&right);
    side_close(&left);
    return net;
}

int play_match(const rps_player *first, const rps_player *second)
{
    return play_rounds(first, second, NTRIAL);
}

int main(int argc, char *argv[])
{
    const rps_player *roster[] = {&rps_bot_random, &rps_bot_no_repeat, &rps_bot_rock, &student_player};
    const rps_player *home = roster[argc > 1 ? atoi(argv[1]) & 3 : 2];
    const rps_player *away = roster[argc > 2 ? atoi(argv[2]) & 3 : 0];
    int net = play_rounds(home, away, EXHIBITION_ROUNDS);
    printf("+----------------------+\n| %-20s |\n| %-20s |\n+----------------------+\n",
           home->student_name, away->student_name);
    printf("net=%d (%.2f%% of %d rounds)\n", net, 100.0 * net / EXHIBITION_ROUNDS, EXHIBITION_ROUNDS);
    return EXIT_SUCCESS;
}
