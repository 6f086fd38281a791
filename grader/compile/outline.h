/* What a student's code is made of, for rules about its source. It goes by the preprocessor's
 * output and the compiler's own symbols, so comments, strings and macros make no difference. */
#ifndef COMPILE_OUTLINE_H
#define COMPILE_OUTLINE_H

#include "compile/build.h"

typedef struct source_outline source_outline;

source_outline *outline_new(const build *made);
void outline_free(source_outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(source_outline, outline_free)

typedef struct {
    bool found;
    char *file; /* as the compiler names it; or NULL */
    int line;
    char *name; /* of the recursive function, or the global variable; or NULL */
} sighting;

/* `what` is a keyword, a function's name, "recursion", "arrays" or "globals". A function that the
 * student defines counts only if `own_too`. Free the strings. */
sighting outline_find(const source_outline *outline, const char *what, bool own_too);

bool outline_is_keyword(const char *word);

/* From now on, the `while` of a do loop does not count. */
void outline_allow_do_loops(source_outline *outline);

#endif
