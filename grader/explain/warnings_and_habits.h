/* Tells the compiler's warnings and the program's habits. A warning or habit that is known to bear
 * on a failed check goes into that check's message. The rest go into the result's notes. */
#ifndef EXPLAIN_WARNINGS_AND_HABITS_H
#define EXPLAIN_WARNINGS_AND_HABITS_H

#include "compile/build.h"
#include "course/result.h"

/* Tells a few warnings, at most one of each kind. The checks must have their suspects by now. */
void notes_tell_warnings(const build *made, result *graded);

/* `drops_errors` says that no case looks at standard error. */
void notes_tell_habits(const build *made, bool drops_errors, result *graded);

/* The lines that have a warning or a habit which could explain a failure, each as FILE:LINE. */
GPtrArray *warnings_doubted_lines(const build *made);

#endif
