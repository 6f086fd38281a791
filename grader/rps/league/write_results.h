/* A tournament's results: standings.csv, matches.csv, tournament.html and the terminal's table. */
#ifndef RPS_LEAGUE_WRITE_RESULTS_H
#define RPS_LEAGUE_WRITE_RESULTS_H

#include "rps/standings.h"

char *league_standings_csv(const standings *table);
char *league_matches_csv(const tournament *event);
char *league_text(const standings *table);

/* The page holds chosen names only: no id, grade or withdrawn entrant. */
char *league_page(const standings *table);

#endif
