#include "report/progress_bar.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

static const char *label;
static gint64 started;

void progress_start(const char *what)
{
    label = isatty(STDERR_FILENO) ? what : NULL;
    started = g_get_monotonic_time();
    if (label)
        fprintf(stderr, "\r%s...", label);
}

void progress_show(guint64 done, guint64 total)
{
    if (!label || done == 0)
        return;
    int filled = (int)(BAR_WIDTH * done / total);
    double elapsed = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    int left = (int)(elapsed * (double)(total - done) / (double)done + 0.5);
    g_autofree char *bar = g_strnfill((gsize)filled, '#');
    fprintf(stderr, "\r%s [%-*s] %3d%%  %d:%02d left  ", label, BAR_WIDTH, bar,
            (int)(100 * done / total), left / 60, left % 60);
}

void progress_end(void)
{
    if (label)
        fprintf(stderr, "\r%70s\r", "");
}
