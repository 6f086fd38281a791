/* Builds a student's program with many single edits in it, of which a run chooses one or two.
 *
 * Each whole expression E becomes `edit[1] ? E1 : edit[2] ? E2 : E`.
 * An edit that does not compile is dropped. With no edit chosen, the program tells
 * which of these sites it reaches. */
#ifndef EDITS_SINGLE_EDITS_H
#define EDITS_SINGLE_EDITS_H

#include "compile/build.h"

typedef struct {
    const char *file; /* as the compiler names it */
    int line;
    bool in_first_failure, in_a_pass; /* for the caller to fill in */
} edit_site;

typedef struct {
    guint site;
    int line;
    int rank; /* the likelier kinds of slip are lower */
    bool dropped;
    const char *hint; /* such as "If it comes later", or "< becomes <="; or NULL. It is interned */
    const token *changed; /* the one token that the interned `instead` replaces; or NULL */
    const char *instead;
} single_edit;

typedef struct {
    /* For mending a student's program: the faults that call for edits of their own. */
    bool has_unset, has_leak;
    bool mends_unset; /* the unset value is the fault to mend. Any other was judged with 0 there */
    /* For spoiling a reference, to test the cases: `sees_` says what the cases can notice. */
    bool spoils, sees_status, sees_errors, sees_leaks;
} edit_aims;

typedef struct {
    GArray *sites;
    GArray *edits;                    /* edit 0 is none */
    guint sites_before, edits_before; /* how many the earlier files have */
    edit_aims aims;
} edit_list;

edit_list *edits_new(void);

/* The text of one file with its edits, less those that have been dropped. */
char *edits_insert(edit_list *list, const syntax_tree *tree);

/* In place of build_compile, for a build_like. NULL if it cannot be built. */
edit_list *edits_compile(build *made, edit_aims aims);
void edits_free(edit_list *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(edit_list, edits_free)

#endif
