/* Times as a clock on the wall shows them, in seconds. They have no zone: a due date and a
 * service's stamp are both in the course's own. */
#ifndef BASE_TIME_H
#define BASE_TIME_H

#include <glib.h>

/* Reads "2026-09-04 23:59". A date alone means its last minute. Returns 0 for anything else. */
gint64 time_parse(const char *text);

gint64 time_now(void);

char *time_format(gint64 time);

#define TIME_ADVICE "write it as 2026-09-04 23:59, with the year first"

#endif
