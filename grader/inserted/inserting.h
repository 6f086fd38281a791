/* What the files behind added_checks.h share. */
#ifndef INSERTED_INSERTING_H
#define INSERTED_INSERTING_H

#include "inserted/added_checks.h"

/* A check repeats some of an expression's text. So an expression with more tokens than this gets no
 * check, though its parts still do. */
enum { MOST_REPEATED_TOKENS = 200 };

typedef struct {
    rewrite *text;
    GArray *sites;
    const node *function;
    GHashTable *doubtful; /* the set of variables that may hold a value that was never set */
    GHashTable
        *carriers; /* a number for each pointer variable that may point into a member or row */
    bool may_deny, is_traced;
} inserting;

/* What becomes of an expression. */
typedef struct {
    enum {
        FOR_USE,
        FOR_COPY,
        FOR_NOTHING,
        FOR_PLACE,  /* it is stored to, or one of its members is read */
        FOR_ADDRESS /* its memory is not touched */
    } purpose;
    const char *into; /* as in a read_site */
    bool is_in_scanf;
    const char *keeps_bits_of; /* it reaches this target through & and | alone; or NULL */
    bool is_ordered;           /* an operand beside it has effects, so it must stay a plain read */
} context;

/* added_checks.c */
void insert_in(inserting *work, const node *expression, context around);
bool can_be_repeated(const node *expression);
/* Whether a pointer can be declared after each of the declaration's variables. */
bool can_declare_more(const node *declaration);
/* Whether the expression may change memory other than by ++ or --. */
bool may_store(const node *expression);

/* check_reads.c */
void reads_find_doubtful(inserting *work, const syntax_tree *tree);
guint reads_add_site(inserting *work, read_kind kind, const node *read, const char *into);
void reads_check(inserting *work, const node *read, context around);
/* Checks the read of the target of += or ++. Returns true if that wrapped the target in &(...),
 * which the caller must allow for when it adds the check on bounds. */
bool reads_check_update(inserting *work, const node *change);
void reads_fill_variables(inserting *work, const node *declaration);
void reads_fill_skipped(inserting *work, const node *switch_body);
/* With no `sites`, a missing result is 0. */
void reads_supply_results(inserting *work);

/* check_bounds.c */
void bounds_find_carriers(inserting *work, const syntax_tree *tree);
void bounds_start_function(inserting *work);
/* Passes the bounds of `value` on to the variable or parameter `target`, which may be NULL. */
void bounds_follow(inserting *work, const symbol *target, const node *value, bool is_argument);
void bounds_check_access(inserting *work, const node *access, bool is_address_taken);
void bounds_check_row(inserting *work, const node *index);

/* The member or row that an argument of the library's points into, as the runtime's struct part.
 * NULL if it is none. */
typedef enum { AS_TEXT, AS_BYTES, AS_SCANNED } argument_use;
char *bounds_of_argument(const inserting *work, const node *argument, argument_use use);

/* check_library_calls.c: inserts in a call of the library's, and in its arguments. */
void library_check_call(inserting *work, const node *call);

/* trace_accesses.c. Each does nothing unless the build is traced. */
void accesses_read(inserting *work, const node *read);
void accesses_declare(inserting *work, const node *declaration);
void accesses_call_library(inserting *work, const node *call);
/* For an assignment, ++ or --: before and after the checks of the whole are inserted. */
void accesses_start_change(inserting *work, const node *change);
void accesses_end_change(inserting *work, const node *change);
/* What goes between the checked copy of a target and the change itself. It may be "". */
char *accesses_aim(const inserting *work, const node *change);

/* check_endless_loops.c. Call it before anything else in the function is rewritten. */
void loops_mark_stuck(inserting *work, const node *function);

#endif
