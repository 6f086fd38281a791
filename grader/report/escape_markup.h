/* Users' text, made safe for a page or an XML file. */
#ifndef REPORT_ESCAPE_MARKUP_H
#define REPORT_ESCAPE_MARKUP_H

#include <glib.h>

/* Appends XML or HTML, with every argument escaped. */
void markup_add(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
