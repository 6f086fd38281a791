/* Files of grader/ that are built into the program: the runtime, the pages and the templates. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <glib.h>

typedef struct {
    const char *name; /* under grader/ */
    const char *text;
} embedded_file;

/* Up to one without a name. grader/embed.sh writes this table. */
extern const embedded_file embedded_files[];

/* The text of one that is known to be there. */
const char *embedded_text(const char *name);

#endif
