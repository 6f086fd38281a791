#include "score/prove_unset.h"

#include "course/kinds.h"
#include "explain/unset_value.h"

#include <string.h>

/* A random bit matches the fill in all ROUNDS rounds, of two runs each, once in 16 million
 * times. */
enum { ROUNDS = 12, SLOW_ROUNDS = 2, MOST_TRIED = 3, MOST_LEADS = 100000 };

/* A read that found the fill. */
typedef struct {
    const test_case *trial;
    guint site;
    gint64 which;    /* as in the event */
    run_terms terms; /* on which to run its case again */
} fill_read;

#define LEAD(leads, index) (&g_array_index(leads, fill_read, index))

static GArray *leads_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(fill_read));
}

unset_evidence *unset_evidence_new(void)
{
    return g_memdup2(&(unset_evidence){leads_new(), case_runs_new()}, sizeof(unset_evidence));
}

void unset_evidence_free(unset_evidence *evidence)
{
    g_array_unref(evidence->leads);
    g_ptr_array_unref(evidence->doubted);
    g_free(evidence);
}

static const read_site *site_of(const build *made, guint index)
{
    return &g_array_index(made->sites, read_site, index);
}

static const case_run *with_checks(const case_run *did)
{
    return did->checked ? did->checked : did;
}

static void add_leads(GArray *leads, const case_run *did)
{
    did = with_checks(did);
    EACH (run_event, event, did->events)
        if (event->kind == EVENT_UNSET && (guint64)event->value < did->linked->made->sites->len &&
            leads->len < MOST_LEADS)
            g_array_append_vals(leads,
                                &(fill_read){did->trial, (guint)event->value, event->other,
                                             case_run_terms_again(did)},
                                1);
}

bool unset_has_lead(const case_run *did)
{
    return events_find(with_checks(did)->events, EVENT_UNSET);
}

static case_run *run_again(runner *checked, const test_case *trial, run_terms terms, fill_kind fill)
{
    terms.options.fill = fill;
    return runner_run_in_place(checked, trial, &terms);
}

/* Whether the case, run again with this fill, gets the same verdict. */
static bool repeats(runner *checked, const verdict *marks, run_terms terms, fill_kind fill)
{
    g_autoptr(case_run) again = run_again(checked, marks->did->trial, terms, fill);
    g_autoptr(verdict) other = verdict_on(again, NULL, NULL);
    /* After a memory error, runs may differ for other reasons. */
    return (marks->tainted && other->tainted) || verdict_same(marks, other);
}

/* Bytes that are merely written out, as a struct's padding is by fwrite, are no use of them. */
static bool is_of_bytes(const verdict *marks)
{
    for (guint i = 0; i < marks->task->checks->len; i++)
        if (marks->marks[i].found && marks->marks[i].found->is_of_bytes)
            return true;
    return false;
}

void unset_gather(unset_evidence *evidence, runner *checked, const verdict *marks,
                  const verdict *plain)
{
    const case_run *did = marks->did;
    add_leads(evidence->leads, did);
    if (!verdict_fails(marks))
        return;
    bool is_doubted = unset_has_lead(did) || (plain && !verdict_same(marks, plain));
    /* Where the plain build cannot help, one failing case is run again with a fill of 0, and stands
     * for the rest. */
    bool has_no_plain =
        marks->tainted || !checked->has_plain || did->trial->suite->kind->runs_plainly;
    if (!is_doubted && has_no_plain && !evidence->has_tried_zero && !case_run_hung(did)) {
        evidence->has_tried_zero = true;
        is_doubted = !repeats(checked, marks, case_run_terms_again(with_checks(did)), FILL_ZERO);
    }
    evidence->may_matter |= is_doubted;
    if (is_doubted && !is_of_bytes(marks) && !case_run_hung(did) &&
        evidence->doubted->len < MOST_TRIED)
        g_ptr_array_add(evidence->doubted, case_run_share(did));
}

static int rounds_for(const run_terms *terms)
{
    return terms->most_seconds > 2 * short_seconds ? SLOW_ROUNDS : ROUNDS;
}

static bool depends_on_fill(runner *checked, const case_run *did)
{
    run_terms terms = case_run_terms_again(with_checks(did));
    g_autoptr(case_run) zeroed = run_again(checked, did->trial, terms, FILL_ZERO);
    g_autoptr(verdict) with_fill = verdict_on(did, NULL, NULL);
    g_autoptr(verdict) with_zero = verdict_on(zeroed, NULL, NULL);
    bool depends =
        !with_zero->tainted && !case_run_hung(zeroed) && !verdict_same(with_fill, with_zero);
    /* Two rounds prove nothing, and more of a slow case would take too long. */
    for (int round = 0; round < ROUNDS && depends; round++)
        depends = rounds_for(&terms) == ROUNDS && repeats(checked, with_fill, terms, FILL_FIRST) &&
                  repeats(checked, with_zero, terms, FILL_ZERO);
    return depends;
}

static bool holds(const GArray *leads, const fill_read *wanted)
{
    for (guint i = 0; i < leads->len; i++)
        if (LEAD(leads, i)->site == wanted->site && LEAD(leads, i)->which == wanted->which)
            return true;
    return false;
}

/* The index of the first lead that is a use of the value. `leads->len` if there is none. */
static guint first_use(const build *made, GArray *leads)
{
    guint at = 0;
    while (at < leads->len && !read_site_is_use(made->sites, LEAD(leads, at)->site))
        at++;
    return at;
}

/* Of one case's leads, leaves only those that are proved. */
static void keep_proved(runner *checked, GArray *leads)
{
    fill_read any = *LEAD(leads, 0);
    for (int turn = 0; turn < 2 * rounds_for(&any.terms); turn++) {
        g_autoptr(case_run) again =
            run_again(checked, any.trial, any.terms, turn % 2 ? FILL_FIRST : FILL_SECOND);
        g_autoptr(GArray) found = leads_new();
        add_leads(found, again);
        for (guint i = leads->len; i-- > 0;)
            if (!holds(found, LEAD(leads, i)))
                g_array_remove_index(leads, i);
        guint use = first_use(checked->made, leads);
        if (use == leads->len || (LEAD(leads, use)->which & UNSET_IS_WIDE))
            return;
    }
}

/* Returns the leads of one case, which start at index `*from`. Moves `*from` past them. */
static GArray *next_case(const GArray *leads, guint *from)
{
    GArray *own = leads_new();
    for (const test_case *trial = LEAD(leads, *from)->trial;
         *from < leads->len && LEAD(leads, *from)->trial == trial; ++*from)
        g_array_append_vals(own, LEAD(leads, *from), 1);
    return own;
}

/* Follows a value back through its copies. */
static finding *explain_lead(const build *made, GArray *leads, guint at, bool is_use)
{
    const fill_read *lead = LEAD(leads, at);
    const read_site *use = site_of(made, is_use ? lead->site : 0);
    const read_site *origin = site_of(made, lead->site);
    for (guint i = at; i-- > 0;) {
        const read_site *copy = site_of(made, LEAD(leads, i)->site);
        if (copy->into && (!origin->name || strcmp(copy->into, origin->name) == 0))
            origin = copy;
    }
    finding *unset = unset_explain(made, use, origin, lead->which & UNSET_IN_HEAP);
    unset->unset_site = is_use ? lead->site : 0;
    return unset;
}

/* For a value that the course's code, or the library, has used. */
static finding *explain_dependence(runner *checked, const case_run *did)
{
    const build *made = checked->made;
    g_autoptr(GArray) copies = leads_new();
    add_leads(copies, did);
    if (copies->len > 0)
        keep_proved(checked, copies);
    return copies->len > 0 ? explain_lead(made, copies, copies->len - 1, false)
                           : unset_explain(made, site_of(made, 0), site_of(made, 0), false);
}

finding *unset_prove(unset_evidence *evidence, runner *checked, const test_case **trial)
{
    const build *made = checked->made;
    for (guint from = 0; from < evidence->leads->len;) {
        g_autoptr(GArray) leads = next_case(evidence->leads, &from);
        *trial = LEAD(leads, 0)->trial;
        if (first_use(made, leads) < leads->len)
            keep_proved(checked, leads);
        if (first_use(made, leads) < leads->len)
            return explain_lead(made, leads, first_use(made, leads), true);
    }
    *trial = NULL;
    EACH (case_run, did, evidence->doubted)
        if (depends_on_fill(checked, did))
            return explain_dependence(checked, did);
    return NULL;
}

void unset_charge(scoresheet *sheet, finding *unset, const test_case *trial)
{
    tally *clean = scoresheet_of_kind(sheet, &clean_run_check);
    g_string_append(unset->message, "\nThe other checks were judged as if it had held 0.");
    g_clear_pointer(&clean->first, finding_free);
    clean->clean = (counts){0};
    scoresheet_count(sheet, clean->check, MARK_WRONG, unset);
    clean->first_case = trial;
}

static GArray *leads_of_visible_cases(runner *checked)
{
    GArray *leads = leads_new();
    const run_terms terms = {{.fill = FILL_FIRST}, short_seconds, short_seconds};
    EACH (test_suite, suite, checked->made->space->work->task->suites) {
        g_autoptr(GPtrArray) open = g_ptr_array_new();
        const test_case *first = suite->cases->len > 0 ? suite->cases->pdata[0] : NULL;
        if (!first || first->hidden)
            continue;
        EACH (test_case, trial, runner_link(checked, suite)->cases)
            if (!trial->hidden)
                g_ptr_array_add(open, trial);
        while (open->len > 0) {
            g_autoptr(GPtrArray) runs = runner_next(checked, open, &terms);
            EACH (case_run, did, runs)
                add_leads(leads, did);
        }
    }
    return leads;
}

/* The first use among `own` whose site one of the case's leads has too; or `own->len`. */
static guint first_shared(const build *made, GArray *own, GArray *of_case)
{
    for (guint i = 0; i < own->len; i++)
        for (guint j = 0; j < of_case->len; j++)
            if (LEAD(own, i)->site == LEAD(of_case, j)->site &&
                read_site_is_use(made->sites, LEAD(own, i)->site))
                return i;
    return own->len;
}

finding *unset_in_run(build *made, GPtrArray *events, char **doubt)
{
    g_autoptr(GArray) own = leads_new();
    EACH (run_event, event, events)
        if (event->kind == EVENT_UNSET && (guint64)event->value < made->sites->len)
            g_array_append_vals(
                own, &(fill_read){.site = (guint)event->value, .which = event->other}, 1);
    guint use = first_use(made, own);
    if (use == own->len)
        return NULL;
    g_autoptr(runner) checked = runner_new(made);
    g_autoptr(GArray) all = leads_of_visible_cases(checked);
    for (guint from = 0; from < all->len;) {
        g_autoptr(GArray) leads = next_case(all, &from);
        if (first_shared(made, own, leads) < own->len)
            keep_proved(checked, leads);
        if (first_shared(made, own, leads) < own->len)
            return explain_lead(made, own, first_shared(made, own, leads), true);
    }
    const read_site *site = site_of(made, LEAD(own, use)->site);
    if ((LEAD(own, use)->which & UNSET_IS_WIDE || site->kind == READ_TEXT) && site->name)
        *doubt = g_strdup_printf("On line %d, `%s` may have been used before it was given a value.",
                                 site->line, site->name);
    return NULL;
}
