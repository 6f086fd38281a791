/* NTRIAL and play_match. A play_match that agrees with the student's own play_rounds passes, so
 * that a slip in play_rounds costs once. */
#include "rps_match.h"
#include "runtime/driver.h"

#include <stdbool.h>

typedef struct {
    int result, moves;
} outcome;

static outcome of_match, of_rounds;
static int moves_asked;

static rps_move play_scissors(void *state, const rps_move *prev, size_t count)
{
    (void)state, (void)prev, (void)count;
    moves_asked++;
    return RPS_SCISSORS;
}

static void *create_nothing(void)
{
    return &moves_asked;
}

static void destroy_nothing(void *state)
{
    (void)state;
}

static rps_move play_rock(void *state, const rps_move *prev, size_t count)
{
    (void)state, (void)prev, (void)count;
    return RPS_ROCK;
}

void driver_play(const char *scenario)
{
    (void)scenario;
    const rps_player scissors = {"Scissors", create_nothing, play_scissors, destroy_nothing};
    const rps_player rock = {"Rock", create_nothing, play_rock, destroy_nothing};
    of_match.result = play_match(&scissors, &rock);
    of_match.moves = moves_asked;
    of_rounds.result = play_rounds(&scissors, &rock, 1000);
    of_rounds.moves = moves_asked - of_match.moves;
}

void driver_report(void)
{
    bool agrees = of_match.moves > 0 && of_match.moves == of_rounds.moves &&
                  of_match.result == of_rounds.result;
    driver_fact("NTRIAL", "%d", NTRIAL);
    if (agrees || (of_match.moves == 1000 && of_match.result == -of_match.moves))
        driver_fact("play_match", "does what play_rounds does in 1000 rounds");
    else
        driver_fact("play_match", "played %d rounds and returned %d", of_match.moves,
                    of_match.result);
}
