/* Fills what has no value yet, and shows each value that is read to the runtime. */
#include "inserted/inserting.h"

#include "base/text.h"

enum { LONGEST_NAME = 60, LONGEST_FILLS = 2000 };

/* Whether the expression may pass on a stored value unchanged. Arithmetic does not, since it has
 * already used its operands. */
static bool may_be_a_copy(const node *value)
{
    const node *bare = node_uncast(value);
    const symbol *callee = bare->kind == NODE_CALL ? node_callee(bare) : NULL;
    if (bare->kind == NODE_NAME)
        return bare->symbol && bare->symbol->kind == SYMBOL_VARIABLE;
    if (bare->kind == NODE_UNARY)
        return token_is(bare->sign, "*");
    return bare->kind != NODE_CONSTANT && bare->kind != NODE_STRING && bare->kind != NODE_BINARY &&
           bare->kind != NODE_UNEVALUATED && !(callee && symbol_is_librarys(callee));
}

static bool is_in_own_initialiser(const node *declarator)
{
    for (const token *next = declarator->sign + 1; declarator->part[1] && next <= declarator->last;
         next++)
        if (next->means == declarator->symbol)
            return declarator->part[1]->kind != NODE_LIST &&
                   type_is_scalar(declarator->symbol->type);
    return false;
}

static bool note_doubtful(const node *any, void *doubtful)
{
    if (any->kind == NODE_DECLARATOR && is_in_own_initialiser(any))
        g_hash_table_add(doubtful, any->symbol);
    EACH_NODE (statement, any->kind == NODE_SWITCH ? any->part[1]->part[0] : NULL)
        EACH_NODE (one, statement->kind == NODE_DECLARATION ? statement->part[0] : NULL)
            g_hash_table_add(doubtful, one->symbol);
    bool is_assignment =
        node_is(any, NODE_ASSIGN, "=") && node_bare(any->part[0])->kind == NODE_NAME;
    symbol *target = is_assignment                  ? node_bare(any->part[0])->symbol
                     : any->kind == NODE_DECLARATOR ? any->symbol
                                                    : NULL;
    if (target && (any->part[1] ? may_be_a_copy(any->part[1]) : target->is_automatic))
        g_hash_table_add(doubtful, target);
    return true;
}

void reads_find_doubtful(inserting *work, const syntax_tree *tree)
{
    EACH_NODE (item, tree->items)
        tree_walk(item, note_doubtful, work->doubtful);
}

static bool may_be_unset(const inserting *work, const node *read)
{
    const symbol *named = read->kind == NODE_CALL ? node_callee(read) : read->symbol;
    if (!type_is_scalar(read->type) || (!token_is_written(read->sign) && read->kind != NODE_VA_ARG))
        return false;
    if (read->kind == NODE_CALL)
        return !named || !symbol_is_librarys(named);
    if (read->kind != NODE_NAME)
        return read->kind == NODE_INDEX || read->kind == NODE_MEMBER || read->kind == NODE_VA_ARG ||
               node_is(read, NODE_UNARY, "*");
    bool is_constant =
        named->says_const && !named->is_automatic && read->type->kind != TYPE_POINTER;
    bool is_shared = !named->is_automatic && !named->is_static;
    return named->kind == SYMBOL_VARIABLE && !symbol_is_librarys(named) && !is_constant &&
           (named->is_exposed || is_shared || g_hash_table_contains(work->doubtful, named));
}

static char *name_of(const node *read)
{
    if (read->kind == NODE_FUNCTION || (read->kind == NODE_CALL && node_callee(read)))
        return g_strconcat(read->kind == NODE_CALL ? node_callee(read)->name : read->sign->text,
                           "()", NULL);
    if (read->kind == NODE_VA_ARG)
        return g_strdup("va_arg()");
    g_autofree char *whole =
        rewrite_spell(read->first, MIN(read->last, read->first + LONGEST_NAME));
    return text_brief(whole, LONGEST_NAME);
}

static int line_of_local(const node *read)
{
    while (read->kind == NODE_INDEX && read->part[0]->type->kind == TYPE_ARRAY)
        read = read->part[0];
    const symbol *named = read->kind == NODE_NAME ? read->symbol : NULL;
    bool is_local = named && named->is_automatic && !named->is_parameter && named->declared;
    const token *after = is_local ? named->declared + 1 : NULL;
    for (int depth = 0; after && (depth > 0 || token_is(after, "[")); after++)
        depth += token_is(after, "[") - token_is(after, "]");
    return after && token_is_any(after, ", ;") ? named->declared->line : 0;
}

/* Returns the site's number for the runtime: twice its index, plus 1 if the value is only
 * copied. */
guint reads_add_site(inserting *work, read_kind kind, const node *read, const char *into)
{
    const token *place = kind == READ_NO_RESULT ? read->last : read->first;
    read_site site = {kind,           g_strdup(place->file),
                      place->line,    name_of(kind == READ_NO_RESULT ? work->function : read),
                      g_strdup(into), line_of_local(read)};
    g_array_append_val(work->sites, site);
    return 2 * (work->sites->len - 1) + (kind >= READ_COPY);
}

/* The start of a call that takes the value, and gives it back. It lacks two closing brackets. */
static char *open_check(guint site, const node *read, const char *spelt)
{
    bool is_real = read->type->kind == TYPE_FLOATING;
    return g_strdup_printf("__rpskit_%s(%u,sizeof(%s),(long%s)(", is_real ? "real" : "number", site,
                           spelt, is_real ? " double" : "");
}

/* Spells the check of a bit-field, or returns NULL if there can be none. The field's bits are found
 * by setting them all in an empty record. */
static char *check_bits(guint site, const node *read)
{
    g_autofree char *record = SPELL(read->part[0]);
    const char *star = token_is(read->sign, "->") ? "*" : "";
    return node_root(read) && !read->has_effects
               ? g_strdup_printf(
                     "__rpskit_bits(%u,&%s(%s),&(__typeof__(%s(%s))){.%s=-1},sizeof(%s(%s)))", site,
                     star, record, star, record, read->last->text, star, record)
               : NULL;
}

static bool is_bit_field(const node *read)
{
    return read->kind == NODE_MEMBER && read->symbol->is_bit_field;
}

void reads_check(inserting *work, const node *read, context around)
{
    if (!may_be_unset(work, read) || !can_be_repeated(read))
        return;
    /* A cast would turn the fill into a plain true. */
    bool is_copied_bool = around.purpose == FOR_COPY && g_strcmp0(read->type->word, "_Bool") == 0;
    g_autofree char *spelt = SPELL(read);
    /* A copied bool or a bit-field is read twice for its check, and so must have no effects. */
    if (((is_copied_bool || is_bit_field(read)) && read->has_effects) ||
        (around.purpose == FOR_USE && g_strcmp0(around.keeps_bits_of, spelt) == 0))
        return;
    read_kind kind = around.purpose == FOR_COPY ? READ_COPY
                     : around.is_in_scanf       ? READ_IN_SCANF
                                                : READ_USE;
    guint site = reads_add_site(work, kind, read, around.into);
    g_autofree char *check =
        is_bit_field(read) ? check_bits(site, read) : open_check(site, read, spelt);
    if (is_bit_field(read)) {
        rewrite_before(work->text, read->first, "((void)");
        rewrite_after(work->text, read->last, ",%s,%s)", check ? check : "0", spelt);
    } else if (!read->has_effects &&
               (read->kind == NODE_NAME || around.is_ordered || is_copied_bool)) {
        rewrite_before(work->text, read->first, "(%s", check);
        rewrite_after(work->text, read->last, ")),%s)", spelt);
    } else {
        rewrite_before(work->text, read->first, "((__typeof__(%s))%s", spelt, check);
        rewrite_after(work->text, read->last, ")))");
    }
}

bool reads_check_update(inserting *work, const node *change)
{
    const node *target = node_bare(change->part[0]);
    if (!may_be_unset(work, target) || !can_be_repeated(target) ||
        (is_bit_field(target) && target->has_effects))
        return false;
    guint site = reads_add_site(work, READ_USE, target, NULL);
    g_autofree char *spelt = SPELL(target);
    if (target->has_effects) {
        rewrite_before(work->text, target->first,
                       "(*(__typeof__(&(%s)))__rpskit_target(%u,sizeof(%s),%d,&(", spelt, site,
                       spelt, target->type->kind == TYPE_FLOATING);
        rewrite_after(work->text, target->last, ")))");
        return true;
    }
    /* The target as it was written, with the checks on its own parts, is read first. */
    bool is_prefix = change->first == change->sign;
    g_autofree char *check =
        is_bit_field(target) ? check_bits(site, target) : open_check(site, target, spelt);
    g_autofree char *closing =
        is_bit_field(target) ? g_strconcat(",", check ? check : "0", NULL) : g_strdup("))");
    if (is_prefix)
        rewrite_drop(work->text, change->sign);
    rewrite_before(work->text, change->first, "(%s", is_bit_field(target) ? "(void)" : check);
    rewrite_after(work->text, change->last, ")");
    g_autofree char *aim = accesses_aim(work, change);
    rewrite_after(work->text, change->part[0]->last, "%s,%s%s(%s)", closing, aim,
                  is_prefix ? change->sign->text : "", spelt);
    return false;
}

/* Each variable with no initialiser gets a pointer declared after it, whose initialiser does the
 * filling. That works wherever a declaration can stand. */
void reads_fill_variables(inserting *work, const node *declaration)
{
    if (!can_declare_more(declaration))
        return;
    EACH_NODE (one, declaration->part[0])
        if (one->symbol->is_automatic && is_in_own_initialiser(one)) {
            rewrite_before(work->text, one->part[1]->first,
                           "(__rpskit_fill((void *)&%s,sizeof %s),", one->sign->text,
                           one->sign->text);
            rewrite_after(work->text, one->last, ")");
        } else if (one->symbol->is_automatic && !one->part[1])
            rewrite_after(work->text, one->last,
                          ",*__rpskit_%td=__rpskit_fill((void *)&%s,sizeof %s)",
                          one->sign - work->function->first, one->sign->text, one->sign->text);
}

/* A jump to a case passes over the declarations of the cases above. Falling through does not. */
void reads_fill_skipped(inserting *work, const node *switch_body)
{
    g_autoptr(GString) fills = g_string_new(NULL);
    EACH_NODE (statement, switch_body->kind == NODE_BLOCK ? switch_body->part[0] : NULL) {
        EACH_NODE (one, statement->kind == NODE_DECLARATION ? statement->part[0] : NULL)
            if (one->symbol->is_automatic && fills->len < LONGEST_FILLS)
                g_string_append_printf(fills, "__rpskit_fill((void *)&%s,sizeof %s);",
                                       one->sign->text, one->sign->text);
        if (fills->len > 0 && token_is_any(statement->first, "case default")) {
            rewrite_before(work->text, statement->first, "if(0){");
            rewrite_after(work->text, statement->last, "%s}", fills->str);
        }
    }
}

static bool note_bare_return(const node *any, void *exits)
{
    if (any->kind == NODE_RETURN && !any->part[0])
        g_ptr_array_add(exits, (void *)any);
    return any->kind != NODE_FUNCTION;
}

void reads_supply_results(inserting *work)
{
    const node *function = work->function;
    const node *body = function->part[1];
    type_kind result = function->symbol->type->of->kind;
    g_autoptr(GPtrArray) exits = g_ptr_array_new();
    tree_walk(body, note_bare_return, exits);
    EACH_NODE (statement, body->part[0])
        if (!statement->next && statement->kind != NODE_RETURN)
            g_ptr_array_add(exits, (void *)body);
    if (!body->part[0])
        g_ptr_array_add(exits, (void *)body);
    g_autofree char *call = rewrite_spell_own_call(function);
    if (result <= TYPE_VOID || token_is(function->sign, "main") || !call || exits->len == 0)
        return;
    rewrite_after(work->text, body_start(function), "typedef __typeof__(%s) __rpskit_result;",
                  call);
    g_autofree char *into = name_of(function);
    EACH (node, way_out, exits) {
        g_autofree char *value =
            work->sites ? g_strdup_printf(
                              "*(__rpskit_result *)__rpskit_no_result(%u,sizeof(__rpskit_result))",
                              reads_add_site(work, READ_NO_RESULT, way_out, into))
                        : g_strdup("(__rpskit_result){0}");
        rewrite_before(work->text, way_out->last, way_out == body ? ";return %s;" : "%s", value);
    }
}
