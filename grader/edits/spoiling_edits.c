/* The single edits that should make a right program wrong.
 *
 * An author reads each one that no case catches. So these are a few kinds, which students do get
 * wrong, and none is made where it could not matter. */
#include "edits/editing.h"

#include "base/text.h"

static const char *const operators[][2] = {
    {"<", "<="},  {"<=", "<"}, {">", ">="},  {">=", ">"}, {"==", "!="}, {"!=", "=="}, {"&&", "||"},
    {"||", "&&"}, {"+", "-"},  {"-", "+"},   {"*", "/"},  {"/", "*"},   {"%", "/"},   {"++", "--"},
    {"--", "++"}, {"+=", "="}, {"-=", "+="}, {"*=", "="}, {"/=", "%="},
};

static bool calls(const node *any, const char *names)
{
    const symbol *callee = any->kind == NODE_CALL ? node_callee(any) : NULL;
    return callee && symbol_is_librarys(callee) &&
           token_is_any(node_bare(any->part[0])->first, names);
}

/* Whether no case could see what this call does. */
static bool goes_unseen(const editing *work, const node *call)
{
    const edit_aims *aims = &work->list->aims;
    bool is_for_errors = calls(call, "perror");
    EACH_NODE (argument, call->kind == NODE_CALL ? call->part[1] : NULL)
        is_for_errors |= token_is(argument->first, "stderr");
    return calls(call, "fflush setbuf setvbuf srand sleep usleep __assert_fail") ||
           (is_for_errors && !aims->sees_errors) ||
           (calls(call, "free fclose") && !aims->sees_leaks);
}

static void offer_change(editing *work, const token *at, const char *instead)
{
    int before = 0;
    int all = 0;
    for (const token *next = work->function->first; next <= work->function->last; next++) {
        bool is_same = token_is(next, at->text) && next->line == at->line && token_is_written(next);
        all += is_same;
        before += is_same && next < at;
    }
    static const char *const places[] = {"the first ", "the second ", "the third ", "a later "};
    g_autofree char *hint = g_strdup_printf(
        "%s%s becomes %s", all > 1 ? places[MIN(before, 3)] : "", at->text, instead);
    guint before_it = work->next_edit;
    editing_offer(work, at, at, 0, hint, instead);
    single_edit *made = &g_array_index(work->list->edits, single_edit, work->next_edit);
    if (work->next_edit > before_it) {
        made->changed = at;
        made->instead = g_intern_string(instead);
    }
}

static bool are_alike(const node *one, const node *other)
{
    g_autofree char *first = SPELL(node_bare(one));
    g_autofree char *second = SPELL(node_bare(other));
    return strcmp(first, second) == 0;
}

/* As in `if (a > b) b = a;` and `a > b ? a : b`, where a tie changes nothing. */
static bool chooses_between(const node *test, const node *one, const node *other)
{
    test = node_bare(test);
    return test->kind == NODE_BINARY && token_is_any(test->sign, "< <= > >=") && one && other &&
           ((are_alike(test->part[0], one) && are_alike(test->part[1], other)) ||
            (are_alike(test->part[0], other) && are_alike(test->part[1], one)));
}

static bool only_keeps_extreme(const node *statement)
{
    const node *then = statement->part[1];
    if (then->kind == NODE_BLOCK && then->part[0] && !then->part[0]->next)
        then = then->part[0];
    const node *act = then->kind == NODE_EXPRESSION ? then->part[0] : NULL;
    return statement->kind == NODE_IF && act && node_is(act, NODE_ASSIGN, "=") &&
           chooses_between(statement->part[0], act->part[0], act->part[1]);
}

static void offer_for_constant(editing *work, const token *constant)
{
    if (token_is_any(constant, "true false"))
        offer_change(work, constant, token_is(constant, "true") ? "false" : "true");
    if (constant->is_systems || !text_matches("^(0|[1-9]\\d{0,8})$", constant->text))
        return;
    gint64 value = g_ascii_strtoll(constant->text, NULL, 10);
    for (gint64 other = value ? value - 1 : 1; other <= value + 1; other += 2) {
        g_autofree char *instead = g_strdup_printf("%d", (int)other);
        offer_change(work, constant, instead);
    }
}

static bool offer_for(const node *part, void *context)
{
    editing *work = context;
    /* More room than is needed does no harm, and how much is needed is not in the handout. */
    if (goes_unseen(work, part) || calls(part, "malloc calloc realloc fgets snprintf") ||
        (calls(part, "exit _exit") && !work->list->aims.sees_status))
        return false;
    if (part->kind == NODE_CHOICE && chooses_between(part->part[0], part->part[1], part->part[2]))
        return false;
    if (part->kind == NODE_CONSTANT)
        offer_for_constant(work, part->first);
    if (part->kind < NODE_STEP || part->kind > NODE_ASSIGN || part->sign->is_systems)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (token_is(part->sign, operators[i][0]))
            offer_change(work, part->sign, operators[i][1]);
    return true;
}

static void spoil_expression(editing *work, const node *whole, expression_use use)
{
    if (!whole || goes_unseen(work, whole) || !editing_begin(work, whole, use))
        return;
    guint before = work->next_edit;
    tree_walk(whole, offer_for, work);
    g_autofree char *spelt = SPELL(whole);
    g_autofree char *opposite = g_strdup_printf("!(%s)", spelt);
    /* In this build, memory that was never set holds 0, so leaving out `x = 0` may not show.
     * Grading has its own check for values never set. */
    bool sets_zero = node_is(whole, NODE_ASSIGN, "=") && node_is_false(whole->part[1]);
    if (use == AS_CONDITION && work->next_edit == before && token_is_written(whole->first))
        editing_offer(work, whole->first, whole->last, 0, "the condition is reversed", opposite);
    if (use == AS_STATEMENT && !sets_zero && token_is_written(whole->first))
        editing_offer(work, whole->first, whole->last, 0, "it is left out", "0");
    editing_end(work);
}

/* Whether a first value of 0 is probably overwritten unread, as in `int n = 0; scanf("%d",
 * &n);`. */
static bool is_placeholder(const node *declarator)
{
    return declarator->symbol->is_exposed && declarator->part[1] &&
           node_is_false(declarator->part[1]);
}

static bool spoil_statement(const node *statement, void *context)
{
    editing *work = context;
    node_kind kind = statement->kind;
    const node *value = statement->part[0];
    if (kind >= NODE_IF && kind <= NODE_FOR && kind != NODE_SWITCH &&
        token_is_written(statement->first) && value && !node_is_true(value) &&
        !only_keeps_extreme(statement))
        spoil_expression(work, value, AS_CONDITION);
    if (kind == NODE_FOR)
        spoil_expression(work, statement->part[3], AS_STATEMENT);
    if (kind == NODE_EXPRESSION)
        spoil_expression(work, value, AS_STATEMENT);
    if (kind == NODE_RETURN &&
        (work->list->aims.sees_status || !token_is(work->function->sign, "main")))
        spoil_expression(work, value, AS_VALUE);
    if (kind == NODE_DECLARATOR && statement->symbol->is_automatic &&
        type_is_scalar(statement->symbol->type) && !is_placeholder(statement))
        spoil_expression(work, statement->part[1], AS_VALUE);
    /* The last break of a switch does nothing. */
    const token *after = statement->last + 1;
    if (kind == NODE_JUMP && token_is(statement->first, "break") &&
        token_is_any(after, "case default"))
        offer_step(work, statement->first, statement->first, 0, "; else", "it is left out");
    return kind >= NODE_BLOCK;
}

void spoil_function(editing *work)
{
    tree_walk(work->function->part[1], spoil_statement, work);
}
