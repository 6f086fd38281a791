/* Finds, in the statement that printed something wrong, the variable that held it. */
#ifndef EXPLAIN_WRONG_VALUE_ORIGIN_H
#define EXPLAIN_WRONG_VALUE_ORIGIN_H

#include "compile/workspace.h"
#include "explain/recording.h"

/* Says which line set the wrong value, in lines that each start with a newline. NULL unless just
 * one variable, element or member fits. Sets `*where` to that line. */
char *wrong_value_origin(const workspace *space, const recording *run, const moment *now,
                         const finding *found, const token **where);

#endif
