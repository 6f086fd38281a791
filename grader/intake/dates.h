/* Times as a course system writes them, in the teacher's language. */
#ifndef INTAKE_DATES_H
#define INTAKE_DATES_H

#include <glib.h>

/* As a time_parse. 0 if it cannot be read, or could be either of two dates. */
gint64 dates_read(const char *text);

#endif
