/* Reads case files. A mistake in one becomes the assignment's problem. */
#ifndef COURSE_CASES_H
#define COURSE_CASES_H

#include "course/assignment.h"

/* Each file is one console session. */
void cases_load_sessions(assignment *task, test_suite *suite);

/* Each file holds scenarios. */
void cases_load_scenarios(assignment *task, test_suite *suite);

#endif
