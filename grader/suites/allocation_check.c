/* Checks that a program copes when memory runs out. Each case is run once to list its allocations,
 * and then again for each of them, with just that one made to fail. */
#include "suites/suites.h"

#include "explain/run_failure.h"

#include <signal.h>

enum { MOST_DENIALS = 1000, MOST_HANGS = 10, MOST_SECONDS = 20 };

typedef struct {
    runner *checked;
    GHashTable *tried; /* the ways in which an allocation comes about */
    int hangs;
    double seconds;
} denying;

static void read_keys(ini *file, assignment *task, G_GNUC_UNUSED rubric_check *check)
{
    bool has_cases = false;
    EACH (test_suite, suite, task->suites)
        has_cases |= suite->kind->has_lines;
    if (!has_cases)
        ini_reject(file, "kind", "it needs a console, batch, unit or driver suite above it");
    task->denies_allocations = true;
}

/* The first crash or memory error after the denial. To abort, as assert does, is a way to exit. */
static const run_event *consequence_of(const run_event *denial, GPtrArray *events,
                                       bool counts_memory_errors)
{
    bool is_after = false;
    EACH (run_event, event, events) {
        if (is_after && ((event->kind == EVENT_CRASH && event->value != SIGABRT) ||
                         (counts_memory_errors && event_is_memory_error(event))))
            return event;
        is_after |= event == denial;
    }
    return NULL;
}

/* NULL if the fault happened in the course's own code, which has its own duty to look at a
 * result. */
static finding *explain_consequence(const build *made, const char *program, const run_event *fault)
{
    g_autoptr(GArray) innermost = g_array_copy(fault->frames);
    g_array_set_size(innermost, MIN(innermost->len, 1));
    g_autoptr(finding) place = finding_new(NULL, "%s", "");
    explain_place(made, program, &(run_event){.frames = innermost}, place);
    g_autoptr(GPtrArray) alone = events_new();
    events_share(alone, fault);
    return place->line ? explain_run(made, program, alone, NULL) : NULL;
}

static finding *try_denial(denying *so_far, const case_run *listed, guint number)
{
    const test_case *trial = listed->trial;
    const build *made = listed->linked->made;
    run_terms terms = case_run_terms_again(listed);
    terms.options.denied_allocation = number;
    g_autoptr(case_run) did = runner_run_alone(so_far->checked, trial, &terms);
    GPtrArray *events = did->outcome->events;
    bool counts_memory_errors = !events_fault(listed->outcome->events);
    so_far->hangs += case_run_hung(did);
    so_far->seconds += did->outcome->cpu_seconds;
    const run_event *denial = events_find(events, EVENT_DENIED);
    const run_event *fault = denial ? consequence_of(denial, events, counts_memory_errors) : NULL;
    const char *program = listed->linked->program;
    g_autoptr(finding) after = fault ? explain_consequence(made, program, fault) : NULL;
    if (!after)
        return NULL;
    g_autofree char *name = text_brief(trial->name, 200);
    finding *found = finding_new(
        after->why,
        "When the allocation on the line below fails and gives NULL, your program goes wrong at "
        "line %d of %s:\n  %s\n%.*s\nCheck for NULL before you use or keep a result. Then do as "
        "the handout says, or else return or exit.\nThis was in the case \"%s\".",
        after->line, after->file, after->code, (int)strcspn(after->message->str, "\n"),
        after->message->str, name);
    explain_place(made, program, denial, found);
    found->hidden = trial->hidden;
    return found;
}

static bool has_budget(const denying *so_far)
{
    return so_far->hangs < MOST_HANGS && so_far->seconds < MOST_SECONDS &&
           g_hash_table_size(so_far->tried) < MOST_DENIALS;
}

static finding *try_denials(denying *so_far, const case_run *listed)
{
    finding *found = NULL;
    EACH (run_event, event, listed->outcome->events)
        if (!found && event->kind == EVENT_ALLOCATION && has_budget(so_far) &&
            g_hash_table_add(so_far->tried, g_memdup2(&event->other, sizeof event->other)))
            found = try_denial(so_far, listed, (guint)event->value);
    return found;
}

static void judge(scoresheet *sheet, const rubric_check *check)
{
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    denying so_far = {sheet->checked, tried};
    mark given = MARK_RIGHT;
    finding *found = NULL;
    EACH (test_case, trial, sheet->played) {
        bool has_failed = g_ptr_array_find(sheet->failed, trial, NULL);
        /* What a case did not get to do counts as wrong. */
        given = g_ptr_array_find(sheet->hung, trial, NULL) ? MARK_CUT_OFF : given;
        if (found || !has_budget(&so_far) || g_ptr_array_find(sheet->hung, trial, NULL))
            continue;
        run_terms terms = {{.lists_allocations = true,
                            .fill = sheet->fill,
                            .is_patient = g_ptr_array_find(sheet->slow, trial, NULL)}};
        g_autoptr(case_run) listed = runner_run_alone(sheet->checked, trial, &terms);
        so_far.seconds += listed->outcome->cpu_seconds;
        if (!events_end(listed->outcome->events))
            found = try_denials(&so_far, listed);
        else if (has_failed)
            given = MARK_CUT_OFF;
    }
    scoresheet_count(sheet, check, found ? MARK_WRONG : given, found);
}

const check_kind allocation_check = {.name = "allocation", .read = read_keys, .judge = judge};
