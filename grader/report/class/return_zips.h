/* Feedback, as a course system takes it back. */
#ifndef REPORT_CLASS_RETURN_ZIPS_H
#define REPORT_CLASS_RETURN_ZIPS_H

#include "book/store/term.h"

/* Names and texts in turn, for one assignment's zip. Empty if no download's service takes one. */
GPtrArray *returns_gather(const term *state, const homework *due);

#endif
