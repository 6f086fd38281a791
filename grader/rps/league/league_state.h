/* The class's tournament: its settings, who enters it, and what the book remembers of it. */
#ifndef RPS_LEAGUE_LEAGUE_STATE_H
#define RPS_LEAGUE_LEAGUE_STATE_H

#include "book/store/term_state.h"
#include "rps/league/settings.h"
#include "rps/standings.h"

extern const contest league_contest;

typedef struct {
    char *cause, *message, *opponent;
    int round, repeat;
} withdrawal;

typedef struct {
    int rank;
    bool tied;
    char *label; /* the entrant's name on the page */
} placing;

typedef struct {
    char *id;
    char *digest; /* of its files */
    withdrawal *withdrawn;
    placing *placed; /* or NULL */
} entry_record;

/* The last tournament that was played. */
typedef struct {
    game_settings *settings;
    GPtrArray *entries; /* of entry_record */
    char *table;        /* as it was printed */
    int ranked;         /* the rows in it; 0 if it was played by a version that kept no placings */
} game_record;

typedef struct {
    term *state;
    homework *due; /* the strategy assignment, or NULL */
    game_settings *settings;
    game_record *played; /* or NULL */
    GPtrArray *field;    /* of grade: those who are admitted */
} league;

/* Reads the book's settings, which the caller may then change. */
league *league_open(term *state);
void league_free(league *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(league, league_free)

void league_remember_settings(const league *game);

/* Fills the `field`, and says of everyone else with a strategy why they are `excluded`. */
void league_admit(league *game);

/* Whether the last tournament is the one that would be played now; and whether it has someone in it
 * who is no longer admitted. */
bool league_is_up_to_date(const league *game);
bool league_has_departed(const league *game);

/* A student's id in the tournament. It gets a prefix if it could be mistaken for the id of a bot or
 * of the instructor. */
char *league_entrant_id(const student *person);

/* Says why the tournament was not played. Returns false. */
bool league_blame_instructor(league *game, const char *trouble);

/* Makes the strategy at `path` the instructor's, or else complains and returns false. */
bool league_take_instructor(league *game, const char *path);

/* A tournament with everyone entered, and built if need be. Complains and returns NULL if it cannot
 * be played. */
tournament *league_enter(league *game, guint jobs);

/* Remembers a tournament that has been played, and its withdrawals. Returns its standings, or
 * complains and returns NULL if the instructor's strategy lacks a proper student_player. */
standings *league_record(league *game, const tournament *event);

/* Gives each student in the last tournament their `placing`. That tournament must be up to date. */
void league_set_placings(const league *game);

/* Forgets the last tournament. Call it once that tournament's files are removed. */
void league_forget(league *game);

#endif
