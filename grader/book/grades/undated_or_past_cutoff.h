/* Lists the work whose time is unknown, or is past the cutoff. */
#ifndef BOOK_GRADES_UNDATED_OR_PAST_CUTOFF_H
#define BOOK_GRADES_UNDATED_OR_PAST_CUTOFF_H

#include "book/store/term_state.h"

/* For a student who has at least one attempt. */
void doubtful_times_list(term *state, const grade *standing);

/* Lists as one item all of an assignment's work that Canvas calls late with no time. */
void doubtful_times_list_undated(term *state, const homework *due);

#endif
