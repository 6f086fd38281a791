/* Picks, from what a student handed in, the files to grade for one assignment. */
#ifndef SUBMISSION_CHOOSE_FILES_H
#define SUBMISSION_CHOOSE_FILES_H

#include "submission/submission.h"

/* `chosen`, if not NULL, is graded whatever its name. */
submission *submission_choose(const assignment *task, GPtrArray *all, submitted_file *chosen);

/* The same for a path: a folder is searched, and a file is the one to grade. */
submission *submission_at(const assignment *task, const char *path, GPtrArray *files);

#endif
