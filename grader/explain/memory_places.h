/* Where a variable, an element or a member lies in a traced program's memory. */
#ifndef EXPLAIN_MEMORY_PLACES_H
#define EXPLAIN_MEMORY_PLACES_H

#include "explain/recording.h"

/* Some bytes of the program's, and how to read them. */
typedef struct {
    const layout *form; /* NULL for no place at all */
    const memory_region *measures;
    guint64 start;
    guint64 count; /* if not 0, it is this many of `form` in a row */
} value_place;

/* A name as the student typed it, where the preprocessor has spelt a letter by its code. */
char *place_name_as_typed(const char *name);
char *value_label(const symbol *named);

value_place place_of_variable(const live_variable *variable);

/* Where an element, a member or a variable is, if that can be worked out without running anything.
 */
value_place place_of_expression(const moment *now, const node *expression);

/* All of the block, or other memory, that a pointer's target is in. */
value_place place_of_region(const moment *now, value_place target);

/* The target's name, such as marks[2], if it is within a variable; or NULL. */
char *place_name(const moment *now, value_place target);

guint64 place_measure(value_place place, int which);
guint64 place_size(value_place place);
bool place_is_array(value_place place);
value_place place_of_element(value_place array, gint64 index);
guint64 place_count(value_place array);
value_place place_of_member(value_place record, const layout *member);
value_place place_with_rest_of_block(const moment *now, value_place flexible);
bool place_read_number(const moment *now, value_place place, gint64 *number);
value_place place_of_target(const moment *now, value_place pointer);

#endif
