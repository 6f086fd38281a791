#include "syntax/reachable_code.h"

#include "base/text.h"

static bool note_label(const node *any, void *found)
{
    *(bool *)found |= any->kind == NODE_LABEL;
    return any->kind >= NODE_BLOCK && !*(bool *)found;
}

static bool has_label(const node *statement)
{
    bool found = false;
    tree_walk(statement, note_label, &found);
    return found;
}

static void bury(reach *reached, const node *unreached)
{
    if (unreached && !has_label(unreached))
        g_hash_table_insert(reached->dead, (void *)unreached->first, (void *)unreached->last);
}

static bool ends_program(const node *statement)
{
    const node *call = statement->kind == NODE_EXPRESSION ? statement->part[0] : statement;
    const symbol *callee = call->kind == NODE_CALL ? node_callee(call) : NULL;
    return callee && symbol_is_librarys(callee) && token_is_any(call->first, "exit _Exit abort");
}

static bool find_dead(const node *any, void *context)
{
    reach *reached = context;
    if (g_hash_table_lookup(reached->dead, any->first) == any->last)
        return false;
    bool chooses = any->kind == NODE_IF || any->kind == NODE_CHOICE;
    bool repeats = any->kind == NODE_WHILE || any->kind == NODE_FOR;
    if (repeats && node_is_false(any->part[0]))
        bury(reached, any);
    if ((chooses || node_is(any, NODE_BINARY, "&&")) && node_is_false(any->part[0]))
        bury(reached, any->part[1]);
    if ((chooses || node_is(any, NODE_BINARY, "||")) && node_is_true(any->part[0]))
        bury(reached, any->part[chooses ? 2 : 1]);
    bool has_left = false;
    EACH_NODE (statement, any->kind == NODE_BLOCK ? any->part[0] : NULL) {
        has_left = has_left && !has_label(statement);
        if (has_left && statement->kind != NODE_FUNCTION)
            bury(reached, statement);
        has_left |= statement->kind == NODE_RETURN || statement->kind == NODE_JUMP ||
                    ends_program(statement);
    }
    return true;
}

const token *reach_skip_dead(const reach *reached, const token *next)
{
    for (const token *last = NULL; (last = g_hash_table_lookup(reached->dead, next));)
        next = last + 1;
    return next;
}

typedef struct {
    const reach *reached;
    bool (*visit)(const node *, void *);
    void *context;
} live_walk;

static bool visit_if_live(const node *any, void *context)
{
    const live_walk *walk = context;
    return !g_hash_table_contains(walk->reached->dead, any->first) &&
           walk->visit(any, walk->context);
}

void reach_walk(const reach *reached, const node *item, bool (*visit)(const node *, void *),
                void *context)
{
    tree_walk(item, visit_if_live, &(live_walk){reached, visit, context});
}

/* Files share a function or a variable by its name, unless it is static. */
static void *key_of(const symbol *named)
{
    bool is_shared = named->kind <= SYMBOL_FUNCTION && !named->is_static && !named->is_automatic;
    return is_shared ? (void *)g_intern_string(named->name) : (void *)named;
}

const node *reach_function(const reach *reached, const symbol *named)
{
    GPtrArray *items = named && named->kind == SYMBOL_FUNCTION
                           ? g_hash_table_lookup(reached->owners, key_of(named))
                           : NULL;
    for (guint i = 0; items && i < items->len; i++)
        if (((node *)items->pdata[i])->kind == NODE_FUNCTION)
            return items->pdata[i];
    return NULL;
}

static void add_owner(reach *reached, const symbol *named, const node *item)
{
    if (!g_hash_table_contains(reached->owners, key_of(named)))
        g_hash_table_insert(reached->owners, key_of(named), g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(reached->owners, key_of(named)), (void *)item);
}

/* Notes the item as an owner of each symbol that it declares. Returns whether the program can be
 * entered there. */
static bool index_item(reach *reached, const node *item, GHashTable *entries)
{
    bool is_entry = false;
    const token *end =
        item->kind == NODE_FUNCTION && item->part[1] ? item->part[1]->first : item->last;
    for (const token *next = item->first; next < end; next++) {
        const symbol *named = next->means;
        is_entry |=
            token_is_any(next, "constructor destructor __constructor__ __destructor__") && !named;
        if (named && ((named->kind == SYMBOL_TAG && token_is(next + 1, "{")) ||
                      (named->kind == SYMBOL_CONSTANT && named->declared == next)))
            add_owner(reached, named, item);
    }
    EACH_NODE (one, item->kind == NODE_FUNCTION ? item : item->part[0]) {
        add_owner(reached, one->symbol, item);
        is_entry |= one->symbol->kind <= SYMBOL_FUNCTION &&
                    g_hash_table_contains(entries, one->symbol->name);
        if (one == item)
            break;
    }
    return is_entry;
}

static void follow(const reach *reached, GPtrArray *pending, GHashTable *met)
{
    for (guint i = 0; i < pending->len; i++) {
        const node *item = pending->pdata[i];
        if (!g_hash_table_add(met, (void *)item))
            continue;
        EACH_LIVE_TOKEN (next, reached, item) {
            GPtrArray *owners =
                next->means ? g_hash_table_lookup(reached->owners, key_of(next->means)) : NULL;
            bool is_prototype = owners && next->declares && next->means->kind == SYMBOL_FUNCTION;
            if (owners && !is_prototype && g_hash_table_add(met, owners))
                g_ptr_array_extend(pending, owners, NULL, NULL);
        }
    }
}

reach *reach_new(GPtrArray *trees, GPtrArray *entries)
{
    reach *reached = g_new(reach, 1);
    *reached = (reach){g_ptr_array_new(), g_hash_table_new(NULL, NULL),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (guint i = 0; entries && i < entries->len; i++)
        g_hash_table_add(names, entries->pdata[i]);
    EACH (syntax_tree, tree, trees)
        EACH_NODE (item, tree->items) {
            tree_walk(item, find_dead, reached);
            if (index_item(reached, item, names))
                g_ptr_array_add(pending, (void *)item);
        }
    follow(reached, pending, met);
    EACH (syntax_tree, tree, trees)
        EACH_NODE (item, tree->items)
            if (!entries || g_hash_table_contains(met, item))
                g_ptr_array_add(reached->items, (void *)item);
    return reached;
}

void reach_free(reach *reached)
{
    g_ptr_array_unref(reached->items);
    g_hash_table_unref(reached->dead);
    g_hash_table_unref(reached->owners);
    g_free(reached);
}
