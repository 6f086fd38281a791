/* Gives each edit its number, and writes the edits of an expression into the program's text. */
#include "edits/editing.h"

enum { MOST_SITES = 2000, MOST_EDITS = 1500, MOST_TOKENS = 120 };

guint editing_add_site(editing *work, const token *place)
{
    edit_site site = {place->file, place->line};
    if (work->next_site == work->list->sites->len)
        g_array_append_val(work->list->sites, site);
    return work->next_site++;
}

guint editing_add_edit(editing *work, int line, int rank, const char *hint)
{
    GArray *edits = work->list->edits;
    if (work->next_site > MOST_SITES ||
        work->next_edit >= ((guint)(MOST_EDITS - rank * MOST_EDITS / 6)))
        return 0;
    if (++work->next_edit == edits->len)
        g_array_append_vals(
            edits, &(single_edit){work->next_site - 1, line, rank, .hint = g_intern_string(hint)},
            1);
    return g_array_index(edits, single_edit, work->next_edit).dropped ? 0 : work->next_edit;
}

static const char *cast_for(expression_use use)
{
    return use == AS_CONDITION ? "!!" : use == AS_STATEMENT ? "(void)" : "";
}

void editing_offer(editing *work, const token *first, const token *last, int rank, const char *hint,
                   const char *instead)
{
    guint number = editing_add_edit(work, first->line, rank, hint);
    if (!number)
        return;
    g_autofree char *before = rewrite_spell(work->whole->first, first - 1);
    g_autofree char *after = rewrite_spell(last + 1, work->whole->last);
    g_string_append_printf(work->choices,
                           EDIT_MARKER "__rpskit_edit[%u] ? %s(%s %s %s) :", number * LINES_EACH,
                           number, cast_for(work->use), before, instead, after);
}

static bool has_braces(const node *whole)
{
    const token *next = whole->first;
    while (next < whole->last && !token_is(next, "{"))
        next++;
    return next < whole->last;
}

bool editing_begin(editing *work, const node *whole, expression_use use)
{
    if (!whole || whole->last - whole->first > MOST_TOKENS || work->next_site >= MOST_SITES ||
        has_braces(whole))
        return false;
    work->site = editing_add_site(work, whole->first);
    work->choices = g_string_new(NULL);
    work->whole = whole;
    work->use = use;
    return true;
}

void editing_end(editing *work)
{
    g_autoptr(GString) choices = g_steal_pointer(&work->choices);
    rewrite_before(work->text, work->whole->first, "(__rpskit_reach(%u), (%s%s(", work->site,
                   choices->str, cast_for(work->use));
    rewrite_after(work->text, work->whole->last, ")))");
}
