#include "explain/value_flow.h"

/* One step of the run. It refers to other steps by their numbers, where 0 is none. */
typedef struct {
    const traced_step *at;
    guint first_read, read_count; /* among the run's flows */
    guint condition, call;        /* the steps that let this step run, and called its function */
    guint begun, returned;        /* if it goes on after a call: the step before, and the return */
    guint distance;               /* plus one, once it has been reached */
} flow_step;

#define STEP(number) (&g_array_index(steps, flow_step, number))
#define FLOW(index) (&g_array_index(run->flows, recorded_flow, index))

static GArray *link_steps(const recording *run, guint64 last)
{
    GArray *steps = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(flow_step)), 1);
    /* The last step of each call that is under way, and of each site in each call. */
    g_autoptr(GArray) stack = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), 1);
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->flows->len; i++) {
        guint level = FLOW(i)->level;
        guint number = steps->len;
        STEP(number - 1)->read_count += level == 0;
        if (level == 0)
            continue;
        if (number > last || level > stack->len || FLOW(i)->value >= run->table->steps->len)
            break;
        flow_step step = {&g_array_index(run->table->steps, traced_step, FLOW(i)->value), i + 1};
        bool goes_on = level + 1 < stack->len;
        g_array_set_size(stack, level + 1);
        step.call = g_array_index(stack, guint, level - 1);
        step.begun = goes_on ? g_array_index(stack, guint, level) : 0;
        const node *before = goes_on ? STEP(number - 1)->at->part : NULL;
        step.returned = before && before->kind == NODE_RETURN && before->part[0] ? number - 1 : 0;
        gsize in_call = (gsize)step.call << 32;
        step.condition = GPOINTER_TO_UINT(
            g_hash_table_lookup(latest, GSIZE_TO_POINTER(in_call | (guint)step.at->governor)));
        g_hash_table_insert(latest, GSIZE_TO_POINTER(in_call | FLOW(i)->value),
                            GUINT_TO_POINTER(number));
        g_array_index(stack, guint, level) = number;
        g_array_append_val(steps, step);
    }
    return steps;
}

typedef struct {
    GArray *steps, *links;
    GHashTable *linked; /* the sites that have a link */
    GQueue pending;
} flow_search;

static void reach(flow_search *search, guint number, guint from, flow_kind kind)
{
    GArray *steps = search->steps;
    if (number == 0 || number >= steps->len || STEP(number)->distance)
        return;
    STEP(number)->distance = STEP(from)->distance + (kind != FLOW_ITSELF || !from);
    (kind == FLOW_ITSELF ? g_queue_push_head : g_queue_push_tail)(&search->pending,
                                                                  GUINT_TO_POINTER(number));
    if (g_hash_table_add(search->linked, (void *)STEP(number)->at))
        g_array_append_vals(
            search->links,
            &(flow_link){STEP(number)->at, STEP(from)->at, kind, STEP(number)->distance - 1}, 1);
}

GArray *flow_back_from(const recording *run, guint64 step)
{
    g_autoptr(GArray) steps = link_steps(run, step);
    g_autoptr(GHashTable) linked = g_hash_table_new(NULL, NULL);
    flow_search search = {steps, g_array_new(FALSE, FALSE, sizeof(flow_link)), linked};
    reach(&search, (guint)step, 0, FLOW_ITSELF);
    for (guint number; (number = GPOINTER_TO_UINT(g_queue_pop_head(&search.pending)));) {
        const flow_step *now = STEP(number);
        reach(&search, now->begun, number, FLOW_ITSELF);
        reach(&search, now->returned, number, FLOW_RESULT);
        for (guint i = 0; i < now->read_count; i++) {
            guint writer = FLOW(now->first_read + i)->value;
            reach(&search, writer & ~WRITER_LEFT_UNSET, number,
                  writer & WRITER_LEFT_UNSET ? FLOW_NO_VALUE : FLOW_VALUE);
        }
        reach(&search, now->condition ? now->condition : now->call, number,
              now->condition ? FLOW_CONDITION : FLOW_CALL);
    }
    return search.links;
}

bool flow_step_prints(const traced_step *at)
{
    for (const token *next = at->part ? at->part->first : NULL; next && next <= at->part->last;
         next++)
        if (token_is_any(next, "printf puts putchar fprintf fputs fputc putc fwrite write vprintf"))
            return true;
    return false;
}

#define SITE(index) (&g_array_index(run->table->steps, traced_step, index))

typedef struct {
    const traced_step *condition, *within;
    const node *branch;
} branch_search;

static bool holds(const node *part, const traced_step *at)
{
    return part && part->first <= at->place && at->place <= part->last;
}

static bool find_branch_holding_step(const node *any, void *context)
{
    branch_search *search = context;
    if (any->kind >= NODE_IF && any->kind <= NODE_FOR && any->part[0] == search->condition->part)
        search->branch = holds(any->part[1], search->within) ? any->part[1] : any->part[2];
    return !search->branch;
}

/* Whether the condition's last run went into the branch that holds the step. `last_run` has the
 * number of each site's last step. */
static bool went_towards(const recording *run, const guint *last_run, int condition,
                         const traced_step *at)
{
    branch_search search = {SITE(condition), at};
    tree_walk(at->function, find_branch_holding_step, &search);
    for (guint i = 0; search.branch && i < run->table->steps->len; i++)
        if (SITE(i)->function == at->function && holds(search.branch, SITE(i)) &&
            last_run[i] > last_run[condition])
            return true;
    return !search.branch;
}

guint64 flow_last_skip(const recording *run, guint64 step, const traced_step **skipped)
{
    g_autoptr(GArray) steps = link_steps(run, step);
    g_autofree guint *last_run = g_new0(guint, run->table->steps->len);
    for (guint number = 1; steps->len > step && number < steps->len; number++)
        last_run[STEP(number)->at - SITE(0)] = number;
    guint latest = 0;
    for (guint i = 0; i < run->table->steps->len; i++) {
        int over = flow_step_prints(SITE(i)) ? SITE(i)->governor : -1;
        while (over >= 0 && !last_run[over])
            over = SITE(over)->governor;
        if (over >= 0 && last_run[over] > MAX(last_run[i], latest) &&
            !went_towards(run, last_run, over, SITE(i))) {
            latest = last_run[over];
            *skipped = SITE(i);
        }
    }
    return latest;
}
