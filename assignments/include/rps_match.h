/* The interface of assignment 14.2. The grader always uses its own copy of this file. */
#ifndef RPS_MATCH_H
#define RPS_MATCH_H

#include "rps_player.h"

/* The kit supplies these players. */
extern const rps_player rps_bot_random;    /* any move, with equal chances */
extern const rps_player rps_bot_no_repeat; /* random, but never the same move twice running */
extern const rps_player rps_bot_rock;      /* always rock */

/* The length of a standard match. Assignment 14.2 defines it as 1000. */
extern const int NTRIAL;

/* Plays one match of `rounds` rounds. Returns the first player's wins less the second's. */
int play_rounds(const rps_player *first, const rps_player *second, int rounds);

/* The same, for NTRIAL rounds. */
int play_match(const rps_player *first, const rps_player *second);

#endif
