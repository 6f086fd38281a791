/* Adds text between the tokens of a student's file, which keeps its name and its line numbers. */
#ifndef COMPILE_REWRITE_H
#define COMPILE_REWRITE_H

#include "compile/tokens.h"

typedef struct {
    const char *name, *source;
    GArray *tokens;
    GArray *functions;         /* of function_span */
    GString **before, **after; /* for each token; or NULL */
    bool changed;
} rewrite;

rewrite *rewrite_new(const char *name, const char *source);
void rewrite_free(rewrite *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rewrite, rewrite_free)

/* Puts text around the tokens from `first` to `last`, inside whatever is there already. */
void rewrite_wrap(rewrite *text, guint first, guint last, const char *before, const char *after);

/* Takes away what has been put around any of those tokens. */
void rewrite_undo(rewrite *text, guint first, guint last);

/* The source of the tokens from `first` to `last`. */
char *rewrite_slice(const rewrite *text, guint first, guint last);

char *rewrite_finish(const rewrite *text, const char *prelude);

/* What the guards fill a variable with. The command line defines it. */
#define UNSET_MARK "RPSKIT_UNSET"

/* guards.c: adds the checks that the compiler lacks. `warnings` are its own on this file. NULL if
 * there is nothing to add. */
char *rewrite_with_guards(const char *name, const char *source, const char *warnings);

#endif
