/* The options of the class's tournament, as the book remembers them. */
#ifndef RPS_LEAGUE_SETTINGS_H
#define RPS_LEAGUE_SETTINGS_H

#include "book/store/term_state.h"

typedef struct {
    gint64 seed;
    int rounds, repeats;
    bool by_matches;
    delivery *instructor; /* NULL for the reference */
} game_settings;

extern const shape settings_shape;

#endif
