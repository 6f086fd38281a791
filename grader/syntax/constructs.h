/* Finds the constructs that an author has used, in the code that can be reached. The body of a
 * library's macro is not the author's code, but a use of the macro's name is. */
#ifndef SYNTAX_CONSTRUCTS_H
#define SYNTAX_CONSTRUCTS_H

#include "syntax/reachable_code.h"

typedef struct {
    const token *place; /* NULL if there is none */
    const char *name;   /* of the recursive function, or the global variable; or NULL */
} construct;

/* `what` is a keyword, a function's name, "recursion", "arrays" or "globals". A function that the
 * author defines counts only if `own_too`, and the `while` that ends a do loop only if `do_too`. */
construct constructs_find(const reach *reached, const char *what, bool own_too, bool do_too);

bool constructs_is_keyword(const char *word);

/* Whether `what` may be a library's macro. Finding every use then needs tokens in which such macros
 * are marked: see expanded_source.h. */
bool constructs_may_be_macro(const char *what);

/* Whether the condition of some `if` has one of the operators. */
bool constructs_if_uses(const reach *reached, char **operators);

#endif
