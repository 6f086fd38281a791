/* Finds the files in a suite's `files` folder that would give a hidden case, or the answer, away.
 * Students do not get them, and neither does a program on a visible case, which could print them.
 */
#ifndef SUITES_HIDDEN_DATA_H
#define SUITES_HIDDEN_DATA_H

#include "course/assignment.h"

/* The names, within that folder, of the files that no visible case uses, that neither README.md nor
 * another file there names, and that are either used by a hidden case or a copy of the reference.
 * `for_hidden_case` lists only the copies. The suite keeps the list. */
const GPtrArray *hidden_data_withheld(const assignment *task, const test_suite *suite,
                                      bool for_hidden_case);

/* For a reference that fails: a sentence on each file that its source names and that a case is not
 * given. It is "" if there is none. */
char *hidden_data_advice(const assignment *task);

#endif
