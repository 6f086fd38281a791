/* Plays matches of rock-paper-scissors between any two players. */
#include "rps_match.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXHIBITION_ROUNDS = 10000 };

const int NTRIAL = 1000;

/* One side of a match. The same player may be on both sides, so its state is kept here. */
typedef struct {
    const rps_player *player;
    void *state;
    rps_move *moves; /* what this side has played so far */
} side;

static side side_start(const rps_player *player, int rounds)
{
    side started = {player, NULL, calloc((size_t)rounds, sizeof(rps_move))};
    if (started.moves == NULL) {
        perror("match");
        exit(EXIT_FAILURE);
    }
    if (player->create != NULL)
        started.state = player->create();
    return started;
}

static void side_finish(side *finished)
{
    if (finished->player->destroy != NULL)
        finished->player->destroy(finished->state);
    free(finished->moves);
}

/* Returns +1 if `a` wins, -1 if `b` wins, and 0 for a tie. Each move beats the one before it. */
static int score_round(rps_move a, rps_move b)
{
    if (a == b)
        return 0;
    return a == (b + 1) % 3 ? 1 : -1;
}

int play_rounds(const rps_player *first, const rps_player *second, int rounds)
{
    side one = side_start(first, rounds);
    side two = side_start(second, rounds);
    int lead = 0;

    for (size_t round = 0; round < (size_t)rounds; round++) {
        /* Neither move is stored until both are made, so that neither player can see the other's.
         */
        rps_move move_one = first->make_selection(one.state, two.moves, round);
        rps_move move_two = second->make_selection(two.state, one.moves, round);
        one.moves[round] = move_one;
        two.moves[round] = move_two;
        lead += score_round(move_one, move_two);
    }

    side_finish(&one);
    side_finish(&two);
    return lead;
}

int play_match(const rps_player *first, const rps_player *second)
{
    return play_rounds(first, second, NTRIAL);
}

int main(void)
{
    const rps_player *first = &rps_bot_random;
    const rps_player *second = &rps_bot_no_repeat;
    printf("%s against %s over %d rounds: %+d\n", first->student_name, second->student_name,
           EXHIBITION_ROUNDS, play_rounds(first, second, EXHIBITION_ROUNDS));
    return 0;
}
