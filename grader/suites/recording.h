/* The .in files from which console cases are recorded. */
#ifndef SUITES_RECORDING_H
#define SUITES_RECORDING_H

#include "course/assignment.h"

/* Their paths: none unless it is a console suite. */
GPtrArray *recording_inputs(const assignment *task, const test_suite *suite);

/* The lines to type, each with a newline. */
char *recording_read_input(const char *input_path);

/* The case file that it becomes. */
char *recording_path(const char *input_path);

#endif
