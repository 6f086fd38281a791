#include "explain/leads_to_wrong_step.h"

#include "base/text.h"
#include "explain/value_flow.h"

/* In real students' programs, the faulty line tends to be one that works something out. How far
 * back it lies tells little. docs/performance.md has the measure. */
enum {
    FOR_ANY_LEAD = 20,
    FOR_EACH_SUM = 6,
    MOST_SUMS = 3,
    FOR_COMPARING = 5,
    FOR_READING_INPUT = -8,
    FOR_THE_WRONG_STEP = 13,
    FOR_THE_FAULT_ITSELF = 100, /* more than any other line can weigh */
    FOR_ONLY_PASSING_ON = -9,   /* the wrong step shows a variable, or a function's result */
    FOR_THE_LAYOUT = 12,        /* the wrong step has the right values, and sets them out wrongly */
    FOR_MENDING_THE_CASE = 16,
    FOR_SPOILING_NO_CASE = 13,
    FOR_A_WARNING = 12,
    FOR_SETTING_THE_VALUE = 7,
};

static int weigh_code(const node *part)
{
    int sums = 0;
    bool compares = false;
    bool reads_input = false;
    for (const token *next = part->first; next <= part->last; next++) {
        sums += token_is_written(next) && token_is_any(next, "+ - * / % += -= *= /= %=");
        compares |= token_is_any(next, "< > <= >= == !=");
        reads_input |= token_is_any(next, "scanf gets fgets getchar");
    }
    return FOR_ANY_LEAD + MIN(sums, MOST_SUMS) * FOR_EACH_SUM + compares * FOR_COMPARING +
           reads_input * FOR_READING_INPUT;
}

static bool note_own_call(const node *any, void *found)
{
    const symbol *callee = any->kind == NODE_CALL ? node_callee(any) : NULL;
    *(bool *)found |= callee && callee->definition;
    return true;
}

static int weigh_wrong_step(const node *part, bool shows_variable, slip_kind slip)
{
    bool passes_on = shows_variable;
    tree_walk(part, note_own_call, &passes_on);
    if (slip == SLIP_BETWEEN_VALUES)
        return FOR_THE_WRONG_STEP + FOR_THE_LAYOUT;
    return FOR_THE_WRONG_STEP + passes_on * FOR_ONLY_PASSING_ON;
}

static char *name_line(const token *place, const token *seen_from)
{
    return g_strdup_printf("line %d%s", place->line,
                           place->file == seen_from->file ? "" : " of another file");
}

/* Where a search back through the run starts. */
typedef struct {
    guint64 step;
    const char *words;   /* for that step's own line */
    const char *outcome; /* such as "the wrong output" */
    int weight;          /* what being the start adds to that line */
} trail;

/* NULL if the link stays within its line. */
static char *put_in_words(const flow_link *link, const token *start, const char *outcome)
{
    const token *from = link->from->place;
    const token *to = link->to->place;
    if (to->line == from->line && to->file == from->file)
        return NULL;
    g_autofree char *where = name_line(to, from);
    static const char *const ways[] = {
        [FLOW_ITSELF] = "It is part of %s",
        [FLOW_VALUE] = "It gives a value to %s",
        [FLOW_NO_VALUE] = "It leaves something that %s uses without a proper value",
        [FLOW_RESULT] = "What it returns goes to %s",
        [FLOW_CONDITION] = "Its condition decides whether %s runs",
        [FLOW_CALL] = "It calls the function that has %s"};
    bool is_loops = link->kind == FLOW_CONDITION && link->from->kind == STEP_TURN;
    GString *words = g_string_new(NULL);
    g_string_printf(words, is_loops ? "Its condition decides how often %s runs" : ways[link->kind],
                    where);
    g_string_append_printf(words,
                           to->line == start->line && to->file == start->file
                               ? ", and %s comes from there."
                               : ", and that leads to %s.",
                           outcome);
    return g_string_free(words, FALSE);
}

static void follow(const recording *run, const trail *back, finding *found)
{
    g_autoptr(GArray) links = flow_back_from(run, back->step);
    for (guint i = 0; i < links->len; i++) {
        const flow_link *link = &g_array_index(links, flow_link, i);
        if (!link->from->part)
            continue;
        bool is_start = link->distance == 0;
        lead *known = finding_lead(found, link->from->place->file, link->from->place->line);
        known->weight = MAX(known->weight, weigh_code(link->from->part) + is_start * back->weight);
        if (!known->how)
            known->how = is_start
                             ? g_strdup(back->words)
                             : put_in_words(link, g_array_index(links, flow_link, 0).from->place,
                                            back->outcome);
    }
}

static void follow_skip(const recording *run, guint64 before, finding *found)
{
    const traced_step *skipped = NULL;
    guint64 step = flow_last_skip(run, before, &skipped);
    if (!step)
        return;
    g_autofree char *words = g_strdup_printf("The last time that it ran before the gap in the "
                                             "output, its condition kept line %d from printing.",
                                             skipped->place->line);
    follow(run, &(trail){step, words, "the gap in the output", FOR_THE_WRONG_STEP}, found);
}

void leads_find(const recording *run, guint64 step, bool shows_variable, finding *found)
{
    int index = step ? recording_find(run, step) : -1;
    const traced_step *at = index < 0 ? NULL : moment_call(run->moments->pdata[index])->at;
    bool is_output = found->knows_first_wrong_byte;
    if (found->slip == SLIP_LACKS_A_LINE || found->slip == SLIP_ENDS_EARLY)
        follow_skip(run, found->slip == SLIP_ENDS_EARLY ? run->end : step, found);
    /* The course's own code may have printed it, after the student's last step. */
    if (!at || !at->part || (is_output && !flow_step_prints(at)) ||
        found->slip == SLIP_HAS_NO_PLACE)
        return;
    trail back = {step, "The wrong output comes from it.", "the wrong output",
                  weigh_wrong_step(at->part, shows_variable, found->slip)};
    if (!is_output)
        back = (trail){step, "The wrong result comes from it.", "the wrong result", back.weight};
    else if (found->slip == SLIP_ENDS_EARLY)
        back = (trail){step, "The output stops with what it prints.", "the last of the output"};
    else if (found->slip == SLIP_LACKS_A_LINE)
        back = (trail){step, "It prints what comes in place of the missing line.",
                       "what is printed instead"};
    follow(run, &back, found);
}

void leads_find_for_fault(const recording *run, guint64 step, finding *found)
{
    follow(run, &(trail){step, "The fault happens there.", "the fault", FOR_THE_FAULT_ITSELF},
           found);
}

static int likelihood(const lead *each)
{
    return (each->weight ? each->weight : FOR_ANY_LEAD) +
           !!(each->signs & SIGN_MENDS_THE_CASE) * FOR_MENDING_THE_CASE +
           !!(each->signs & SIGN_SPOILS_NO_CASE) * FOR_SPOILING_NO_CASE +
           !!(each->signs & SIGN_IS_WARNED_OF) * FOR_A_WARNING +
           !!(each->signs & SIGN_SET_THE_VALUE) * FOR_SETTING_THE_VALUE;
}

static int likeliest_first(const void *left, const void *right)
{
    return likelihood(*(lead *const *)right) - likelihood(*(lead *const *)left);
}

GPtrArray *leads_in_order(const finding *found)
{
    GPtrArray *leads = g_ptr_array_new();
    EACH (lead, each, found->leads)
        if (each->how)
            g_ptr_array_add(leads, each);
    g_ptr_array_sort(leads, likeliest_first);
    return leads;
}
