/* Has play_rounds referee two spies, which play fixed moves and note how they are treated.
 *
 * A scenario is: rounds, the first's moves, the second's moves, and a letter for each player:
 * F has create and destroy, C and D have only the one, and N has neither. "=" for the second means
 * that both sides are the same rps_player. Moves are letters, and start again when they run out. */
#include "rps_match.h"
#include "runtime/driver.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = 300, SHOWN_MOVES = 12, ALWAYS_CHECKED = 100 };

typedef struct {
    const char *moves;
    size_t move_count;
    size_t calls;
    int created, destroyed;
} spy;

static const char *const side_names[] = {"first", "second"};
static spy spies[2];
static rps_player players[2];
static bool same_player, returned;
static int result;
static char history_slip[WORDS], state_slip[WORDS];

static rps_move scripted_move(int side, size_t round)
{
    char letter = spies[side].moves[round % spies[side].move_count];
    return letter == 'R' ? RPS_ROCK : letter == 'P' ? RPS_PAPER : RPS_SCISSORS;
}

static void note_state_slip(int side, const char *what)
{
    if (!*state_slip)
        snprintf(state_slip, WORDS, "the %s player's %s", side_names[side], what);
}

/* A long history is compared in full only now and then, to keep a long match quick. */
static void check_history(int side, const rps_move *prev, size_t count)
{
    size_t round = spies[side].calls;
    bool in_full = round < ALWAYS_CHECKED || round % ALWAYS_CHECKED == ALWAYS_CHECKED - 1;
    size_t at = in_full ? 0 : round - SHOWN_MOVES;
    if (*history_slip)
        return;
    if (count != round || (count > 0 && !prev)) {
        snprintf(history_slip, WORDS, "in round %zu the %s player was given count %zu%s", round + 1,
                 side_names[side], count, prev ? "" : " and NULL");
        return;
    }
    while (at < count && prev[at] == scripted_move(!side, at))
        at++;
    if (at < count)
        snprintf(history_slip, WORDS, "in round %zu the %s player's prev[%zu] was %s", round + 1,
                 side_names[side], at,
                 (const char *[]){"rock", "paper", "scissors",
                                  "not a move"}[prev[at] < 3 ? prev[at] : 3]);
}

static void *create(int side)
{
    side = same_player ? spies[0].created > 0 : side;
    spies[side].created++;
    return &spies[side];
}

static rps_move select_move(int side, void *state, const rps_move *prev, size_t count)
{
    /* One rps_player tells its sides apart by their states or, if those are wrong, by turns. */
    if (same_player && spies[1].created &&
        spies[state == &spies[1]].calls <= spies[state != &spies[1]].calls)
        side = state == &spies[1];
    else if (same_player)
        side = spies[0].calls > spies[1].calls;
    if (players[side].create && !spies[side].created)
        note_state_slip(side, "create was not called before it played");
    else if (state != (players[side].create ? &spies[side] : NULL))
        note_state_slip(side, "make_selection was not given its own state");
    else if (spies[side].destroyed)
        note_state_slip(side, "state was destroyed before the match was over");
    check_history(side, prev, count);
    driver_tell("it asked the %s player, with count %zu, and got %c", side_names[side], count,
                "RPS"[scripted_move(side, spies[side].calls)]);
    return scripted_move(side, spies[side].calls++);
}

static void destroy(int side, void *state)
{
    side = same_player ? state == &spies[1] : side;
    if (state != (players[side].create ? &spies[side] : NULL))
        note_state_slip(side, "destroy was not given its own state");
    spies[side].destroyed++;
}

// clang-format off
static void *create_first(void) { return create(0); }
static void *create_second(void) { return create(1); }
static rps_move select_first(void *s, const rps_move *p, size_t n) { return select_move(0, s, p, n); }
static rps_move select_second(void *s, const rps_move *p, size_t n) { return select_move(1, s, p, n); }
static void destroy_first(void *state) { destroy(0, state); }
static void destroy_second(void *state) { destroy(1, state); }
// clang-format on

void driver_play(const char *scenario)
{
    char *rest = NULL;
    int rounds = (int)strtol(scenario, &rest, 10);
    for (int side = 0; side < 2; side++) {
        spies[side] = (spy){.moves = rest + 1, .move_count = strcspn(rest + 1, " ")};
        rest += 1 + spies[side].move_count;
    }
    players[0] = (rps_player){"First spy", create_first, select_first, destroy_first};
    players[1] = (rps_player){"Second spy", create_second, select_second, destroy_second};
    for (int side = 0; side < 2; side++) {
        char kind = rest[1 + side];
        players[side].create = kind == 'N' || kind == 'D' ? NULL : players[side].create;
        players[side].destroy = kind == 'N' || kind == 'C' ? NULL : players[side].destroy;
    }
    same_player = rest[2] == '=';
    *history_slip = *state_slip = '\0';
    returned = false;
    result = play_rounds(&players[0], &players[!same_player], rounds);
    returned = true;
}

static void check_count(int side, const char *function, bool exists, int calls)
{
    char what[WORDS / 2];
    snprintf(what, sizeof what, "%s was called %d times", function, calls);
    if (calls != exists)
        note_state_slip(side, what);
}

void driver_report(void)
{
    bool both_played = spies[0].calls > 0 && spies[1].calls > 0;
    for (int side = 0; side < 2; side++) {
        check_count(side, "create", players[side].create, spies[side].created);
        check_count(side, "destroy", players[side].destroy, spies[side].destroyed);
        if (!spies[side].calls)
            note_state_slip(side, "state was never used");
    }
    driver_fact("moves asked of each player", "%zu and %zu", spies[0].calls, spies[1].calls);
    /* Which of one player's two states is the first's is the student's choice. */
    if (returned && same_player)
        driver_fact("returned, without its sign", "%d", abs(result));
    else if (returned)
        driver_fact("returned", "%d", result);
    driver_fact("histories", "%s",
                *history_slip ? history_slip
                : both_played ? "the other's earlier moves"
                              : "a player was never asked to move");
    driver_fact("states", "%s", *state_slip ? state_slip : "created, passed on and destroyed once");
}
