/* Names a value that was never set.
 *
 * A program is first graded with such memory filled with a pattern. If it loses points, or compares
 * something that looks like the pattern, it is graded again with that memory at 0. Nothing else
 * differs, so a difference in what it does is proof. The compiler's warnings only supply the name.
 */
#ifndef EXPLAIN_UNSET_H
#define EXPLAIN_UNSET_H

#include "compile/workspace.h"

/* How the pattern looks in a message. */
#define HEAP_FILL_AS_PRINTED "-33686\\d{3}|\\\\xfd\\\\xfd"
#define FILL_AS_PRINTED                                                                            \
    "-1684\\d{4}|4278124\\d{3}|104426\\d{4}|\\\\xfe\\\\xfe|" HEAP_FILL_AS_PRINTED

bool unset_is_fill(char byte);

/* The compiler's warnings about such values, which it gives only when it optimises. */
char *unset_warnings(const workspace *space);

/* `lead` is the report of a comparison, from its "@unset", or NULL. `symptom` is what went wrong
 * under the pattern, or NULL. */
finding *unset_explain(const workspace *space, const char *warnings, const char *program,
                       const char *lead, const finding *symptom);

#endif
