/* The single edits of one expression. */
#include "edits/editing.h"

#include "base/text.h"

enum { MOST_OTHER_NAMES = 4 };

/* An operator, and then what it may have been meant for. */
static const char *const slips[][5] = {
    {"<", "<=", ">", "+ 1 <"},
    {"<=", "<", ">=", "=="},
    {">", ">=", "<", "=="},
    {">=", ">", "<=", "=="},
    {"==", "!=", "<=", ">="},
    {"!=", "==", "<", ">"},
    {"&&", "||"},
    {"||", "&&"},
    {"&", "&&"},
    {"|", "||"},
    {"!", ""},
    {"+", "-", "*"},
    {"-", "+"},
    {"*", "/", "+"},
    {"/", "%", "*", "* 1.0 /"},
    {"%", "/"},
    {"++", "--"},
    {"--", "++"},
    {"=", "+=", "=="},
    {"+=", "=", "-="},
    {"-=", "+=", "="},
    {"*=", "=", "+="},
    {"/=", "%=", "-="},
    {"%=", "/="},
};

static G_GNUC_PRINTF(5, 6) void offer(editing *work, const token *first, const token *last,
                                      int rank, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *instead = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    editing_offer(work, first, last, rank, NULL, instead);
}

/* Offers one edit that replaces every use of an operator in a condition, since a student may repeat
 * a slip. */
static void offer_everywhere(editing *work, const token *sign, const char *instead)
{
    g_autoptr(GString) rest = g_string_new(NULL);
    int count = 0;
    for (const token *next = work->whole->first; next <= work->whole->last; next++) {
        bool is_same = token_is(next, sign->text) && !next->is_systems;
        if (is_same && next < sign)
            return;
        count += is_same;
        if (next >= sign)
            g_string_append_printf(rest, " %s", is_same ? instead : next->text);
    }
    if (count > 1)
        offer(work, sign, work->whole->last, 1, "%s", rest->str);
}

static void offer_other_operators(editing *work, const node *operation)
{
    const token *sign = operation->sign;
    bool is_of_pointers = operation->kind == NODE_BINARY && token_is_any(sign, "+ -") &&
                          type_has_elements(operation->part[1]->type);
    if (is_of_pointers || (operation->kind == NODE_UNARY && !token_is(sign, "!")))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        if (!token_is(sign, slips[i][0]))
            continue;
        for (int j = 1; slips[i][j]; j++) {
            bool suits_types = token_is(sign, "=")
                                   ? (j == 2) == (work->use == AS_CONDITION) &&
                                         (j == 2 || operation->type->kind <= TYPE_FLOATING)
                                   : *slips[i][j] != '%' || operation->type->kind == TYPE_INTEGER;
            if (suits_types)
                offer(work, sign, sign, j > 1, "%s", slips[i][j]);
        }
        if (work->use == AS_CONDITION)
            offer_everywhere(work, sign, slips[i][1]);
    }
}

static bool is_same_type(const c_type *one, const c_type *other)
{
    return one == other || (one->kind == other->kind && one->kind != TYPE_RECORD &&
                            g_strcmp0(one->word, other->word) == 0 &&
                            (!one->of || !other->of || is_same_type(one->of, other->of)));
}

static void offer_other_names(editing *work, const node *name)
{
    int offered = 0;
    if (!name->symbol || !g_ptr_array_find(work->variables, name->symbol, NULL))
        return;
    for (guint i = work->variables->len; i-- > 0 && offered < MOST_OTHER_NAMES;) {
        const symbol *other = work->variables->pdata[i];
        if (other->name != name->symbol->name && is_same_type(other->type, name->type)) {
            offer(work, name->first, name->last, 3, "%s", other->name);
            offered++;
        }
    }
}

static void offer_other_members(editing *work, const node *use)
{
    const c_type *record = token_is(use->sign, ".") ? use->part[0]->type : use->part[0]->type->of;
    g_autoptr(GList) names =
        record && record->members
            ? g_list_sort(g_hash_table_get_keys(record->members), (GCompareFunc)strcmp)
            : NULL;
    int offered = 0;
    for (GList *name = names; name && offered < MOST_OTHER_NAMES; name = name->next) {
        const symbol *other = g_hash_table_lookup(record->members, name->data);
        bool tests_function_pointer =
            use->type->of && use->type->of->kind == TYPE_FUNCTION && work->use == AS_CONDITION;
        if (!token_is(use->last, other->name) &&
            (is_same_type(other->type, use->type) ||
             (tests_function_pointer && other->type->kind == TYPE_POINTER))) {
            offered++;
            offer(work, use->last, use->last, 2, "%s", other->name);
        }
    }
}

/* Offers, in place of a constant, the function's other constants of that kind, and values that any
 * program may want. */
static void offer_known_constants(editing *work, const token *constant)
{
    bool is_letter = constant->kind == TOKEN_CHARACTER;
    int offered = 0;
    EACH (token, other, work->constants)
        if (other->kind == constant->kind && !token_is(other, constant->text) &&
            !token_is_any(other, "0 1") && offered++ < MOST_OTHER_NAMES)
            offer(work, constant, constant, other->kind == TOKEN_NAME ? 2 : 3, "%s", other->text);
    if (is_letter) {
        offer(work, constant, constant, 3, token_is(constant, "'\\n'") ? "' '" : "'\\n'");
        offer(work, constant, constant, 2, token_is(constant, "'0'") ? "0" : "(%s + 1)",
              constant->text);
    } else if (constant->kind == TOKEN_NUMBER && !token_is_any(constant, "0 1")) {
        offer(work, constant, constant, 2, strchr(constant->text, '.') ? "(%s - 1)" : "(%s * 10)",
              constant->text);
        offer(work, constant, constant, 2, strchr(constant->text, '.') ? "(%s + 1)" : "(%s / 10)",
              constant->text);
    }
}

static void offer_swap(editing *work, const node *left, const node *right, int rank)
{
    g_autofree char *one = SPELL(left);
    g_autofree char *between = rewrite_spell(left->last + 1, right->first - 1);
    g_autofree char *other = SPELL(right);
    bool are_numbers = left->type->kind == TYPE_INTEGER && right->type->kind == TYPE_INTEGER;
    if ((are_numbers || is_same_type(left->type, right->type)) && left->kind != NODE_STRING)
        offer(work, left->first, right->last, rank, "(%s) %s (%s)", other, between, one);
}

static void offer_within(editing *work, const node *part, int rank, const char *before,
                         const char *after)
{
    g_autofree char *spelt = SPELL(part);
    offer(work, part->first, part->last, rank, "%s %s %s", before, spelt, after);
}

static void offer_off_by_one(editing *work, const node *number, int rank)
{
    g_autofree char *spelt = SPELL(number);
    bool is_computed_integer = number->kind != NODE_CONSTANT && !number->first->is_systems &&
                               number->type->kind == TYPE_INTEGER;
    for (int step = -1; step <= 1 && is_computed_integer; step += 2)
        offer(work, number->first, number->last, rank, "((%s) + %d)", spelt, step);
}

/* One side of && or || may lack its comparison, as in `c == 'q' || 'Q'`. */
static void offer_for_test(editing *work, const node *side, const node *other)
{
    if (side->kind == NODE_BINARY || side->kind == NODE_BRACKETS || side->kind == NODE_UNARY)
        return;
    g_autofree char *comparison = other->kind == NODE_BINARY && token_is_any(other->sign, "== !=")
                                      ? rewrite_spell(other->first, other->sign)
                                      : NULL;
    if (comparison && is_same_type(side->type, other->part[1]->type))
        offer_within(work, side, 0, comparison, "");
}

static void offer_for_operands(editing *work, const node *operation)
{
    const node *left = operation->part[0];
    const node *right = operation->part[1];
    if (token_is_any(operation->sign, "&& ||")) {
        offer_for_test(work, left, right);
        offer_for_test(work, right, left);
    }
    bool can_be_stored_to =
        right->kind == NODE_INDEX || right->kind == NODE_MEMBER ||
        node_is(right, NODE_UNARY, "*") ||
        (right->kind == NODE_NAME && right->symbol && right->symbol->kind == SYMBOL_VARIABLE);
    if (token_is_any(operation->sign, "- / %") ||
        (token_is(operation->sign, "=") && can_be_stored_to))
        offer_swap(work, left, right, operation->kind == NODE_ASSIGN ? 3 : 2);
    if (token_is_any(operation->sign, "/ % * <= >= == =") &&
        !(operation->kind == NODE_ASSIGN && right->kind == NODE_CALL))
        offer_off_by_one(work, right, 2);
}

/* i++ for ++i, and *p++ for (*p)++. */
static void offer_other_steps(editing *work, const node *step)
{
    g_autofree char *operand = SPELL(step->part[0]);
    const char *sign = step->sign->text;
    bool is_before = step->sign == step->first;
    if (step != work->whole || work->use != AS_STATEMENT)
        offer(work, step->first, step->last, 0, "%s %s", is_before ? operand : sign,
              is_before ? sign : operand);
    if (!is_before && step->first > work->whole->first && token_is(step->first - 1, "*") &&
        step->type->kind == TYPE_POINTER)
        offer(work, step->first - 1, step->last, 1, "(*%s)%s", operand, sign);
}

static void offer_other_constants(editing *work, const token *constant)
{
    if (!constant->is_systems && constant->kind != TOKEN_STRING)
        offer_known_constants(work, constant);
    bool is_truth =
        token_is_any(constant, "true false") ||
        (constant->is_systems && token_is_any(constant, "0 1") && !constant[-1].is_systems);
    if (is_truth)
        offer(work, constant, constant, 0, "!%s", constant->text);
    for (int step = -1;
         step <= 1 && !constant->is_systems && text_matches("^\\d{1,9}$", constant->text);
         step += 2)
        offer(work, constant, constant, 1, "(%s + %d)", constant->text, step);
}

/* A search for the largest or the smallest cannot start from 0. */
static void offer_other_starts(editing *work, const node *value)
{
    if (token_is(value->first, "0")) {
        offer(work, value->first, value->last, 3, "-1000000000");
        offer(work, value->first, value->last, 3, "1000000000");
    }
}

static void offer_other_indexes(editing *work, const node *element)
{
    const node *index = element->part[1];
    const node *row = element->part[0]->kind == NODE_INDEX ? element->part[0]->part[1] : NULL;
    if (index->kind == NODE_NAME)
        offer(work, index->first, index->last, 2, "0");
    offer_off_by_one(work, index, 2);
    if (row && row->first == row->last && index->first == index->last)
        offer(work, row->first, index->last, 1, "%s][%s", index->first->text, row->first->text);
}

/* a + b / 2 may have been meant for (a + b) / 2. */
static void offer_regrouping(editing *work, const node *sum)
{
    const node *right = sum->part[1];
    if (right->kind != NODE_BINARY || !token_is_any(right->sign, "* / %") ||
        sum->type->kind == TYPE_POINTER)
        return;
    g_autofree char *spelt = rewrite_spell(sum->first, right->part[0]->last);
    offer(work, sum->first, right->part[0]->last, 1, "(%s)", spelt);
}

/* %c and %[ take the newline that the answer before left, unless a space skips it. */
static void offer_spaced_format(editing *work, const token *format)
{
    g_autofree char *spaced = g_strconcat("\" ", format->text + 1, NULL);
    if (text_matches("^\"%[c[]", format->text))
        editing_offer(work, format, format, 0, "With a space at the start of its format", spaced);
}

static bool offer_for(const node *part, void *context)
{
    editing *work = context;
    if (part->kind == NODE_CONSTANT || part->kind == NODE_STRING ||
        (part->kind == NODE_NAME && part->symbol && part->symbol->kind == SYMBOL_CONSTANT))
        offer_other_constants(work, part->first);
    if (part->sign->is_systems)
        return true;
    if (part->kind >= NODE_UNARY && part->kind <= NODE_ASSIGN)
        offer_other_operators(work, part);
    if (part->kind == NODE_NAME)
        offer_other_names(work, part);
    if (part->kind == NODE_MEMBER)
        offer_other_members(work, part);
    if (part->kind == NODE_BINARY || part->kind == NODE_ASSIGN)
        offer_for_operands(work, part);
    if (part->kind == NODE_STEP)
        offer_other_steps(work, part);
    EACH_NODE (argument, part->kind == NODE_CALL ? part->part[1] : NULL) {
        offer_off_by_one(work, argument, 3);
        if (!argument->next && node_callee(part) &&
            g_str_has_suffix(node_callee(part)->name, "alloc"))
            offer_within(work, argument, 0, "8 * (", ")");
        if (argument->kind == NODE_STRING && token_is_any(part->first, "scanf fscanf"))
            offer_spaced_format(work, argument->first);
        if (argument->next)
            offer_swap(work, argument, argument->next, 1);
    }
    if (part->kind == NODE_INDEX)
        offer_other_indexes(work, part);
    if (part->kind == NODE_BINARY && token_is_any(part->sign, "+ -"))
        offer_regrouping(work, part);
    if (part->first == work->whole->last && token_is_any(part->first - 1, "= return"))
        offer_other_starts(work, part);
    return true;
}

void edit_expression(editing *work, const node *whole, expression_use use)
{
    if (!editing_begin(work, whole, use))
        return;
    tree_walk(whole, offer_for, work);
    g_autofree char *spelt = SPELL(whole);
    if (use == AS_VALUE)
        offer_off_by_one(work, whole, 2);
    else if (use == AS_CONDITION)
        offer(work, whole->first, whole->last, 2, "!(%s)", spelt);
    else if (whole->kind == NODE_CALL)
        editing_offer(work, whole->first, whole->last, 0, "Without a call that is on it", "0");
    else
        offer(work, whole->first, whole->last, 2, "0");
    editing_end(work);
    if (whole->kind == NODE_ASSIGN && token_is_any(whole->sign, "= += -="))
        edit_narrowing(work, whole->part[0]->type, whole->part[1]);
}

void edit_narrowing(editing *work, const c_type *stored, const node *value)
{
    bool is_wider =
        value->type->kind == TYPE_FLOATING ||
        (value->type->kind == TYPE_INTEGER && g_strcmp0(value->type->word, "long") == 0);
    if (stored->kind != TYPE_INTEGER || g_strcmp0(stored->word, "int") != 0 || !is_wider)
        return;
    rewrite_before(work->text, value->first, "({__auto_type __rpskit_whole = (");
    rewrite_after(work->text, value->last,
                  "); if (__rpskit_whole != (int)__rpskit_whole && __rpskit_whole != "
                  "(unsigned)__rpskit_whole) __rpskit_cut(%u); __rpskit_whole;})",
                  editing_add_site(work, value->first));
}
