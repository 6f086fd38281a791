#include "score/suspect_lines.h"

#include "course/kinds.h"
#include "edits/single_edits.h"
#include "explain/leads_to_wrong_step.h"
#include "explain/warnings_and_habits.h"
#include "suites/probe_edited_program.h"
#include "suites/suites.h"

#include <string.h>

enum { MOST_RUNS = 1500, RUNS_FOR_OTHERS = 60, MOST_SUSPECTS = 3, MOST_RANK = 3 };

/* Much output, a hang or a sanitized run counts as several runs, so a slow program gets fewer
 * tries. */
enum { BYTES_IN_A_RUN = 2000, HANG_IN_RUNS = 60, SANITIZED_IN_RUNS = 3 };

struct suspect_search {
    const scoresheet *marks;
    const rubric_check *check;
    edit_aims aims;
    GThread *compiling;
    build *made;
    runner *edited;
    edit_list *list;
    GPtrArray *first, *failing, *passing; /* of test_case; `first` has one of `failing` */
    GPtrArray *suspects;
    GPtrArray *first_events, *passing_events;
    finding *found;
    guint runs;
    bool leaves_a_slip; /* in spacing or an unset value, which this search does not see */
    guint16 kept;       /* an edit that is made beside each other one; or 0 */
};

#define SITE(index) (&g_array_index(hunt->list->sites, edit_site, index))
#define EDIT(number) (&g_array_index(hunt->list->edits, single_edit, number))

/* The cases that fail, up to `most` of them. `events` may be NULL. */
static GPtrArray *failures_of(suspect_search *hunt, guint edit, GPtrArray *cases, guint most,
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

static bool all_pass(suspect_search *hunt, guint edit, GPtrArray *cases, GPtrArray *events)
{
    g_autoptr(GPtrArray) failed = failures_of(hunt, edit, cases, 1, events);
    return failed->len == 0;
}

static void note_sites(suspect_search *hunt, GPtrArray *events, bool of_passes)
{
    EACH (run_event, event, events) {
        guint64 site = (guint64)event->value;
        if (event->kind != EVENT_REACHED || site >= hunt->list->sites->len)
            continue;
        SITE(site)->in_first_failure |= !of_passes;
        SITE(site)->in_a_pass |= of_passes;
    }
}

static bool happens_in_a_pass(const suspect_search *hunt, const run_event *mishap)
{
    EACH (run_event, event, hunt->passing_events)
        if (event->kind == mishap->kind && event->value == mishap->value &&
            event->other == mishap->other && strcmp(event->text, mishap->text) == 0)
            return true;
    return false;
}

static void suspect(const suspect_search *hunt, const char *file, int line, const char *why)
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

/* Suspects the lines where the shown case overflowed, lost part of a value or misread its input. An
 * overflow or a loss that also happens in a passing case is ignored. */
static void point_at_mishaps(const suspect_search *hunt)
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

static void accuse(const suspect_search *hunt, guint number)
{
    const single_edit *edit = EDIT(number);
    g_autofree char *claim =
        hunt->kept
            ? g_strdup_printf("With small changes to it and to line %d, every visible case passes",
                              EDIT(hunt->kept)->line)
        : edit->hint ? g_strdup_printf("%s, every visible case passes", edit->hint)
                     : g_strdup("One small change to it makes every visible case pass");
    if (hunt->kept && EDIT(hunt->kept)->line == edit->line)
        text_set(&claim, "Two small changes to it make every visible case pass");
    g_autofree char *why = g_strconcat(claim, hunt->leaves_a_slip ? " this check." : ".", NULL);
    suspect(hunt, SITE(edit->site)->file, edit->line, why);
}

/* The likelier kinds of slip go first, and among those, the edits at lines that no passing case
 * reaches. */
static int turn_of(const suspect_search *hunt, const single_edit *edit)
{
    const edit_site *site = SITE(edit->site);
    if (edit->dropped || (!site->in_first_failure && !hunt->kept))
        return -1;
    return 2 * edit->rank + site->in_a_pass;
}

static void credit(const suspect_search *hunt, guint number, guint sign)
{
    if (hunt->kept || hunt->found->leads->len == 0)
        return;
    lead *mended = finding_lead(hunt->found, SITE(EDIT(number)->site)->file, EDIT(number)->line);
    mended->signs |= sign;
    const char *hint = EDIT(number)->hint;
    if (!mended->how)
        mended->how = g_strdup_printf("%s, this case passes, though not every case.",
                                      hint ? hint : "With one small change to it");
}

static bool is_among(GPtrArray *places, const char *file, int line)
{
    g_autofree char *place = g_strdup_printf("%s:%d", file, line);
    return strings_contain(places, place);
}

/* A line whose result is lost, such as a change to a parameter, is one that no output depends on.
 * So a warning makes a lead of any line that ran. */
static void note_warnings(const suspect_search *hunt)
{
    g_autoptr(GPtrArray) doubted = warnings_doubted_lines(hunt->marks->made);
    for (guint i = 0; hunt->list && hunt->found->leads->len > 0 && i < hunt->list->sites->len; i++)
        if (SITE(i)->in_first_failure && is_among(doubted, SITE(i)->file, SITE(i)->line)) {
            lead *warned = finding_lead(hunt->found, SITE(i)->file, SITE(i)->line);
            warned->how = warned->how
                              ? warned->how
                              : g_strdup("It ran in this case, and may not do what you meant.");
        }
    EACH (lead, each, hunt->found->leads)
        each->signs |= is_among(doubted, each->file, each->line) ? SIGN_IS_WARNED_OF : 0;
}

/* Makes suspects of the likeliest leads. */
static void follow_leads(const suspect_search *hunt)
{
    note_warnings(hunt);
    g_autoptr(GPtrArray) leads = leads_in_order(hunt->found);
    /* A lone lead is the line that the finding already names, if it names any. */
    EACH (lead, each, leads)
        if (leads->len > 1 || !hunt->found->line)
            suspect(hunt, each->file, each->line, each->how);
}

/* A memory error stops the traced run, so the output that it spoils has no leads. */
static void blame_memory_error(const suspect_search *hunt)
{
    const finding *error = scoresheet_of_kind(hunt->marks, &clean_run_check)->first;
    if (hunt->suspects->len > 0 || !scoresheet_tally(hunt->marks, hunt->check)->first_is_tainted ||
        !error || error->hidden || !error->line || error->why != CAUSE_MEMORY_ERROR)
        return;
    suspect_line there = {error->file, error->line, error->code,
                          "It has a memory error, which may be what spoils the output."};
    g_ptr_array_add(hunt->suspects, record_copy(&suspect_shape, &there));
}

/* Accuses the line of each edit that mends every case, and then returns 0. If no edit does, returns
 * the one that mends most cases and spoils none, or 0. */
static guint try_edits(suspect_search *hunt)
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
            credit(hunt, number, SIGN_MENDS_THE_CASE);
            if (!all_pass(hunt, number, hunt->passing, NULL))
                continue;
            g_autoptr(GPtrArray) left =
                failures_of(hunt, number, hunt->failing, fewest ? fewest : 1, NULL);
            if (left->len < fewest)
                credit(hunt, number, SIGN_SPOILS_NO_CASE);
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

static void try_second_edits(suspect_search *hunt, guint helpful)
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

static bool any_check_fails_by(const result *graded, cause why)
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

static void *compile_edits(void *item)
{
    suspect_search *hunt = item;
    return edits_compile(hunt->made, hunt->aims);
}

suspect_search *suspects_begin(const scoresheet *marks, result *graded)
{
    check_result *check = marks->task->finds_suspects ? first_logic_failure(marks, graded) : NULL;
    const tally *entry =
        check ? scoresheet_tally(marks, assignment_check_named(marks->task, check->id)) : NULL;
    if (!entry || !entry->first_case || entry->first_case->hidden || entry->first->is_too_small ||
        !can_be_searched(marks->made, entry->first_case))
        return NULL;
    /* Only the sanitizer can tell whether a memory error or a leak has been mended, or
     * whether an edit overruns a block. */
    bool leaks = check_failed_by(check, CAUSE_LEAK);
    bool is_plain = !check_failed_by(check, CAUSE_MEMORY_ERROR) && !leaks &&
                    !strstr(marks->made->space->work->source->str, "alloc");
    bool has_unset = any_check_fails_by(graded, CAUSE_UNINITIALISED);
    bool mends_unset = check_failed_by(check, CAUSE_UNINITIALISED);
    const tally *spacing = scoresheet_of_kind(marks, &spacing_check);
    suspect_search *hunt = g_new(suspect_search, 1);
    *hunt = (suspect_search){
        marks,
        entry->check,
        {has_unset, leaks, mends_unset},
        .made = build_like(marks->made, (build_options){.is_plain = is_plain, .is_edited = true}),
        .found = entry->first,
        .leaves_a_slip = (spacing && spacing->first) || (has_unset && !mends_unset)};
    hunt->compiling = g_thread_new("edits", compile_edits, hunt);
    return hunt;
}

/* Returns whether some edit makes every visible case pass. */
static bool search(suspect_search *hunt)
{
    /* If the fault does not show in this build, any edit would seem to mend it. */
    if (!hunt->list || all_pass(hunt, 0, hunt->first, hunt->first_events))
        return false;
    g_ptr_array_unref(failures_of(hunt, 0, hunt->passing, G_MAXUINT, hunt->passing_events));
    note_sites(hunt, hunt->first_events, false);
    note_sites(hunt, hunt->passing_events, true);
    hunt->runs = 0;
    guint helpful = try_edits(hunt);
    if (hunt->suspects->len > 0)
        return true;
    point_at_mishaps(hunt);
    if (hunt->suspects->len == 0 && helpful)
        try_second_edits(hunt, helpful);
    return false;
}

void suspects_finish(suspect_search *begun, result *graded)
{
    g_autofree suspect_search *hunt = begun;
    if (!hunt)
        return;
    G_GNUC_UNUSED g_autoptr(build) made = hunt->made;
    G_GNUC_UNUSED g_autoptr(edit_list) list = hunt->list = g_thread_join(hunt->compiling);
    G_GNUC_UNUSED g_autoptr(runner) edited = hunt->edited = runner_new(hunt->made);
    G_GNUC_UNUSED g_autoptr(GPtrArray) first_events = hunt->first_events = events_new();
    G_GNUC_UNUSED g_autoptr(GPtrArray) passing_events = hunt->passing_events = events_new();
    g_autoptr(GPtrArray) first = hunt->first = g_ptr_array_new();
    g_autoptr(GPtrArray) failing = hunt->failing = g_ptr_array_new();
    g_autoptr(GPtrArray) passing = hunt->passing = g_ptr_array_new();
    const scoresheet *marks = hunt->marks;
    EACH (check_result, check, graded->checks)
        if (strcmp(check->id, hunt->check->id) == 0)
            hunt->suspects = check->suspects;
    EACH (test_case, trial, marks->played)
        if (!trial->hidden && can_be_searched(marks->made, trial))
            g_ptr_array_add(g_ptr_array_find(marks->failed, trial, NULL) ? failing : passing,
                            trial);
    g_ptr_array_add(first, (void *)scoresheet_tally(marks, hunt->check)->first_case);
    if (search(hunt))
        return;
    follow_leads(hunt);
    blame_memory_error(hunt);
}
