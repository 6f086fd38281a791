/* Finds the loops that can never end once they have begun, so that no time is spent on waiting.
 *
 * Such a loop has no way out but its condition, and changes nothing that the condition reads. A
 * stray semicolon makes one, and so does a forgotten i++. */
#include "inserted/inserting.h"

#include "base/text.h"

typedef struct {
    GPtrArray *variables; /* the private variables that the code reads, or stores to */
    bool touches_others;  /* the code reads, or stores to, any other memory */
    bool may_leave, stores;
} footprint;

/* Whether the node names a local variable that no pointer and no other function can reach. */
static bool is_private(const node *any)
{
    const symbol *named = any->kind == NODE_NAME ? any->symbol : NULL;
    return named && named->is_automatic && !named->is_exposed && type_is_scalar(named->type);
}

static bool is_pure_call(const node *call)
{
    return node_callee(call) && symbol_is_librarys(node_callee(call)) &&
           token_is_any(
               node_bare(call->part[0])->first,
               "strlen strcmp abs fabs toupper tolower isalpha isdigit isspace __ctype_b_loc");
}

static bool note_stores(const node *any, void *context)
{
    footprint *seen = context;
    const node *target =
        any->kind == NODE_ASSIGN || any->kind == NODE_STEP ? node_bare(any->part[0]) : NULL;
    if (target && is_private(target))
        g_ptr_array_add(seen->variables, target->symbol);
    seen->stores |= target != NULL;
    seen->touches_others |= target && !is_private(target);
    seen->may_leave |= any->kind == NODE_RETURN || any->kind == NODE_VA_ARG ||
                       (any->kind == NODE_JUMP && !token_is(any->first, "continue")) ||
                       (any->kind == NODE_CALL && !is_pure_call(any)) ||
                       (any->kind == NODE_OTHER && any->first != any->last);
    return true;
}

static bool note_reads(const node *any, void *context)
{
    footprint *seen = context;
    if (is_private(any))
        g_ptr_array_add(seen->variables, any->symbol);
    else if (any->kind == NODE_NAME)
        seen->touches_others |= !any->symbol || any->symbol->kind != SYMBOL_CONSTANT;
    seen->touches_others |=
        any->kind == NODE_INDEX || any->kind == NODE_MEMBER || node_is(any, NODE_UNARY, "*");
    return true;
}

/* Whether the loop may hold code that the tree does not show, such as a call in an attribute or in
 * a size. */
static bool has_hidden_code(const node *loop)
{
    for (const token *next = loop->first; next <= loop->last; next++)
        if (token_is_any(next, "__attribute__ sizeof typeof __typeof__ typedef") ||
            (token_is(next, "[") && token_is(next + 1, "[")))
            return true;
    return false;
}

static bool is_stuck(const node *loop)
{
    g_autoptr(GPtrArray) read = g_ptr_array_new();
    g_autoptr(GPtrArray) stored = g_ptr_array_new();
    footprint condition = {read};
    footprint turn = {stored};
    tree_walk(loop->part[0], note_stores, &turn);
    if (turn.stores || turn.may_leave)
        return false;
    tree_walk(loop->part[0], note_reads, &condition);
    tree_walk(loop->part[1], note_stores, &turn);
    if (loop->part[3])
        tree_walk(loop->part[3], note_stores, &turn);
    bool is_changed = condition.touches_others && turn.touches_others;
    EACH (symbol, variable, read)
        is_changed |= g_ptr_array_find(stored, variable, NULL);
    return !is_changed && !turn.may_leave && !has_hidden_code(loop);
}

static bool mark_if_stuck(const node *any, void *text)
{
    if (node_is_loop(any) && any->part[0] && is_stuck(any)) {
        rewrite_before(text, any->part[0]->first, "((");
        rewrite_after(text, any->part[0]->last, ") && __rpskit_stuck())");
    }
    return true;
}

void loops_mark_stuck(inserting *work, const node *function)
{
    tree_walk(function->part[1], mark_if_stuck, work->text);
}
