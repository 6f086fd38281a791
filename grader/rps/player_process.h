/* The grader's side of a board: one player's process, and the memory shared with it. */
#ifndef RPS_PLAYER_PROCESS_H
#define RPS_PLAYER_PROCESS_H

#include "rps/runtime/board.h"
#include "sandbox/sandbox.h"

enum { STANDARD_ROUNDS = 1000 };

/* What the handout allows for one standard match. */
#define MATCH_CPU_SECONDS 2.0
#define MATCH_MEMORY (64 * MEGABYTE)

/* What the host process needs for itself. */
#define HOST_MEMORY (4 * MEGABYTE)

typedef struct {
    board *shared;
    int fd;
    size_t lanes, rounds;
} seat;

seat seat_new(size_t lanes, size_t rounds, const guint64 *seeds);
void seat_close_fd(seat *place);
void seat_free(seat *place);

/* A run of the host without the sanitizer, on this seat. */
sandbox_spec seat_spec(const seat *place, const char *const *argv, const char *library);

/* The player may have scribbled on its seat, so what is read from there is made sound. */
size_t seat_lane(const seat *place);
char *seat_full_name(const seat *place);
char *seat_name(const seat *place); /* cut to a length that can be shown */

static inline guint8 seat_move(const seat *place, size_t round, size_t lane)
{
    guint8 move = board_moves(place->shared, place->lanes, round)[lane];
    return MIN(move, ILLEGAL_MOVE);
}

/* +1 if the first move wins, -1 if it loses, and 0 for a tie. */
static inline int round_winner(int first, int second)
{
    static const int by_difference[] = {1, -1, 0, 1, -1};
    return by_difference[first - second + 2];
}

const char *move_name(int move);

#endif
