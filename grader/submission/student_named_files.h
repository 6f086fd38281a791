/* For an assignment whose files the student names, or builds with a Makefile. */
#ifndef SUBMISSION_STUDENT_NAMED_FILES_H
#define SUBMISSION_STUDENT_NAMED_FILES_H

#include "submission/submission.h"

/* Of all that a student handed in, what can be for this assignment. For such a one, that is what is
 * in a folder with its id or name, or if there is none, what is not another assignment's. */
GPtrArray *student_named_narrow(const assignment *task, GPtrArray *files);

/* Takes every .c and .h file. `chosen` may be NULL: it settles which of two has the main, or which
 * of two with one name counts. */
void student_named_choose(submission *work, GPtrArray *files, const submitted_file *chosen);

/* Sets the `makefile` and its `files`, or else the `problem`. */
void student_named_find_makefile(submission *work, GPtrArray *files);

/* Whether one of the course's C files has this name, so that this is only a copy. */
bool student_named_is_provided(const assignment *task, const char *path);

bool student_named_has_main(const submitted_file *file);

#endif
