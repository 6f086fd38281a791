#include "score/suspect_lines.h"

#include "course/kinds.h"
#include "edits/single_edits.h"
#include "suites/probe.h"
#include "suites/suites.h"

#include <string.h>

enum { MOST_RUNS = 1500, RUNS_FOR_OTHERS = 60, MOST_SUSPECTS = 3, MOST_RANK = 3 };

/* So that a program with long runs, or much output, is tried less often. */
enum { BYTES_IN_A_RUN = 2000, HANG_IN_RUNS = 60, SANITIZED_IN_RUNS = 3 };

/* What is added to a lead's weight, on the scale of explain/leads.c. */
enum { FOR_A_NEW_LEAD = 7, FOR_MENDING_THE_CASE = 8, FOR_SPOILING_NONE = 13 };

typedef struct {
    build *made;
    runner *edited;
    edit_list *list;
    GPtrArray *first, *failing, *passing; /* of test_case; `first` has one of `failing` */
    GPtrArray *suspects;
    GPtrArray *first_events, *passing_events;
    finding *found;
    GHashTable *credited; /* each lead that an edit has added weight to, to how much */
    guint runs;
    guint16 kept; /* an edit that is made beside each other one; or 0 */
} search;

#define SITE(index) (&g_array_index(hunt->list->sites, edit_site, index))
#define EDIT(number) (&g_array_index(hunt->list->edits, single_edit, number))

/* The cases that fail, up to `most` of them. `events` may be NULL. */
static GPtrArray *failures_of(search *hunt, guint edit, GPtrArray *cases, guint most,
                              GPtrArray *events)
{
    probe how = {
        {.edits = {(guint16)edit, hunt->kept}, .is_bounded = true}, most, .events = events};
    GPtrArray *failed = probe_failures(hunt->edited, cases, &how);
    hunt->runs += how.processes * (hunt->made->options.is_plain ? 1 : SANITIZED_IN_RUNS) +
                  HANG_IN_RUNS * how.hangs;
    for (guint i = 0; i < MIN(cases->len, how.processes); i++)
        hunt->runs += (guint)(strlen(((test_case *)cases->pdata[i])->text) / BYTES_IN_A_RUN);
    return failed;
}

static bool all_pass(search *hunt, guint edit, GPtrArray *cases, GPtrArray *events)
{
    g_autoptr(GPtrArray) failed = failures_of(hunt, edit, cases, 1, events);
    return failed->len == 0;
}

static void note_sites(search *hunt, GPtrArray *events, bool of_passes)
{
    EACH (run_event, event, events) {
        guint64 site = (guint64)event->value;
        if (event->kind != EVENT_REACHED || site >= hunt->list->sites->len)
            continue;
        SITE(site)->in_first_failure |= !of_passes;
        SITE(site)->in_a_pass |= of_passes;
    }
}

static bool happens_in_a_pass(const search *hunt, const run_event *mishap)
{
    EACH (run_event, event, hunt->passing_events)
        if (event->kind == mishap->kind && event->value == mishap->value &&
            event->other == mishap->other && strcmp(event->text, mishap->text) == 0)
            return true;
    return false;
}

static void suspect(const search *hunt, const char *file, int line, const char *why)
{
    g_autoptr(finding) place = finding_new(NULL, "%s", "");
    place->file = g_strdup(file);
    place->line = line;
    workspace_quote(hunt->made->space, place);
    EACH (suspect_line, known, hunt->suspects)
        if (known->line == line && strcmp(known->file, place->file) == 0)
            return;
    if (hunt->suspects->len < MOST_SUSPECTS)
        g_ptr_array_add(hunt->suspects,
                        record_copy(&suspect_shape,
                                    &(suspect_line){place->file, line, place->code, (char *)why}));
}

/* What went wrong within the case that is shown. A passing case may excuse it. */
static void point_at_mishaps(const search *hunt)
{
    const run_event *overflow = events_find(hunt->first_events, EVENT_OVERFLOW);
    if (overflow && workspace_source(hunt->made->space, overflow->text) &&
        !happens_in_a_pass(hunt, overflow))
        suspect(hunt, overflow->text, (int)overflow->value,
                "In this case, a result here was too large for its type, and overflowed.");
    const run_event *astray = events_find(hunt->first_events, EVENT_ASTRAY);
    guint64 index = astray ? (guint64)astray->value : G_MAXUINT;
    if (index >= hunt->list->sites->len)
        return;
    const edit_site *site = SITE(index);
    g_autofree char *code = text_line(workspace_source(hunt->made->space, site->file), site->line);
    if (astray->other && !happens_in_a_pass(hunt, astray))
        suspect(hunt, site->file, site->line,
                "In this case, a value here was stored in an int, which cannot hold all of it.");
    if (!astray->other && text_matches("(^|[;){])\\s*[fs]?scanf\\b", code))
        suspect(hunt, site->file, site->line,
                "In this case the input did not fit its format, so it did not read all of "
                "its values.");
}

static void accuse(const search *hunt, guint number)
{
    const single_edit *edit = EDIT(number);
    g_autofree char *why =
        hunt->kept
            ? g_strdup_printf("With small changes to it and to line %d, every visible case passes.",
                              EDIT(hunt->kept)->line)
        : edit->hint ? g_strdup_printf("%s, every visible case passes.", edit->hint)
                     : g_strdup("One small change to it makes every visible case pass.");
    if (hunt->kept && EDIT(hunt->kept)->line == edit->line)
        text_set(&why, "Two small changes to it make every visible case pass.");
    suspect(hunt, SITE(edit->site)->file, edit->line, why);
}

/* The likelier kinds of slip go first, and among those, the edits at lines that no passing case
 * reaches. */
static int turn_of(const search *hunt, const single_edit *edit)
{
    const edit_site *site = SITE(edit->site);
    if (edit->dropped || (!site->in_first_failure && !hunt->kept))
        return -1;
    return 2 * edit->rank + site->in_a_pass;
}

static void credit(const search *hunt, guint number, int weight)
{
    if (hunt->kept || hunt->found->leads->len == 0)
        return;
    lead *mended = finding_lead(hunt->found, SITE(EDIT(number)->site)->file, EDIT(number)->line);
    int before = GPOINTER_TO_INT(g_hash_table_lookup(hunt->credited, mended));
    mended->weight += MAX(weight - before, 0) + (mended->weight ? 0 : FOR_A_NEW_LEAD);
    g_hash_table_insert(hunt->credited, mended, GINT_TO_POINTER(MAX(weight, before)));
    if (!mended->how)
        mended->how =
            g_strdup("One small change to it makes this case pass, though not every case.");
}

static int by_weight(const void *left, const void *right)
{
    return (*(lead *const *)right)->weight - (*(lead *const *)left)->weight;
}

/* Makes suspects of the weightiest leads. A lone lead is the line that the finding already names.
 */
static void follow_leads(const search *hunt)
{
    g_autoptr(GPtrArray) leads = g_ptr_array_new();
    EACH (lead, each, hunt->found->leads)
        if (each->how)
            g_ptr_array_add(leads, each);
    g_ptr_array_sort(leads, by_weight);
    EACH (lead, each, leads)
        if (leads->len > 1)
            suspect(hunt, each->file, each->line, each->how);
}

/* Returns the edit that mends most cases and spoils none, if no edit mends all; or 0. */
static guint try_edits(search *hunt)
{
    guint best = 0;
    guint fewest = hunt->failing->len;
    int found_on = 0;
    for (int turn = 0; turn < 2 * (MOST_RANK + 1); turn++)
        for (guint number = 1; number < hunt->list->edits->len && hunt->runs < MOST_RUNS;
             number++) {
            if (turn_of(hunt, EDIT(number)) != turn || EDIT(number)->line == found_on ||
                !all_pass(hunt, number, hunt->first, NULL))
                continue;
            credit(hunt, number, FOR_MENDING_THE_CASE);
            if (!all_pass(hunt, number, hunt->passing, NULL))
                continue;
            g_autoptr(GPtrArray) left =
                failures_of(hunt, number, hunt->failing, fewest ? fewest : 1, NULL);
            if (left->len < fewest)
                credit(hunt, number, FOR_SPOILING_NONE);
            best = left->len < fewest ? number : best;
            fewest = MIN(fewest, left->len);
            if (left->len == 0) {
                accuse(hunt, number);
                hunt->runs = MAX(hunt->runs, MOST_RUNS - RUNS_FOR_OTHERS);
            }
            found_on = left->len == 0 ? EDIT(number)->line : found_on;
        }
    return fewest > 0 ? best : 0;
}

static void try_second_edits(search *hunt, guint helpful)
{
    g_autoptr(GPtrArray) left = failures_of(hunt, helpful, hunt->failing, 1, NULL);
    hunt->first = left;
    hunt->kept = (guint16)helpful;
    hunt->runs = MOST_RUNS / 2;
    if (left->len > 0)
        try_edits(hunt);
    hunt->first = NULL;
}

static check_result *first_logic_failure(const scoresheet *marks, result *graded)
{
    check_result *of_memory = NULL;
    EACH (check_result, check, graded->checks) {
        const check_kind *kind = assignment_check_named(marks->task, check->id)->kind;
        if (check_failed_by(check, CAUSE_INTERFACE))
            return NULL;
        if (!check->cause || check->detail || kind == &spacing_check || kind->judge)
            continue;
        if (!check_failed_by(check, CAUSE_MEMORY_ERROR) && !check_failed_by(check, CAUSE_LEAK) &&
            !check_failed_by(check, CAUSE_UNINITIALISED))
            return check;
        of_memory = of_memory ? of_memory : check;
    }
    return of_memory;
}

static bool fails_by(const result *graded, cause why)
{
    EACH (check_result, check, graded->checks)
        if (check_failed_by(check, why))
            return true;
    return false;
}

/* Among processes or threads, an edit may pass by mere luck of timing. */
static bool can_be_searched(const build *made, const test_case *trial)
{
    return trial->suite->kind->has_lines && !suite_processes(made, trial->suite);
}

void suspects_find(const scoresheet *marks, result *graded)
{
    check_result *check = marks->task->finds_suspects ? first_logic_failure(marks, graded) : NULL;
    const tally *entry =
        check ? scoresheet_tally(marks, assignment_check_named(marks->task, check->id)) : NULL;
    if (!entry || !entry->first_case || entry->first_case->hidden || entry->first->is_too_small ||
        !can_be_searched(marks->made, entry->first_case))
        return;
    /* Only the sanitizer can tell whether a memory error or a leak has been mended, or
     * whether an edit overruns a block. */
    bool leaks = check_failed_by(check, CAUSE_LEAK);
    g_autoptr(build) made = build_like(
        marks->made,
        (build_options){.is_plain = !check_failed_by(check, CAUSE_MEMORY_ERROR) && !leaks &&
                                    !strstr(marks->made->space->work->source->str, "alloc"),
                        .is_edited = true});
    g_autoptr(edit_list) list =
        edits_compile(made, (edit_aims){fails_by(graded, CAUSE_UNINITIALISED), leaks});
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    g_autoptr(GPtrArray) failing = g_ptr_array_new();
    g_autoptr(GPtrArray) passing = g_ptr_array_new();
    g_autoptr(GPtrArray) first_events = events_new();
    g_autoptr(GPtrArray) passing_events = events_new();
    g_autoptr(GHashTable) credited = g_hash_table_new(NULL, NULL);
    g_autoptr(runner) edited = runner_new(made);
    search hunt = {made,    edited,          list,         first,          failing,
                   passing, check->suspects, first_events, passing_events, entry->first,
                   credited};
    EACH (test_case, trial, marks->played)
        if (!trial->hidden && can_be_searched(marks->made, trial))
            g_ptr_array_add(g_ptr_array_find(marks->failed, trial, NULL) ? failing : passing,
                            trial);
    g_ptr_array_add(first, (void *)entry->first_case);
    /* If the fault does not show in this build, any edit would seem to mend it. */
    if (!list || all_pass(&hunt, 0, first, first_events)) {
        follow_leads(&hunt);
        return;
    }
    g_ptr_array_unref(failures_of(&hunt, 0, passing, G_MAXUINT, passing_events));
    note_sites(&hunt, first_events, false);
    note_sites(&hunt, passing_events, true);
    hunt.runs = 0;
    guint helpful = try_edits(&hunt);
    if (check->suspects->len > 0)
        return;
    point_at_mishaps(&hunt);
    if (check->suspects->len == 0 && helpful)
        try_second_edits(&hunt, helpful);
    follow_leads(&hunt);
}
