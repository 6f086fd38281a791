/* Turns the compiler's warnings into notes. */
#ifndef EXPLAIN_WARNINGS_H
#define EXPLAIN_WARNINGS_H

#include "compile/build.h"

extern const char warnings_options[];

/* One for each kind of warning. Those that right programs often earn are given only if `failing`.
 */
void warnings_add_notes(const build *made, bool failing, GPtrArray *notes);

#endif
