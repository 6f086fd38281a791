/* Puts together a page that has the replay: the class's tournament, or a student's practice. */
#ifndef RPS_REPLAY_PAGE_H
#define RPS_REPLAY_PAGE_H

#include "rps/tournament.h"

/* Appends the members of a JSON object, and takes the object. The text is escaped as page_json
 * does. */
void page_append_members(GString *out, json_t *object);

/* `frame` is as in report/standalone_page.h. `members` are the JSON members of the page's data.
 * They must include "entrants", with a "name" for each of `players`. The page gets only the matches
 * among `players`. */
char *page_with_replays(const char *frame, const char *members, const tournament *event,
                        GPtrArray *players);

#endif
