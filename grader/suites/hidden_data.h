/* Finds the files in a suite's `files` folder that would give a hidden case away. */
#ifndef SUITES_HIDDEN_DATA_H
#define SUITES_HIDDEN_DATA_H

#include "course/assignment.h"

/* The paths of those that a hidden case names, or has for its input or output, and that no visible
 * case names, by itself or through another file of the folder. A folder named hidden-* is listed
 * whole. */
GPtrArray *hidden_data_list(const assignment *task);

#endif
