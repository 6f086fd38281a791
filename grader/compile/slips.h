/* For edits.c: the single edits of one expression. */
#ifndef COMPILE_SLIPS_H
#define COMPILE_SLIPS_H

#include "compile/edits.h"
#include "compile/rewrite.h"

#define TOKEN(index) (&g_array_index(work->text->tokens, token, index))
#define IS(index, sequence) tokens_at(work->text->tokens, index, sequence)
#define FIND(from, to, symbol) tokens_find(work->text->tokens, from, to, symbol)

enum { LINES_EACH = 100 };

typedef enum { AS_CONDITION, AS_VALUE, AS_STATEMENT } expression_use;

typedef struct {
    edit_list *list;
    guint next_site, next_edit; /* the same file gives the same numbers each time */
    rewrite *text;
    GPtrArray *names, *types; /* the function's plain variables so far */
    GArray *ends;             /* and the token at which each goes out of scope */
    guint scope_end;          /* for the next to be declared */
    guint body, loop_end;     /* the function's {, and the token after the outermost loop so far */
    GString *choices;         /* for the present expression */
    expression_use use;
    guint first, last;
} editing;

guint slips_add_site(editing *work, edit_site site);

/* For the last site. Returns its number, or 0 if it is not to be built. */
guint slips_add_edit(editing *work, int line, int rank);

/* The tokens from `first` up to `end`. */
void slips_edit_expression(editing *work, guint first, guint end, expression_use use);

#endif
