/* The edits that put a statement elsewhere, or join it to another. Each leaves the statement where
 * it is, to be passed over, and runs a copy in the other place. */
#include "edits/editing.h"

enum { MOST_MOVED_TOKENS = 60, FURTHEST_MOVE = 6 };

typedef struct {
    const node *statement;
    char *before, *after;
} wrapping;

/* Queues text to go around a statement, and takes both strings. Two statements may end at one
 * token, so edit_places inserts the queued texts later, from the outside in. */
static void wrap(editing *work, const node *statement, char *before, char *after)
{
    g_array_append_vals(work->wrappings, &(wrapping){statement, before, after}, 1);
}

static int compare_widths(const void *left, const void *right)
{
    const node *one = ((const wrapping *)left)->statement;
    const node *other = ((const wrapping *)right)->statement;
    return (int)((other->last - other->first) - (one->last - one->first));
}

static bool note_unmovable(const node *any, void *found)
{
    *(bool *)found |= any->kind == NODE_LABEL || node_is_loop(any);
    return true;
}

/* A loop in a copy would not be counted, and a label would be there twice. */
static bool is_movable(const node *statement)
{
    bool holds_more = false;
    if (statement)
        tree_walk(statement, note_unmovable, &holds_more);
    return statement && !holds_more && statement->last - statement->first < MOST_MOVED_TOKENS &&
           statement->kind != NODE_DECLARATION && statement->kind != NODE_OTHER &&
           statement->kind != NODE_FUNCTION;
}

/* Runs `code` just before or just after a statement, if the edit is chosen. */
static void run_beside(editing *work, guint number, const node *statement, bool is_after,
                       const char *code)
{
    bool may_wrap = statement->kind != NODE_DECLARATION && statement->kind != NODE_LABEL;
    g_autofree char *guarded = g_strdup_printf(EDIT_MARKER "if (__rpskit_edit[%u]) {%s}",
                                               number * LINES_EACH, number, code);
    wrap(work, statement, g_strconcat(may_wrap ? "{" : "", is_after ? "" : guarded, NULL),
         g_strconcat(is_after ? guarded : "", may_wrap ? "}" : "", NULL));
}

/* Runs `moved` beside another statement, and not in its own place. */
static void move(editing *work, guint number, const node *moved, const node *beside, bool is_after)
{
    if (!number)
        return;
    g_autofree char *copy = SPELL(moved);
    wrap(work, moved, g_strdup_printf("{if (!__rpskit_edit[%u]) {", number), g_strdup("}}"));
    run_beside(work, number, beside, is_after, copy);
}

/* Adds an edit that is tried only if a run gets to the statement `reached`. Returns its number, or
 * 0. */
static guint offer_at(editing *work, const node *reached, const token *blamed, int rank,
                      const char *hint)
{
    guint site = editing_add_site(work, blamed);
    guint number = editing_add_edit(work, blamed->line, rank, hint);
    if (number)
        wrap(work, reached, g_strdup_printf("{__rpskit_reach(%u);", site), g_strdup("}"));
    return number;
}

static void offer_move(editing *work, const node *reached, const node *moved, const node *beside,
                       bool is_after, int rank)
{
    if (!is_movable(moved) || !beside || beside->kind == NODE_LABEL)
        return;
    bool needs_braces =
        beside != reached && beside->kind != NODE_BLOCK && beside->last == reached->last;
    bool goes_in = beside != reached && moved != reached;
    const char *hint = needs_braces && is_after
                           ? "With braces { } around it and the body next to it"
                       : needs_braces ? "If it is inside the loop that follows it"
                       : goes_in      ? "If it is inside the braces next to it"
                       : moved->first > reached->first && moved->last <= reached->last
                           ? "If it is outside the braces that it is in"
                       : is_after ? "If it comes later"
                                  : "If it comes sooner";
    move(work, offer_at(work, reached, moved->first, rank, hint), moved, beside, is_after);
}

static const node *first_of(const node *body)
{
    return body->kind == NODE_BLOCK ? body->part[0] : NULL;
}

static const node *last_of(const node *body)
{
    const node *last = first_of(body);
    while (last && last->next)
        last = last->next;
    return last;
}

/* Offers the next statement as the body, where a stray semicolon is the body now, as in `if (n >
 * 0);`. */
static void offer_joining(editing *work, const node *control, const node *body)
{
    const node *meant = control->next;
    guint number = meant && meant->kind != NODE_DECLARATION && meant->kind != NODE_LABEL
                       ? offer_at(work, control, body->first, 0, "Without the semicolon at its end")
                       : 0;
    move(work, number, meant, body, true);
}

typedef struct {
    const symbol *variable;
    bool is_changed;
} change_search;

static bool note_change(const node *any, void *context)
{
    change_search *search = context;
    search->is_changed |=
        (any->kind == NODE_ASSIGN || any->kind == NODE_STEP || node_is(any, NODE_UNARY, "&")) &&
        node_bare(any->part[0])->symbol == search->variable;
    return true;
}

/* A loop may lack the statement that moves it on. */
static void offer_steps(editing *work, const node *loop)
{
    for (const token *next = loop->part[0]->first; next <= loop->part[0]->last; next++) {
        change_search search = {next->means};
        tree_walk(loop, note_change, &search);
        if (!next->means || next->means->kind != SYMBOL_VARIABLE || search.is_changed ||
            !type_is_scalar(next->means->type))
            continue;
        for (const char *const *step = (const char *[]){"++", "--", "/= 10", NULL}; *step; step++) {
            g_autofree char *code = g_strdup_printf("%s %s;", next->text, *step);
            bool suits = **step != '/' || next->means->type->kind == TYPE_INTEGER;
            guint number =
                suits ? offer_at(work, loop, loop->sign, 1, "With one more statement in this loop")
                      : 0;
            if (number)
                run_beside(work, number, loop->part[1], true, code);
        }
    }
}

/* An if may have been meant for a while, and a while for an if. */
static void offer_other_control(editing *work, const node *control)
{
    bool is_if = control->kind == NODE_IF && !control->part[2] && is_movable(control);
    guint number =
        is_if || control->kind == NODE_WHILE ? offer_at(work, control, control->first, 2, NULL) : 0;
    if (!number)
        return;
    g_autofree char *test = SPELL(control->part[0]);
    g_autofree char *body = SPELL(control->part[1]);
    g_autofree char *again =
        g_strdup_printf("while (__rpskit_reach(%u), %s) %s", work->next_site - 1, test, body);
    run_beside(work, number, control->part[1], true, is_if ? again : "break;");
}

static void offer_for_control(editing *work, const node *before, const node *control)
{
    const node *tail = control;
    for (; tail->kind == NODE_IF && tail->part[2] && tail->part[2]->kind == NODE_IF;
         tail = tail->part[2]) {
        /* The `if` after this `else` may have been meant to run without the `else`. */
        guint number =
            is_movable(tail->part[2]) ? offer_at(work, control, tail->part[2]->first, 1, NULL) : 0;
        g_autofree char *copy = SPELL(tail->part[2]);
        if (number)
            run_beside(work, number, tail->part[1], true, copy);
    }
    const node *body = tail->kind == NODE_IF && tail->part[2] ? tail->part[2] : tail->part[1];
    if (body->kind == NODE_OTHER && body->first == body->last && control->kind != NODE_DO) {
        offer_joining(work, control, body);
        return;
    }
    bool lacks_braces = body->kind != NODE_BLOCK;
    offer_move(work, control, control->next, body, true, lacks_braces ? 1 : 2);
    offer_move(work, control, last_of(body), control, true, 2);
    offer_move(work, control, first_of(control->part[1]), control, false, 2);
    if (node_is_loop(control) || control->part[1]->kind == NODE_BLOCK)
        offer_move(work, control, before, control->part[1], false, 2);
    offer_other_control(work, control);
    if (node_is_loop(control) && control->part[0])
        offer_steps(work, control);
}

void edit_places(editing *work, const node *block)
{
    g_autoptr(GArray) wrappings = work->wrappings = g_array_new(FALSE, FALSE, sizeof(wrapping));
    const node *before = NULL;
    EACH_NODE (statement, block->part[0]) {
        bool is_simple = statement->kind == NODE_EXPRESSION || statement->kind == NODE_IF;
        int rank = statement->kind == NODE_EXPRESSION ? 1 : 2;
        for (const node *later = statement->next; is_simple && later && rank < FURTHEST_MOVE;
             later = later->next, rank++)
            offer_move(work, statement, statement, later, true, MIN(rank, 3));
        if (statement->kind == NODE_IF && statement->next &&
            statement->next->kind == NODE_EXPRESSION)
            offer_move(work, statement, statement->next, statement, false, 2);
        if (statement->kind >= NODE_IF && statement->kind <= NODE_FOR &&
            statement->kind != NODE_SWITCH && token_is_written(statement->first))
            offer_for_control(work, before, statement);
        before = statement;
    }
    g_array_sort(wrappings, compare_widths);
    for (guint i = 0; i < wrappings->len; i++) {
        wrapping *each = &g_array_index(wrappings, wrapping, i);
        rewrite_before(work->text, each->statement->first, "%s", each->before);
        rewrite_after(work->text, each->statement->last, "%s", each->after);
        g_free(each->before);
        g_free(each->after);
    }
}
