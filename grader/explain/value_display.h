/* A program's values at one moment, as a beginner would read them. */
#ifndef EXPLAIN_VALUE_DISPLAY_H
#define EXPLAIN_VALUE_DISPLAY_H

#include "explain/memory_places.h"

enum { MOST_SHOWN_ELEMENTS = 40 };

typedef struct {
    char *label;      /* its name or its index; or NULL */
    char *text;       /* for a value with no parts, and for a string; or NULL */
    GPtrArray *parts; /* of shown_value; or NULL */
    guint64 start, size;
    guint64 count;      /* of its elements or members, shown or not */
    value_place target; /* what it points to, if that is there to see */
    value_place former; /* what it pointed to, if that has been freed */
    guint64 address;    /* the address that it holds, if in recorded memory; or 0 */
    guint32 writer;     /* the step that last set it, or made room for it; or 0 */
    bool is_unset, is_array;
} shown_value;

shown_value *value_read(const moment *now, value_place place, const char *label);
void value_free(shown_value *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(shown_value, value_free)

/* On one short line, with what any pointer points to. */
char *value_in_brief(const moment *now, value_place place);

#endif
