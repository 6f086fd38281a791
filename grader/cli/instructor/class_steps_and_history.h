/* What the commands that work on a class book share. */
#ifndef CLI_INSTRUCTOR_CLASS_STEPS_AND_HISTORY_H
#define CLI_INSTRUCTOR_CLASS_STEPS_AND_HISTORY_H

#include "book/store/term_state.h"
#include "cli/cli.h"
#include "report/class/class_results.h"

/* The options of `class`, and those of them that `history` and `replay` have too. */
extern const GOptionEntry class_options[], book_options[];

const char *class_out(void);
guint class_jobs(void);
bool class_names_assignments(void);

/* Takes in the downloads and the options' files, and grades. `secret` is another file that no
 * submission may read, or NULL. */
term *class_grade(char **words, char **downloads, const char *secret);

/* The term as the last run left it. */
term *class_recall(void);

/* Writes the outputs. With `finally`, prints the summary too, and `table` if it is not NULL. */
void class_report(term *state, gint64 seed, bool finally, const char *table);

#endif
