/* Adds to a student's code the checks that the sanitizer lacks.
 *
 * Values never set. Each new variable is filled when it is declared, and each read passes its value
 * to the runtime, which tells of one that looks like the fill. score/prove_unset.h has the proof.
 *
 * Members and rows. The sanitizer knows a struct or a two-dimensional array only as a whole. So
 * where an array within one becomes a pointer, its bounds go with it: through pointer variables,
 * into the file's own functions, and into the library's.
 *
 * What is added calls runtime/unset_values.c and runtime/member_bounds.c. It keeps each
 * expression's type, its value, and the order in which gcc would work it out. */
#ifndef INSERTED_ADDED_CHECKS_H
#define INSERTED_ADDED_CHECKS_H

#include "inserted/trace_points.h"

typedef enum {
    READ_OUTSIDE, /* a read by the course's code. Site 0 has this kind */
    READ_USE,
    READ_IN_SCANF, /* where an address was probably meant */
    READ_TEXT,     /* a string that is given to the library */
    READ_COPY,
    READ_NO_RESULT /* a function ends without returning a value */
} read_kind;

/* A place where a value is read. */
typedef struct {
    read_kind kind;
    char *file;
    int line;
    char *name;   /* as it is written; "f()" for a function's result */
    char *into;   /* what a copy is called afterwards; or NULL */
    int declared; /* the line of a local variable that has no initialiser; or 0 */
} read_site;

GArray *read_sites_new(void);

/* Whether a number that a program sent is that of a site, at which the value is more than copied.
 */
bool read_site_is_use(const GArray *sites, gint64 number);

/* Returns the file's text with every check added. Each read that is checked is added to `sites`.
 * Unless `traced` is NULL, the calls for a trace are added too. With `may_deny`, a run can choose
 * an allocation that is to fail. */
char *checks_insert(const syntax_tree *tree, GArray *sites, trace_table *traced, bool may_deny);

/* For a build without the checks: a function that ends without a result gives 0. */
void checks_zero_results(const syntax_tree *tree, rewrite *text);

#endif
