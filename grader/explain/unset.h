/* Names a value that was never set.
 *
 * A program is first graded with such memory filled with a pattern. If it loses points, or compares
 * something that looks like the pattern, it is graded again with that memory at 0. Nothing else
 * differs, so a difference in what it does is proof. The compiler's warnings only supply the name.
 */
#ifndef EXPLAIN_UNSET_H
#define EXPLAIN_UNSET_H

#include "compile/build.h"

/* Whether what the program gave looks like the pattern. */
bool unset_shows_in(const finding *found);
bool unset_is_fill(char byte);

/* The compiler's warnings about such values, which it gives only when it optimises. */
char *unset_warnings(const build *made);

/* `lead` is the event of a comparison or a crash, or NULL. `symptom` is what went wrong
 * under the pattern, or NULL. */
finding *unset_explain(const build *made, const char *warnings, const char *program,
                       const run_event *lead, const finding *symptom);

#endif
