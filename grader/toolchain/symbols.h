/* The names that an object file defines and uses. */
#ifndef TOOLCHAIN_SYMBOLS_H
#define TOOLCHAIN_SYMBOLS_H

#include <glib.h>
#include <stdbool.h>

typedef enum { SYMBOLS_USED, SYMBOLS_DEFINED, SYMBOLS_STATIC } symbol_kind;

/* In the order of the source. Any bytes are accepted. */
GPtrArray *symbols_list(const GString *object, symbol_kind kind);
bool symbols_have(const GString *object, symbol_kind kind, const char *name);

/* Whether any of its code could run, or be called by a library, before the program's constructors.
 */
bool symbols_may_run_early(const GString *object);

/* Makes its definitions of those names give way to any others. Returns whether it had one. */
bool symbols_weaken(GString *object, GPtrArray *names);

#endif
