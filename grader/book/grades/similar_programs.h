/* Ranks the pairs of a class's programs by how much unusual code they share. */
#ifndef BOOK_GRADES_SIMILAR_PROGRAMS_H
#define BOOK_GRADES_SIMILAR_PROGRAMS_H

#include <glib.h>

typedef struct {
    guint first, second; /* indexes into `sources`; first < second */
    double score;        /* 0 to 1 */
    GArray *lines[2];    /* of int, ascending: the 1-based lines of each that are shared */
} similar_pair;

/* `sources` and `given` (the starter's files, to discount) hold NUL-terminated C text, any bytes.
 * Returns at most `most` pairs, most alike first, in an array that frees them. */
GPtrArray *similar_find(GPtrArray *sources, GPtrArray *given, guint most);

#endif
