/* The instructor's strategy. Each round, cheap predictors forecast both players' next moves, a few
 * judges blend those forecasts, and the judges that have been winning choose the move. While none
 * has been winning, the move is random. docs/strategy.md explains why this works. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "rps_player.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef enum { THEM, ME, BOTH } side;
typedef enum { ROCK, OWN_LAST, OTHER_LAST, OTHER_OLDER, SUM, DIFFERENCE } anchor;

/* A habit counts what a player did next in each context: that player's last few moves, and the
 * other's. It counts steps up from an anchor, so "beat my own last move" is one thing to learn. */
typedef struct {
    int own_moves, other_moves; /* the length of the context */
    anchor from;
    double keep; /* the share of the old counts that survives each new one */
    int phases;  /* 2 keeps odd and even rounds apart */
} habit;

static const habit HABITS[] = {
    {0, 0, ROCK, 1, 1},        {0, 0, ROCK, 0.92, 1},       {1, 0, ROCK, 1, 1},
    {1, 0, ROCK, 0.95, 1},     {0, 1, ROCK, 1, 1},          {1, 1, ROCK, 1, 1},
    {1, 1, ROCK, 0.95, 1},     {1, 1, ROCK, 0.8, 1},        {2, 0, ROCK, 1, 1},
    {2, 0, ROCK, 0.9, 1},      {0, 2, ROCK, 0.95, 1},       {2, 1, ROCK, 1, 1},
    {2, 2, ROCK, 1, 1},        {2, 2, ROCK, 0.9, 1},        {3, 0, ROCK, 1, 1},
    {0, 3, ROCK, 1, 1},        {3, 3, ROCK, 1, 1},          {4, 0, ROCK, 1, 1},
    {5, 0, ROCK, 1, 1},        {0, 0, OWN_LAST, 1, 1},      {0, 0, OWN_LAST, 0.98, 2},
    {1, 1, OWN_LAST, 0.97, 1}, {0, 0, OTHER_LAST, 0.95, 1}, {0, 0, OTHER_OLDER, 0.9, 1},
    {0, 0, SUM, 0.9, 1},       {0, 0, SUM, 0.98, 1},        {0, 0, DIFFERENCE, 0.95, 1},
};

/* A judge learns how far to trust each forecast, and its advice is one more forecast for the judges
 * after it. The first two predict me, to see what a clever opponent sees. */
typedef struct {
    side predicts;
    double keep; /* the share of its credit that a forecast keeps each round */
    double rate; /* how quickly credit is won and lost */
} temper;

static const temper JUDGES[] = {
    {ME, 0.85, 0.017},   {ME, 0.987, 0.017}, {THEM, 0.999, 0.024},
    {THEM, 0.99, 0.008}, {THEM, 0.82, 0.04},
};

static const double EMPHASIS = 1.4;     /* of history matches and judges, over habits */
static const double SCORE_KEEP = 0.993; /* the share of its score that a judge keeps each round */
static const double FAVOUR = 0.45;      /* how fast a judge's vote grows with its score */

enum {
    MOVES = 3,
    WINDOW = 1024,  /* the rounds that a history match searches */
    MAX_MATCH = 30, /* a longer match is no better */
    /* Three from each habit, and one for each player from each of three history matches. */
    PLAIN_FORECASTS = 3 * LENGTH(HABITS) + 2 * 3,
    FORECASTS = PLAIN_FORECASTS + LENGTH(JUDGES),
};

typedef struct {
    double of[MOVES]; /* a number for each move */
} triple;

static const triple ONLY[MOVES] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};

typedef struct {
    triple *table;       /* counts for every context */
    int context, origin; /* this round's context, and the move that the anchor stands for */
} tally;

typedef struct {
    double credit[MOVES][FORECASTS]; /* for each forecast, turned by 0, 1 and 2 steps */
    triple odds, advice;             /* what it expects this round, and the best reply to that */
    double score;                    /* what its advice would lately have won */
} judge;

typedef struct {
    rps_move my_move;
    unsigned char past[2][WINDOW + 1]; /* by side, newest first */
    unsigned char match[3][WINDOW];    /* how many of the last moves also led up to past[side][i] */
    tally tallies[LENGTH(HABITS)][2];
    triple forecasts[FORECASTS];
    judge judges[LENGTH(JUDGES)];
    triple counts[]; /* the tallies' tables, end to end */
} memory;

/* One step up from a move beats it. */
static int step(unsigned move, unsigned steps)
{
    return (int)((move + steps) % MOVES);
}

/* Hands each move's number to the move `steps` up from it. */
static triple turned(triple t, int steps)
{
    int back = MOVES - steps;
    return (triple){{t.of[step(0, back)], t.of[step(1, back)], t.of[step(2, back)]}};
}

static triple times(double factor, triple t)
{
    return (triple){{factor * t.of[0], factor * t.of[1], factor * t.of[2]}};
}

static triple plus(triple a, triple b)
{
    return (triple){{a.of[0] + b.of[0], a.of[1] + b.of[1], a.of[2] + b.of[2]}};
}

static double dot(triple a, triple b)
{
    return a.of[0] * b.of[0] + a.of[1] * b.of[1] + a.of[2] * b.of[2];
}

static double largest(triple t)
{
    double top = t.of[0] > t.of[1] ? t.of[0] : t.of[1];
    return top > t.of[2] ? top : t.of[2];
}

/* A forecast sums to 0: it says which moves are more likely than usual, and which less. */
static triple centred(triple t)
{
    double mean = (t.of[0] + t.of[1] + t.of[2]) / MOVES;
    return (triple){{t.of[0] - mean, t.of[1] - mean, t.of[2] - mean}};
}

/* Shares 1 among the moves that have the largest number. */
static triple favourite(triple t)
{
    double top = largest(t);
    int rock = t.of[0] >= top, paper = t.of[1] >= top, scissors = t.of[2] >= top;
    return times(1.0 / (rock + paper + scissors), (triple){{rock, paper, scissors}});
}

static triple best_reply(triple odds)
{
    const double *p = odds.of;
    return favourite((triple){{p[2] - p[1], p[0] - p[2], p[1] - p[0]}});
}

/* Counts the player's latest move, and returns the counts that bear on the next. */
static triple follow_habit(memory *m, int index, side player, size_t round)
{
    const habit *h = &HABITS[index];
    const unsigned char *own = m->past[player], *other = m->past[player == ME ? THEM : ME];
    tally *t = &m->tallies[index][player];
    triple *seen = &t->table[t->context];
    *seen = plus(times(h->keep, *seen), ONLY[step(own[0], MOVES - t->origin)]);

    int sum = step(own[0], other[0]), difference = step(own[0], MOVES - other[0]);
    const int origins[] = {RPS_ROCK, own[0], other[0], other[1], sum, difference}; /* by anchor */
    t->origin = origins[h->from];
    t->context = (int)(round % h->phases);
    for (int i = 0; i < h->own_moves; i++)
        t->context = t->context * MOVES + step(own[i], MOVES - t->origin);
    for (int i = 0; i < h->other_moves; i++)
        t->context = t->context * MOVES + step(other[i], MOVES - t->origin);
    return turned(t->table[t->context], t->origin);
}

/* Returns the place in `past` of what followed the longest, then latest, copy of the last moves. */
static int best_match(const unsigned char match[WINDOW])
{
    unsigned char longest = 0;
    for (int i = 0; i < WINDOW; i++)
        longest = match[i] > longest ? match[i] : longest;
    return (int)((const unsigned char *)memchr(match, longest, WINDOW) - match);
}

static void make_forecasts(memory *m, size_t round)
{
    triple *next = m->forecasts;
    for (int i = 0; i < LENGTH(HABITS); i++) {
        /* Scaled, so that a habit seen a hundred times does not drown one seen ten times. */
        triple theirs = centred(follow_habit(m, i, THEM, round));
        *next++ = times(1 / sqrt(1 + dot(theirs, theirs)), theirs);
        /* An opponent that counts my moves acts on the likeliest, or plays the best reply. */
        triple mine = follow_habit(m, i, ME, round);
        *next++ = centred(favourite(mine));
        *next++ = centred(best_reply(mine));
    }
    for (side view = THEM; view <= BOTH; view++) {
        int sequel = best_match(m->match[view]);
        *next++ = times(EMPHASIS, centred(ONLY[m->past[THEM][sequel]]));
        *next++ = times(EMPHASIS, centred(ONLY[m->past[ME][sequel]]));
    }
}

/* Blends the forecasts. Cubing the credit lets a few good ones be heard over many lucky ones. */
static void deliberate(judge *j, const triple *forecasts, int count)
{
    triple evidence = {{0}}, odds;
    for (int turn = 0; turn < MOVES; turn++) {
        const double *credit = j->credit[turn];
        triple sum = {{0}};
        for (int i = 0; i < count; i++)
            sum = plus(sum, times(credit[i] * credit[i] * credit[i], forecasts[i]));
        evidence = plus(evidence, turned(sum, turn));
    }
    for (int move = 0; move < MOVES; move++) /* less the largest, so that exp cannot overflow */
        odds.of[move] = exp(evidence.of[move] - largest(evidence));
    j->odds = times(1 / (odds.of[0] + odds.of[1] + odds.of[2]), odds);
    j->advice = best_reply(j->odds);
}

/* Credits forecasts only for what the judge failed to expect, so saying what it knew earns none. */
static void learn(judge *j, temper t, const triple *forecasts, int count, int played)
{
    triple surprise = times(t.rate, plus(ONLY[played], times(-1, j->odds)));
    for (int turn = 0; turn < MOVES; turn++) {
        triple wanted = turned(surprise, MOVES - turn);
        for (int i = 0; i < count; i++)
            j->credit[turn][i] = t.keep * j->credit[turn][i] + dot(forecasts[i], wanted);
    }
    double won = j->advice.of[step(played, 1)], lost = j->advice.of[step(played, 2)];
    j->score = SCORE_KEEP * j->score + won - lost;
}

static void remember(memory *m, side player, unsigned char move)
{
    memmove(m->past[player] + 1, m->past[player], WINDOW);
    m->past[player][0] = move;
    for (int i = 0; i < WINDOW; i++) {
        unsigned char length = m->match[player][i];
        length += length < MAX_MATCH;
        m->match[player][i] = m->past[player][i + 1] == move ? length : 0;
    }
}

static void review_round(memory *m, rps_move their_move)
{
    remember(m, THEM, their_move);
    remember(m, ME, m->my_move);
    for (int i = 0; i < WINDOW; i++) {
        unsigned char theirs = m->match[THEM][i], mine = m->match[ME][i];
        m->match[BOTH][i] = theirs < mine ? theirs : mine;
    }
    for (int i = 0; i < LENGTH(JUDGES); i++) {
        int played = m->past[JUDGES[i].predicts][0];
        learn(&m->judges[i], JUDGES[i], m->forecasts, PLAIN_FORECASTS + i, played);
    }
}

/* Only judges that are winning vote. With no votes, all three moves tie and chance decides. */
static rps_move vote(memory *m)
{
    triple votes = {{0}};
    for (int i = 0; i < LENGTH(JUDGES); i++) {
        judge *j = &m->judges[i];
        deliberate(j, m->forecasts, PLAIN_FORECASTS + i);
        m->forecasts[PLAIN_FORECASTS + i] = times(EMPHASIS, centred(j->advice));
        if (JUDGES[i].predicts == THEM && j->score > 0)
            votes = plus(votes, times(exp(FAVOUR * j->score), j->advice));
    }
    int move = rand() % MOVES;
    while (votes.of[move] < largest(votes))
        move = rand() % MOVES;
    return (rps_move)move;
}

static size_t table_size(const habit *h)
{
    return (size_t)lround(h->phases * pow(MOVES, h->own_moves + h->other_moves));
}

static void *create(void)
{
    size_t contexts = 0;
    for (int i = 0; i < LENGTH(HABITS); i++)
        contexts += 2 * table_size(&HABITS[i]);
    memory *m = calloc(1, sizeof(memory) + contexts * sizeof(triple));
    if (m == NULL)
        return NULL;
    memset(m->past, MOVES, sizeof m->past); /* not a move, so nothing matches an unplayed round */
    triple *table = m->counts;
    for (int i = 0; i < LENGTH(HABITS); i++) {
        m->tallies[i][THEM].table = table;
        m->tallies[i][ME].table = table + table_size(&HABITS[i]);
        table += 2 * table_size(&HABITS[i]);
    }
    return m;
}

static rps_move make_selection(void *state, const rps_move *prev, size_t count)
{
    memory *m = state;
    if (m == NULL) /* create ran out of memory */
        return (rps_move)(rand() % MOVES);
    if (count > 0) {
        review_round(m, prev[count - 1]);
        make_forecasts(m, count);
    }
    m->my_move = vote(m);
    return m->my_move;
}

const rps_player student_player = {
    .student_name = "The Instructor",
    .create = create,
    .make_selection = make_selection,
    .destroy = free,
};
