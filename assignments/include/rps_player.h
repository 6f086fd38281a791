/* A rock-paper-scissors player. The grader always uses its own copy of this file. */
#ifndef RPS_PLAYER_H
#define RPS_PLAYER_H

#include <stddef.h>

typedef enum { RPS_ROCK = 0, RPS_PAPER = 1, RPS_SCISSORS = 2 } rps_move;

typedef struct {
    /* The name that the standings show. */
    const char *student_name;

    /* Called once, before a match. What it returns is passed on as `state`. May be NULL. */
    void *(*create)(void);

    /* Called once a round. prev[0] to prev[count - 1] are the opponent's earlier moves in this
     * match, oldest first. In the first round, count is 0 and prev has nothing to read. */
    rps_move (*make_selection)(void *state, const rps_move *prev, size_t count);

    /* Called once, after a match, to free the state. May be NULL. */
    void (*destroy)(void *state);
} rps_player;

/* Assignment 14.1 defines this. */
extern const rps_player student_player;

#endif
