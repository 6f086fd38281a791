/* Grades one submission: builds it, runs every suite, and scores the checks. */
#ifndef SCORE_GRADE_H
#define SCORE_GRADE_H

#include "compile/workspace.h"

/* The assignment must have had support_prepare. If a strategy can be played, and `library_path`
 * is not NULL, its tournament build is saved there. */
result *grade_submission(const submission *work, const char *library_path);

/* The same in a workspace that the caller keeps, so as to see what the runs left in it. */
result *grade_in_workspace(workspace *space);

/* Saves a strategy's tournament build, without grading it. Returns what is wrong, or NULL. */
finding *grade_build_player(const submission *work, const char *library_path);

#endif
