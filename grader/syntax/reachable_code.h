/* The part of a program that can be reached from its entry functions: all that they name, directly
 * or not. Statements that plainly never run are left out, such as those under `if (0)` or after a
 * `return`. */
#ifndef SYNTAX_REACHABLE_CODE_H
#define SYNTAX_REACHABLE_CODE_H

#include "syntax/tree.h"

typedef struct {
    GPtrArray *items;   /* the declarations and functions, in the order of the source */
    GHashTable *dead;   /* the first token of each stretch that never runs, to its last */
    GHashTable *owners; /* from a symbol (or its name, if shared) to the items that declare it */
} reach;

/* `trees` are a program's files, and `entries` the names that it is entered by; NULL for all. */
reach *reach_new(GPtrArray *trees, GPtrArray *entries);
void reach_free(reach *reached);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reach, reach_free)

/* The first token from `next` on that is not in a stretch that never runs. */
const token *reach_skip_dead(const reach *reached, const token *next);
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name
#define EACH_LIVE_TOKEN(next, reached, item)                                                       \
    for (const token *next = (item)->first;                                                        \
         (next = reach_skip_dead(reached, next)) <= (item)->last; next++)
// NOLINTEND(bugprone-macro-parentheses)

/* As tree_walk, without what never runs. */
void reach_walk(const reach *reached, const node *item, bool (*visit)(const node *, void *),
                void *context);

/* The author's function that a name means, in any of the files; or NULL. */
const node *reach_function(const reach *reached, const symbol *named);

#endif
