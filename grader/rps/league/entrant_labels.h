/* What the tournament page calls each entrant. */
#ifndef RPS_LEAGUE_ENTRANT_LABELS_H
#define RPS_LEAGUE_ENTRANT_LABELS_H

#include "rps/standings.h"

/* A string for each row: its chosen name. Students who share theirs with anyone are numbered, as in
 * "Ann Lee (2)". The numbers go by place, so that they say nothing of an id. */
GPtrArray *labels_of(const standings *table);

#endif
