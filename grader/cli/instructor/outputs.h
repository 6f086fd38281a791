#ifndef CLI_INSTRUCTOR_OUTPUTS_H
#define CLI_INSTRUCTOR_OUTPUTS_H

#include "arena/standings.h"
#include "class/class.h"

/* Writes the results folder, and returns the contents of class.json. `table` is NULL if no
 * tournament was played, and `import` is NULL if there is no roster. */
json_t *outputs_write(const char *out, const class_list *everyone, GPtrArray *tasks,
                      const tournament *event, const standings *table, GPtrArray *import,
                      bool reveal);

#endif
