/* Makes text safe to print. */
#ifndef BASE_TEXT_SAFE_H
#define BASE_TEXT_SAFE_H

#include <glib.h>

/* Any bytes as one line of valid UTF-8 that cannot steer a terminal: the rest becomes \xNN. */
char *text_safe(const char *text);
void text_append_safe(GString *out, const char *bytes, size_t size);

#endif
