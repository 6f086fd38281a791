/* What the sparring strategies share. Each defines choose(), and then
 *
 *     const rps_player student_player = SPARRING_PLAYER("Its name");
 *
 * field.csv says which of them the instructor's strategy was tuned on. */
#ifndef SPARRING_H
#define SPARRING_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "rps_player.h"

enum { MOVES = 3, KEPT = 1024, TABLES = 12, CONTEXTS = 729, MAX_GUESSES = 24, JUDGES = 6 };

/* Whose moves to look at. BOTH has nine symbols, one for each pair of moves. */
typedef enum { THEIRS, MINE, BOTH, VIEWS } view;

/* A record of how some guesses at the opponent's move have done, each in three rotations. */
typedef struct {
    float score[MAX_GUESSES][MOVES];
    rps_move guess[MAX_GUESSES];
} judge;

typedef struct {
    size_t round;                         /* counted from 0 */
    int lead;                             /* my wins less theirs */
    rps_move chosen;                      /* my latest move */
    unsigned char past[VIEWS][KEPT + 1];  /* newest first; rock before the match began */
    unsigned char agreement[VIEWS][KEPT]; /* for longest_match() */

    /* Zero at first, and the strategy's to use. */
    float tables[TABLES][CONTEXTS][MOVES];
    judge judges[JUDGES];
    float form;
    int mode;
} game;

static rps_move choose(game *g);

/* Moves and chance */

static inline rps_move shift(int move, int steps)
{
    return (rps_move)(((move + steps) % MOVES + MOVES) % MOVES);
}

static inline rps_move beat(int move)
{
    return shift(move, 1);
}

static inline int payoff(int mine, int theirs)
{
    return (int)shift(mine - theirs, 1) - 1;
}

static inline rps_move random_move(void)
{
    return (rps_move)(rand() % MOVES);
}

static inline float random_fraction(void)
{
    return (float)(rand() % 65536) / 65536;
}

static inline bool chance(float probability)
{
    return random_fraction() < probability;
}

/* Draws a move in proportion to its weight. */
static inline rps_move draw(const float weight[MOVES])
{
    float total = weight[0] + weight[1] + weight[2];
    if (total <= 0)
        return random_move();
    float point = random_fraction() * total;
    if (point < weight[0])
        return RPS_ROCK;
    return point < weight[0] + weight[1] ? RPS_PAPER : RPS_SCISSORS;
}

/* The move with the largest value. Of equals, the first. */
static inline rps_move first_largest(const float value[MOVES])
{
    rps_move best = value[1] > value[0] ? RPS_PAPER : RPS_ROCK;
    return value[2] > value[best] ? RPS_SCISSORS : best;
}

/* The move with the largest value. Of equals, any. */
static inline rps_move largest(const float value[MOVES])
{
    float top = value[first_largest(value)];
    return draw((float[]){value[0] == top, value[1] == top, value[2] == top});
}

static inline rps_move smallest(const float value[MOVES])
{
    return largest((float[]){-value[0], -value[1], -value[2]});
}

/* The move that gains most against these counts of the opponent's moves. */
static inline rps_move best_reply(const float seen[MOVES])
{
    return largest((float[]){seen[2] - seen[1], seen[0] - seen[2], seen[1] - seen[0]});
}

/* The past */

/* What was played `rounds` ago: 1 is the latest round. */
static inline int ago(const game *g, view whose, int rounds)
{
    return g->past[whose][rounds - 1];
}

static inline int last_payoff(const game *g)
{
    return payoff(ago(g, MINE, 1), ago(g, THEIRS, 1));
}

/* Numbers the `order` rounds that ended `skip` rounds ago. At most order 6, or 3 for BOTH. */
static inline int context(const game *g, view whose, int order, int skip)
{
    int code = 0;
    for (int i = 1; i <= order; i++)
        code = code * (whose == BOTH ? MOVES * MOVES : MOVES) + ago(g, whose, skip + i);
    return code;
}

/* Counts a move, after shrinking the older counts to `keep` times their size. */
static inline void tally(float seen[MOVES], int move, float keep)
{
    for (int m = 0; m < MOVES; m++)
        seen[m] = seen[m] * keep + (m == move);
}

/* Counts the latest move of `target` under its context, and returns the counts under the present
 * one. Call it once a round for each table. */
static inline const float *learn(game *g, int table, view target, view whose, int order, float keep)
{
    if (g->round > (size_t)order)
        tally(g->tables[table][context(g, whose, order, 1)], ago(g, target, 1), keep);
    return g->tables[table][context(g, whose, order, 0)];
}

/* Finds the latest of the longest earlier copies of the last few rounds, up to `limit` of them, and
 * returns how long ago its sequel was played; 0 if there is none. Call it once a round a view. */
static inline int longest_match(game *g, view whose, unsigned char limit)
{
    unsigned char latest = g->past[whose][0], longest = 0;
    int reach = g->round < KEPT ? (int)g->round : KEPT;
    for (int i = 0; i < KEPT; i++) {
        unsigned char run = g->agreement[whose][i];
        run += run < limit;
        run *= (g->past[whose][i + 1] == latest) & (i + 1 < reach);
        g->agreement[whose][i] = run;
        longest = run > longest ? run : longest;
    }
    if (longest == 0)
        return 0;
    const unsigned char *found = memchr(g->agreement[whose], longest, KEPT);
    return (int)(found - g->agreement[whose]) + 1;
}

static inline rps_move sequel(const game *g, view whose, int distance)
{
    return distance > 0 ? (rps_move)ago(g, whose, distance) : random_move();
}

/* Ensembles */

/* Adds six guesses, a history match in each view for each player, and returns the new count. */
static inline int add_match_guesses(game *g, rps_move *guess, int count, unsigned char limit)
{
    for (view whose = THEIRS; whose < VIEWS; whose++) {
        int distance = longest_match(g, whose, limit);
        guess[count++] = sequel(g, THEIRS, distance);
        guess[count++] = sequel(g, MINE, distance);
    }
    return count;
}

/* Adds two guesses, from counts of each player's moves, and returns the new count. Once only for
 * each `order`, which is at most 3. */
static inline int add_count_guesses(game *g, rps_move *guess, int count, int order, float keep)
{
    guess[count++] = largest(learn(g, 2 * order, THEIRS, BOTH, order, keep));
    guess[count++] = largest(learn(g, 2 * order + 1, MINE, BOTH, order, keep));
    return count;
}

/* Scores the last round's guesses, and notes this round's. */
static inline void review(const game *g, judge *j, const rps_move *guess, int count, float keep)
{
    for (int i = 0; i < count; i++) {
        for (int turn = 0; turn < MOVES && g->round > 0; turn++)
            j->score[i][turn] =
                j->score[i][turn] * keep + payoff(j->guess[i] + turn, ago(g, THEIRS, 1));
        j->guess[i] = guess[i];
    }
}

/* The move of the best guess in its best rotation, or a random one if none scores over `least`. */
static inline rps_move follow_best(const judge *j, int count, float least)
{
    rps_move move = random_move();
    for (int i = 0; i < count; i++) {
        rps_move turn = first_largest(j->score[i]);
        if (j->score[i][turn] > least) {
            least = j->score[i][turn];
            move = shift(j->guess[i], turn);
        }
    }
    return move;
}

/* The rps_player interface */

static inline void *sparring_create(void)
{
    return calloc(1, sizeof(game));
}

static inline rps_move sparring_select(void *state, const rps_move *prev, size_t count)
{
    game *g = state;
    if (g == NULL)
        return random_move();
    if (count > 0) {
        int latest[VIEWS] = {prev[count - 1], g->chosen, prev[count - 1] * MOVES + g->chosen};
        for (view whose = THEIRS; whose < VIEWS; whose++) {
            memmove(g->past[whose] + 1, g->past[whose], KEPT);
            g->past[whose][0] = (unsigned char)latest[whose];
        }
        g->lead += last_payoff(g);
    }
    g->round = count;
    g->chosen = choose(g);
    return g->chosen;
}

#define SPARRING_PLAYER(name)                                                                      \
    {                                                                                              \
        .student_name = (name), .create = sparring_create, .make_selection = sparring_select,      \
        .destroy = free                                                                            \
    }

#endif
