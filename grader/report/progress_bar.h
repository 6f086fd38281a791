/* A progress bar with the time left, on standard error, if that is a terminal. */
#ifndef REPORT_PROGRESS_BAR_H
#define REPORT_PROGRESS_BAR_H

#include <glib.h>

void progress_start(const char *what);
void progress_show(guint64 done, guint64 total);
void progress_end(void);

#endif
