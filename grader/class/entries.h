/* Who enters the class's tournament, and the record that lets a match be replayed. */
#ifndef CLASS_ENTRIES_H
#define CLASS_ENTRIES_H

#include "arena/tournament.h"
#include "class/class.h"

/* Builds the instructor's strategy, and returns its library. Fatal if it does not compile. */
char *entries_build_instructor(const assignment *task, const char *path);

/* Enters the bots, the instructor and every admitted student, plays, and marks the students who
 * are left out or withdrawn as "excluded". */
void entries_play(tournament *event, class_list *everyone, const assignment *task,
                  const char *instructor_library);

/* The last tournament in the store, entered but not played. */
tournament *entries_load(void);

#endif
