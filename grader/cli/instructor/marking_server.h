/* Serves a results folder's class page, and takes the decisions that are made on it. */
#ifndef CLI_INSTRUCTOR_MARKING_SERVER_H
#define CLI_INSTRUCTOR_MARKING_SERVER_H

#include <glib.h>

/* Adds the rows of an overrides file to the book, and writes the outputs. Returns NULL, or why not.
 */
char *marking_server_decide(const char *out, const char *rows, size_t size);

/* Starts serving, from another thread, and returns the page's address. Port 0 is any that is free.
 */
char *marking_server_open(const char *out, guint16 port);

#endif
