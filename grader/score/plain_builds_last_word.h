/* The plain build has the last word. The added checks are meant to change nothing that a program
 * does, and a slip in them must cost a student nothing. So a case that fails, and in which no check
 * has proved a fault, is run on gcc's build of the student's own text too. */
#ifndef SCORE_PLAIN_BUILDS_LAST_WORD_H
#define SCORE_PLAIN_BUILDS_LAST_WORD_H

#include "suites/limit_ladder.h"
#include "suites/verdict.h"

bool last_word_is_due(const verdict *marks);

/* What the plain build does in the cases of these runs, less those with a proved fault. `climb` is
 * for that build's hangs, and starts as all zero. */
GPtrArray *last_word_run(runner *checked, ladder *climb, GPtrArray *runs);

/* Replaces `*marks` with the plain run's verdict, if that has fewer points at stake. */
void last_word_decide(verdict **marks, case_run *plain, const verdict *plain_marks,
                      GPtrArray *chosen);

#endif
