/* Runs the student's main with players that log their moves, and looks for the result in what it
 * printed. What the student's own play_rounds makes of the same moves is accepted too, so that a
 * slip in play_rounds costs once. */
#include "rps_match.h"
#include "runtime/driver.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <strings.h>

enum { WANTED_ROUNDS = 10000, MOST_LOGGED = 400000, HEAD_START = 737 };

/* Both sides' moves, in the order asked. Each pair is a round. */
static rps_move moves[MOST_LOGGED];
static bool starts_match[MOST_LOGGED];
static int logged;

static const rps_move *replayed;
static int replayed_count[2];

static rps_move log_move(int move, size_t count)
{
    /* A head start, so that no pair ends level and leaves main with no number to print. */
    if (count < HEAD_START)
        move = logged % 2 == 0 ? RPS_PAPER : RPS_ROCK;
    if (logged < MOST_LOGGED) {
        starts_match[logged] = logged % 2 == 0 && count == 0;
        moves[logged++] = (rps_move)move;
    }
    return (rps_move)move;
}

static rps_move replay(int side)
{
    int round = replayed_count[side]++;
    return round < WANTED_ROUNDS ? replayed[2 * round + side] : RPS_ROCK;
}

// clang-format off
#define PLAYER(function, move) \
    static rps_move function(void *state, const rps_move *prev, size_t count) \
    { (void)state, (void)prev, (void)count; return move; }
PLAYER(play_random, log_move(rand() % 3, count))
PLAYER(play_no_repeat, log_move((int[]){0, 1, 2, 1, 0, 2, 1}[count % 7], count))
PLAYER(play_rock, log_move(RPS_ROCK, count))
PLAYER(play_stand_in, log_move(count % 4 == 3 ? RPS_SCISSORS : RPS_PAPER, count))
PLAYER(replay_first, replay(0))
PLAYER(replay_second, replay(1))
static void *create(void) { return &logged; }
static void destroy(void *state) { (void)state; }
// clang-format on

const rps_player rps_bot_random = {"Random", create, play_random, destroy};
const rps_player rps_bot_no_repeat = {"No Repeat", create, play_no_repeat, destroy};
const rps_player rps_bot_rock = {"Always Rock", create, play_rock, destroy};
const rps_player student_player = {"Stand-in", create, play_stand_in, destroy};

/* Its sign may be put in words, and its thousands may be set apart. */
static bool was_printed(const char *text, int number)
{
    for (const char *at = text; *at; at++) {
        if (!isdigit((unsigned char)*at) || (at > text && isdigit((unsigned char)at[-1])))
            continue;
        char *end = NULL;
        long whole = strtol(at, &end, 10);
        bool grouped =
            whole < 1000 && *end && !isalnum((unsigned char)*end) && isdigit((unsigned char)end[1]);
        if (whole == abs(number) ||
            (grouped && 1000 * whole + strtol(end + 1, NULL, 10) == abs(number)))
            return true;
    }
    return false;
}

static bool says_draw(const char *text)
{
    for (const char *at = text; *at; at++)
        if ((at == text || !isalpha((unsigned char)at[-1])) &&
            (strncasecmp(at, "draw", 4) == 0 || strncasecmp(at, "tie", 3) == 0))
            return true;
    return false;
}

typedef struct {
    int rounds;
    bool long_enough, printed;
} finding;

static finding judge(const char *text, int from, int to)
{
    int wins[3] = {0}; /* ties, the first's, and the second's */
    for (int i = from; i + 1 < to; i += 2)
        wins[(moves[i] - moves[i + 1] + 3) % 3]++;
    finding found = {(to - from) / 2, to - from == 2 * WANTED_ROUNDS, false};
    found.printed = was_printed(text, wins[1] - wins[2]) ||
                    (was_printed(text, wins[1]) && was_printed(text, wins[2]));
    /* Two rocks always draw, which may be said in words. */
    if (wins[1] == HEAD_START && wins[2] == 0)
        found.printed |= says_draw(text);
    if ((found.long_enough && found.printed) || from + 2 * WANTED_ROUNDS > MOST_LOGGED)
        return found;
    const rps_player sides[] = {{"First", create, replay_first, destroy},
                                {"Second", create, replay_second, destroy}};
    replayed = moves + from;
    replayed_count[0] = replayed_count[1] = 0;
    found.printed |= was_printed(text, play_rounds(&sides[0], &sides[1], WANTED_ROUNDS));
    found.long_enough |= to > from && replayed_count[0] + replayed_count[1] == to - from;
    return found;
}

void driver_play(const char *scenario)
{
    (void)scenario;
    driver_call_main();
}

/* main may play other matches too, or make up the rounds from several. */
void driver_report(void)
{
    const char *text = driver_printed();
    finding best = judge(text, 0, logged);
    for (int from = 0, to = 1; to <= logged && !(best.long_enough && best.printed); to++) {
        if (to < logged && !starts_match[to])
            continue;
        finding match = to - from > WANTED_ROUNDS ? judge(text, from, to) : best;
        best = match.long_enough ? match : best;
        from = to;
    }
    if (best.long_enough && best.printed)
        driver_fact("main", "plays 10000 rounds and prints the result");
    else if (best.long_enough)
        driver_fact("main", "plays 10000 rounds, but what it prints lacks the result's number");
    else
        driver_fact("main", "plays %d rounds between the kit's players", best.rounds);
}
