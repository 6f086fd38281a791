#include "edits/single_edits.h"

#include "edits/editing.h"
#include "toolchain/toolchain.h"

enum { MOST_TRIES = 3, MOST_RESETS = 24, MOST_CONSTANTS = 24 };

static const char prelude[] =
    "static char __rpskit_taken[4096];\nextern _Bool __rpskit_edit[];\nvoid "
    "__rpskit_reach(int);\nvoid __rpskit_cut(int);\n";

static void edit_statement(editing *work, const node *statement);

guint offer_step(editing *work, const token *at, const token *blamed, int rank, const char *then,
                 const char *hint)
{
    guint site = editing_add_site(work, blamed);
    guint number = editing_add_edit(work, blamed->line, rank, hint);
    if (number)
        rewrite_before(work->text, at, EDIT_MARKER "if (__rpskit_reach(%u), __rpskit_edit[%u]) %s",
                       number * LINES_EACH, site, number, then);
    return number;
}

static bool is_own_if(const node *statement)
{
    return statement && statement->kind == NODE_IF && token_is_written(statement->first);
}

/* Several ifs in a row may have been meant as one chain, with else between them. */
static void offer_elses(editing *work, const node *first)
{
    guint site = editing_add_site(work, first->next->first);
    guint number = editing_add_edit(work, first->next->first->line, 1, NULL);
    for (const node *each = first; number && is_own_if(each); each = each->next) {
        if (each != first)
            rewrite_before(
                work->text, each->first,
                "if (__rpskit_reach(%u), __rpskit_edit[%u] && __rpskit_taken[%u]); else ", site,
                number, site);
        for (const node *link = each; is_own_if(link); link = link->part[2]) {
            rewrite_before(work->text, link->part[0]->first, "(__rpskit_taken[%u] = !!(", site);
            rewrite_after(work->text, link->part[0]->last, "))");
        }
    }
}

/* The variable that an assignment, ++ or -- changes. NULL if the target is not a plain name. */
static symbol *changed_by(const node *any)
{
    bool changes = any->kind == NODE_ASSIGN || any->kind == NODE_STEP;
    return changes && any->part[0]->kind == NODE_NAME ? any->part[0]->symbol : NULL;
}

static bool note_changed(const node *any, void *changed)
{
    GPtrArray *list = changed;
    if (changed_by(any) && list->len < MOST_RESETS &&
        !g_ptr_array_find(list, changed_by(any), NULL))
        g_ptr_array_add(list, changed_by(any));
    return true;
}

static bool note_start(const node *any, void *starts)
{
    symbol *variable = any->kind == NODE_DECLARATOR ? any->symbol : changed_by(any);
    const node *value =
        any->kind == NODE_DECLARATOR || node_is(any, NODE_ASSIGN, "=") ? any->part[1] : NULL;
    bool is_constant =
        value && (node_is_true(value) || node_is_false(value)) && value->first == value->last;
    if (variable)
        g_hash_table_insert(starts, variable, is_constant ? (void *)value->first : NULL);
    return true;
}

/* A total or a flag that is set once, above a loop, may be needed afresh in each turn. */
static void offer_resets(editing *work, const node *loop)
{
    const node *body = loop->part[1];
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (int i = 2; i < NODE_PARTS && loop->part[i]; i++)
        tree_walk(loop->part[i], note_changed, changed);
    guint in_head = changed->len;
    tree_walk(body, note_changed, changed);
    for (guint i = in_head; i < changed->len && body->kind == NODE_BLOCK; i++) {
        const symbol *variable = changed->pdata[i];
        const token *start = g_hash_table_lookup(work->starts, variable);
        g_autofree char *reset =
            start ? g_strdup_printf("%s = %s;", variable->name, start->text) : NULL;
        g_autofree char *hint = g_strdup_printf(
            "If `%.40s` is given its first value again just before this line", variable->name);
        if (start)
            offer_step(work, body->first + 1, body->first + 1, 1, reset, hint);
    }
}

static const char *const one_more = "With one more statement after it";

static void offer_frees(editing *work, const token *at, const token *blamed)
{
    EACH (symbol, variable, work->variables) {
        g_autofree char *code = g_strdup_printf("__builtin_free(%s);", variable->name);
        if (variable->type->kind == TYPE_POINTER && variable->is_automatic)
            offer_step(work, at, blamed, 0, code, "With one more statement here");
    }
}

/* A block may lack its last statement: one that sets a flag or counts, or that leaves. */
static void offer_endings(editing *work, const node *block, const node *last)
{
    if (work->list->aims.has_leak)
        offer_frees(work, block->last, last->last);
    if (block == work->function->part[1])
        return;
    const c_type *result = work->function->symbol->type->of;
    const char *leave = result->kind == TYPE_VOID ? "return;" : "return 0;|return 1;";
    g_autoptr(GString) all = g_string_new(result->kind == TYPE_RECORD ? ";" : leave);
    g_string_append(all, work->loops > 0 ? "|break;|continue;" : "");
    EACH (symbol, variable, work->variables)
        if (g_hash_table_contains(work->starts, variable) && variable->type->kind == TYPE_INTEGER)
            g_string_append_printf(all, "|%s = 0;|%s = 1;|%s++;", variable->name, variable->name,
                                   variable->name);
    g_auto(GStrv) endings = g_strsplit(all->str, "|", MOST_RESETS);
    for (char **ending = endings; *ending && !strchr(*ending, '|'); ending++)
        offer_step(work, block->last, last->last, g_str_has_suffix(*ending, "++;") ? 3 : 2, *ending,
                   one_more);
}

static void edit_block(editing *work, const node *block)
{
    const node *before = NULL;
    EACH_NODE (statement, block->part[0]) {
        if (before && before->kind != NODE_JUMP && before->kind != NODE_RETURN &&
            token_is(before->last, ";") && token_is_any(statement->first, "case default"))
            offer_step(work, statement->first, before->last, 0, "break;", one_more);
        before = statement;
    }
    edit_places(work, block);
    before = NULL;
    EACH_NODE (statement, block->part[0]) {
        if (is_own_if(statement) && is_own_if(statement->next) && !is_own_if(before))
            offer_elses(work, statement);
        before = statement;
    }
    EACH_NODE (statement, block->part[0]) {
        if (work->list->aims.has_leak && statement->kind == NODE_RETURN)
            offer_frees(work, statement->first, statement->first);
        edit_statement(work, statement);
    }
    if (before && before->kind != NODE_RETURN && before->kind != NODE_JUMP)
        offer_endings(work, block, before);
}

/* Offers 0 and 1 as the first value of a variable with no initialiser. With neither edit chosen,
 * the variable starts as it did in the runs that showed the fault. */
static void offer_initialisers(editing *work, const node *declarator)
{
    guint site = editing_add_site(work, declarator->sign);
    guint zero = editing_add_edit(work, declarator->sign->line, 1, "If it gives a first value");
    guint one = editing_add_edit(work, declarator->sign->line, 1, "If it gives a first value");
    if (zero && one)
        rewrite_after(work->text, declarator->last,
                      " = (__rpskit_reach(%u), __rpskit_edit[%u] ? 0 : __rpskit_edit[%u] ? 1 : %d)",
                      site, zero, one, work->list->aims.mends_unset ? -1234567 : 0);
}

static void edit_declaration(editing *work, const node *declaration)
{
    EACH_NODE (one, declaration->part[0]) {
        if (one->symbol->is_automatic && type_is_scalar(one->symbol->type))
            edit_expression(work, one->part[1], AS_VALUE);
        if (one->symbol->is_automatic && one->part[1])
            edit_narrowing(work, one->symbol->type, one->part[1]);
        if (one->symbol->is_automatic && !one->part[1] && work->list->aims.has_unset &&
            one->symbol->type->kind < TYPE_POINTER)
            offer_initialisers(work, one);
        if (one->symbol->kind == SYMBOL_VARIABLE)
            g_ptr_array_add(work->variables, one->symbol);
    }
}

/* Edits an if, a switch or a loop. */
static void edit_control(editing *work, const node *control)
{
    bool is_loop = node_is_loop(control);
    if (is_loop)
        offer_resets(work, control);
    if (control->kind == NODE_FOR)
        edit_statement(work, control->part[2]);
    if ((is_loop || control->kind == NODE_IF) && token_is_written(control->first))
        edit_expression(work, control->part[0], AS_CONDITION);
    edit_expression(work, control->part[3], AS_STATEMENT);
    work->loops += is_loop;
    edit_statement(work, control->part[1]);
    work->loops -= is_loop;
    if (control->kind == NODE_IF && control->part[2])
        edit_statement(work, control->part[2]);
}

static void edit_statement(editing *work, const node *statement)
{
    node_kind kind = statement->kind;
    int outside = (int)work->variables->len;
    const token *first = statement->first;
    bool leaves = (kind == NODE_RETURN || kind == NODE_JUMP) && !token_is(first, "goto");
    if (leaves && work->loops > 0)
        offer_step(work, first, first, 1,
                   token_is(first, "break") ? "continue; else" : "break; else", NULL);
    if (leaves && (work->loops > 0 || kind == NODE_JUMP))
        offer_step(work, first, first, 2, "; else", NULL);
    if (kind == NODE_BLOCK)
        edit_block(work, statement);
    else if (kind >= NODE_IF && kind <= NODE_FOR)
        edit_control(work, statement);
    else if (kind == NODE_LABEL && statement->part[0])
        edit_statement(work, statement->part[0]);
    else if (kind == NODE_EXPRESSION || kind == NODE_RETURN)
        edit_expression(work, statement->part[0], kind == NODE_RETURN ? AS_VALUE : AS_STATEMENT);
    g_ptr_array_set_size(work->variables, outside);
    if (kind == NODE_DECLARATION)
        edit_declaration(work, statement);
    if (kind == NODE_DECLARATION || kind == NODE_EXPRESSION)
        tree_walk(statement, note_start, work->starts);
}

static bool note_constant(const node *any, void *constants)
{
    bool is_new = !any->first->is_systems &&
                  (any->kind == NODE_CONSTANT ||
                   (any->kind == NODE_NAME && any->symbol && any->symbol->kind == SYMBOL_CONSTANT));
    EACH (token, known, (GPtrArray *)constants)
        is_new = is_new && !token_is(known, any->first->text);
    if (is_new && ((GPtrArray *)constants)->len < MOST_CONSTANTS)
        g_ptr_array_add(constants, (void *)any->first);
    return true;
}

char *edits_insert(edit_list *list, const syntax_tree *tree)
{
    editing *work = &(editing){list, list->sites_before, list->edits_before};
    g_autoptr(rewrite) text = work->text = rewrite_new(tree->tokens);
    checks_zero_results(tree, text);
    g_autoptr(GPtrArray) globals = g_ptr_array_new();
    EACH_NODE (item, tree->items) {
        EACH_NODE (one, item->kind == NODE_DECLARATION ? item->part[0] : NULL)
            if (one->symbol->kind == SYMBOL_VARIABLE)
                g_ptr_array_add(globals, one->symbol);
        G_GNUC_UNUSED g_autoptr(GPtrArray) variables = work->variables =
            g_ptr_array_copy(globals, NULL, NULL);
        G_GNUC_UNUSED g_autoptr(GPtrArray) constants = work->constants = g_ptr_array_new();
        G_GNUC_UNUSED g_autoptr(GHashTable) starts = work->starts = g_hash_table_new(NULL, NULL);
        if (item->kind != NODE_FUNCTION || !item->part[1])
            continue;
        work->function = item;
        tree_walk(item, note_constant, constants);
        EACH_NODE (parameter, item->part[0])
            if (parameter->symbol)
                g_ptr_array_add(work->variables, parameter->symbol);
        if (list->aims.spoils)
            spoil_function(work);
        else
            edit_statement(work, item->part[1]);
    }
    return rewrite_finish(text, prelude);
}

static void drop_edits(GArray *edits, const char *messages)
{
    g_auto(GStrv) lines = text_lines(messages);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) where = text_match("^edit:(\\d{1,9}):.* error: ", *line);
        guint number = where ? (guint)g_ascii_strtoull(where[1], NULL, 10) / LINES_EACH : 0;
        if (number < edits->len)
            g_array_index(edits, single_edit, number).dropped = true;
    }
}

static bool compile_file(build *made, edit_list *list, const syntax_tree *tree)
{
    g_autofree char *object = g_strdup_printf("own-%u.o", made->objects->len);
    list->sites_before = list->sites->len;
    list->edits_before = list->edits->len - 1;
    for (int try = 0; try < MOST_TRIES; try++) {
        g_autofree char *text = edits_insert(list, tree);
        workspace_put(made->space, "edited.i", text, -1);
        g_autoptr(GPtrArray) command = build_checked_command(made, tree);
        command_add_words(command, "-w -fsanitize=signed-integer-overflow,bounds "
                                   "-fno-diagnostics-show-caret -c edited.i");
        g_autoptr(sandbox_outcome) failure = workspace_make(made->space, command, object, NULL);
        if (!failure) {
            command_add(made->objects, object, NULL);
            return true;
        }
        drop_edits(list->edits, failure->errors->str);
    }
    return false;
}

edit_list *edits_new(void)
{
    edit_list *list = g_new(edit_list, 1);
    *list = (edit_list){g_array_new(FALSE, FALSE, sizeof(edit_site)),
                        g_array_new(FALSE, FALSE, sizeof(single_edit))};
    g_array_append_vals(list->edits, &(single_edit){.dropped = true}, 1);
    return list;
}

edit_list *edits_compile(build *made, edit_aims aims)
{
    g_autoptr(edit_list) list = edits_new();
    list->aims = aims;
    EACH (syntax_tree, tree, made->trees)
        if (!compile_file(made, list, tree))
            return NULL;
    g_autoptr(sandbox_outcome) failure = build_provided(made);
    return failure ? NULL : g_steal_pointer(&list);
}

void edits_free(edit_list *list)
{
    g_array_unref(list->sites);
    g_array_unref(list->edits);
    g_free(list);
}
