/* The lines that led to a wrong step, in a beginner's words, and how likely each is at fault. */
#ifndef EXPLAIN_LEADS_TO_WRONG_STEP_H
#define EXPLAIN_LEADS_TO_WRONG_STEP_H

#include "course/result.h"
#include "explain/recording.h"

/* A lead's `signs`. */
enum {
    SIGN_MENDS_THE_CASE = 1, /* some edit of the line makes the case pass */
    SIGN_SPOILS_NO_CASE = 2, /* and that edit keeps the passing cases right */
    SIGN_IS_WARNED_OF = 4,   /* by the compiler */
    SIGN_SET_THE_VALUE = 8,  /* it gave the value that was shown, and is wrong */
};

/* Fills in the finding's `leads`. `step` gave the wrong byte or result, or is 0 if the program
 * printed nothing. `shows_variable` says that the step only passed on a value which it was
 * given. */
void leads_find(const recording *run, guint64 step, bool shows_variable, finding *found);

/* Fills in the finding's `leads` for a memory error or a crash in `step`. */
void leads_find_for_fault(const recording *run, guint64 step, finding *found);

/* The finding's leads that can be put into words, likeliest first. */
GPtrArray *leads_in_order(const finding *found);

#endif
