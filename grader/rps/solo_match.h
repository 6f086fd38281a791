/* Plays a strategy against scripted opponents.
 *
 * The plain build, which is the one that enters the tournament, is held to the allowance. The
 * sanitized build then plays the same match, to look for memory errors. */
#ifndef RPS_SOLO_MATCH_H
#define RPS_SOLO_MATCH_H

#include "rps/player_build.h"
#include "rps/runtime/board.h"
#include "rps/uses_history_check.h"
#include "suites/case_run.h"

/* The notes of a linked strategy: what its matches with one fill have come to. */
typedef struct {
    fill_kind fill;
    guint64 sanitized_work, match_work; /* in all matches, and in the costliest */
    bool has_fault, has_memory_error;   /* the latter: the first fault was a memory error */
} solo_history;

/* The notes of a case_run. The sanitized build's run is that case_run's `checked`. */
typedef struct {
    move_list opponent, moves;
    guint rounds_played, sanitized_rounds;
    bool finished;
    bool is_partly_checked; /* the sanitized build ran out of its budget */
    bool follows_memory_error;
    int illegal_value;
    player_state state;
} solo_notes;

/* Plays one match on both builds, and fills in its moves. `trial` is NULL in the history check. */
case_run *solo_play(linked_suite *linked, const test_case *trial, solo_match *match,
                    const run_terms *terms);

/* Plays several matches in one process of the plain build. Returns whether all were finished within
 * the allowance of a single match. */
bool solo_play_together(const linked_suite *linked, solo_match *matches, guint count,
                        int *illegal_value);

#endif
