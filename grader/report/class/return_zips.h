/* Feedback, as a course system takes it back. */
#ifndef REPORT_CLASS_RETURN_ZIPS_H
#define REPORT_CLASS_RETURN_ZIPS_H

#include "book/store/term_state.h"

/* The files of one assignment's feedback zip: each name, and then its text. Empty if the work came
 * from no course system that takes such a zip. */
GPtrArray *returns_gather(const term *state, const homework *due);

#endif
