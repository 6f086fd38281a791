#include "explain/leads.h"

#include "base/text.h"
#include "explain/value_flow.h"

/* In real students' programs, the faulty line tends to be one with much in it. How far back it lies
 * tells little. docs/performance.md has the measure. */
enum { MOST_OPERATORS = 6, FOR_THE_STEP_ITSELF = 6, FOR_READING_INPUT = -5 };

static int weigh(const flow_link *link)
{
    const node *part = link->from->part;
    int operators = 0;
    bool reads_input = false;
    for (const token *next = part->first; next <= part->last; next++) {
        operators += next->kind == TOKEN_SIGN && token_is_written(next) &&
                     strchr("-+*/%<>=!&|[", *next->text);
        reads_input |= token_is_any(next, "scanf gets fgets getchar");
    }
    return MIN(operators, MOST_OPERATORS) + (link->distance == 0) * FOR_THE_STEP_ITSELF +
           reads_input * FOR_READING_INPUT;
}

/* NULL if the link stays within its line. */
static char *put_in_words(const flow_link *link, const token *wrong, bool is_printed)
{
    const token *from = link->from->place;
    const char *outcome = is_printed ? "output" : "result";
    if (link->distance == 0)
        return g_strdup_printf("The wrong %s comes from it.", outcome);
    const token *to = link->to->place;
    if (to->line == from->line && to->file == from->file)
        return NULL;
    g_autofree char *where = to->file == from->file
                                 ? g_strdup_printf("line %d", to->line)
                                 : g_strdup_printf("line %d of another file", to->line);
    static const char *const ways[] = {[FLOW_ITSELF] = "It is part of %s",
                                       [FLOW_VALUE] = "It gives a value to %s",
                                       [FLOW_NO_VALUE] =
                                           "It gives no value to something that %s uses",
                                       [FLOW_RESULT] = "What it returns goes to %s",
                                       [FLOW_CONDITION] = "Its condition decides whether %s runs",
                                       [FLOW_CALL] = "It calls the function that has %s"};
    bool is_loops = link->kind == FLOW_CONDITION && link->from->kind == STEP_TURN;
    GString *words = g_string_new(NULL);
    g_string_printf(words, is_loops ? "Its condition decides how often %s runs" : ways[link->kind],
                    where);
    g_string_append_printf(words,
                           to->line == wrong->line && to->file == wrong->file
                               ? ", and the wrong %s comes from there."
                               : ", and that leads to the wrong %s.",
                           outcome);
    return g_string_free(words, FALSE);
}

void leads_find(const recording *run, guint64 step, finding *found)
{
    g_autoptr(GArray) links = flow_back_from(run, step);
    for (guint i = 0; i < links->len; i++) {
        const flow_link *link = &g_array_index(links, flow_link, i);
        const token *place = link->from->place;
        lead *known = finding_lead(found, place->file, place->line);
        if (link->from->part)
            known->weight = MAX(known->weight, weigh(link) - FOR_READING_INPUT);
        if (!known->how && link->from->part)
            known->how = put_in_words(link, g_array_index(links, flow_link, 0).from->place,
                                      found->has_right_bytes);
    }
}
