/* A round robin. A match depends only on the seed, the two entrants' ids and the repeat. */
#ifndef RPS_TOURNAMENT_H
#define RPS_TOURNAMENT_H

#include "base/text.h"
#include "rps/grade_strategy.h"
#include "rps/replays.h"

typedef struct entrant entrant;

/* Why, and where, an entrant went wrong. */
typedef struct {
    cause why;
    const entrant *opponent;
    guint repeat, round; /* from 1 */
    guint64 batch;       /* the earliest batch's mishap is kept, whichever ends first */
} mishap;

struct entrant {
    char *id;
    const char *kind; /* "student", "bot" or "instructor" */
    char *library;
    char *symbol;
    char *full_name;  /* as the strategy gives it; NULL until it has played */
    char *name;       /* full_name, cut to a length that can be shown */
    guint index;      /* in order of id */
    size_t footprint; /* the memory that one of its matches is expected to take */
    mishap withdrawn;
};

typedef struct {
    guint32 wins[2];
    guint32 rocks[2], papers[2];
    bool played;
} match_record;

typedef struct {
    GPtrArray *entrants;
    guint64 seed;
    guint rounds, repeats, jobs;
    match_record *records;
    void (*progress)(guint64 done, guint64 total); /* may be NULL */
    replay_store *replays;
} tournament;

enum { DEFAULT_SEED = 1, MOST_ROUNDS = 100000, MOST_MATCHES = 50000000 };

tournament *tournament_new(guint64 seed, guint rounds, guint repeats, guint jobs);
void tournament_free(tournament *event);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(tournament, tournament_free)

entrant *tournament_enter(tournament *event, const char *id, const char *kind, const char *library,
                          const char *symbol);

/* Enters the bot "bot:<name>", which the kit defines as rps_bot_<name>. */
entrant *tournament_enter_bot(tournament *event, const char *name);
void tournament_enter_benchmark_bots(tournament *event);

/* Plays every match, and withdraws those who go wrong. */
void tournament_play(tournament *event);

/* Side 0 is `first`, who must come before `second`. Repeats count from 0. */
match_record *tournament_record(const tournament *event, const entrant *first,
                                const entrant *second, guint repeat);

/* A number from 0 for each pair. `first` must come before `second`. */
size_t tournament_pair(const entrant *first, const entrant *second);

/* How an entrant went wrong, as a sentence. */
char *mishap_describe(const mishap *what);

#endif
