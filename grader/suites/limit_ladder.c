#include "suites/limit_ladder.h"

#include "course/kinds.h"

#include <signal.h>

/* Time in hangs is counted in multiples of a case's limit. After HURRIES_AFTER, each case gets only
 * 1/HURRIED_PART of its limit. After GIVES_UP_AFTER, no more cases are run. */
enum { HURRIES_AFTER = 3, GIVES_UP_AFTER = 10, HURRIED_PART = 5 };

/* These two only save time, and change no verdict. Once a case has hung, the first rung lasts
 * glance_seconds. The next case is begun early if the remaining cases will take
 * worth_a_thread_seconds. */
static const double glance_seconds = 0.05, worth_a_thread_seconds = 0.03;

static const char too_slow[] = "Under the memory checker, your program takes too long to be "
                               "checked to its end. That costs nothing.";

static double unit_of(const case_settings *settings)
{
    return MAX(settings->seconds, 1);
}

run_terms ladder_terms(const ladder *climb, const case_settings *settings)
{
    double most = climb->hung >= HURRIES_AFTER ? unit_of(settings) / HURRIED_PART : 0;
    return (run_terms){{.fill = climb->fill}, most, most, climb->last_hang};
}

void ladder_note(ladder *climb, const case_run *did)
{
    if (!case_run_hung(did))
        return;
    double unit = unit_of(did->trial ? &did->trial->settings : &did->linked->suite->settings);
    double waited = did->terms.most_asleep > 0 ? did->terms.most_asleep : unit;
    climb->hung +=
        (did->outcome->end == SANDBOX_BLOCKED ? waited : did->outcome->allowed_seconds) / unit;
    climb->last_hang = did->trial;
}

static run_terms first_rung(const ladder *climb, const test_case *trial)
{
    run_terms terms = ladder_terms(climb, &trial->settings);
    if (climb->checked->has_plain && !trial->suite->kind->runs_plainly)
        terms.most_seconds =
            climb->hung > 0 ? glance_seconds : MAX(short_seconds, trial->settings.seconds);
    return terms;
}

/* Whether the run met a limit that the checks' own cost may explain. */
static bool met_limit(const case_run *did)
{
    const run_event *end = events_end(did->events);
    const sandbox_outcome *outcome = did->outcome;
    if (end && end->kind == EVENT_CRASH)
        return end->other == CRASH_STACK || end->other == CRASH_CODE_IN_DATA;
    /* With every signal blocked, a program dies without saying why. */
    bool died_silently = !end && outcome->end == SANDBOX_SIGNALLED && outcome->code == SIGSEGV;
    return did->ends_process && (died_silently || outcome->end == SANDBOX_OUT_OF_TIME ||
                                 outcome->end == SANDBOX_OUT_OF_MEMORY);
}

/* An overrun can wreck the sanitizer's own records, and so crash a program that would run on. */
static bool crashed_after_error(const case_run *did)
{
    const run_event *end = events_end(did->events);
    return event_is_memory_error(events_fault(did->events)) && end && end->kind == EVENT_CRASH;
}

/* The fill itself may be what sends a loop astray. score/prove_unset.h has such a case run again.
 */
static bool used_the_fill(const case_run *did)
{
    EACH (run_event, event, did->events)
        if (event->kind == EVENT_UNSET && (event->other & UNSET_IS_WIDE) &&
            read_site_is_use(did->linked->made->sites, event->value))
            return true;
    return false;
}

static bool is_in_doubt(const case_run *did)
{
    return (met_limit(did) && !used_the_fill(did)) || crashed_after_error(did);
}

/* The cases of one call of ladder_next. */
typedef struct {
    GPtrArray *open;
    GHashTable *counted; /* from a case to its run */
    guint processes;
    const sandbox_outcome *latest; /* the last hang noted, which several cases may share */
    GThread *early_plain;          /* the second rung, if that was begun early; or NULL */
} settling;

static void count(ladder *climb, settling *runs, const case_run *did)
{
    if (!g_ptr_array_remove(runs->open, (void *)did->trial))
        return;
    g_hash_table_insert(runs->counted, (void *)did->trial, case_run_share(did));
    if (did->outcome != runs->latest && case_run_hung(did)) {
        ladder_note(climb, did);
        runs->latest = did->outcome;
    }
}

static void count_plain(ladder *climb, settling *runs, case_run *plain, const case_run *checked,
                        const char *unchecked)
{
    plain->checked = checked ? case_run_share(checked) : NULL;
    plain->unchecked = unchecked;
    count(climb, runs, plain);
}

/* The runs of a second rung that was begun early, if it had the right terms; or NULL. */
static GPtrArray *finish_early_plain(settling *runs, const run_terms *terms)
{
    g_autoptr(GPtrArray) done =
        runs->early_plain ? g_thread_join(g_steal_pointer(&runs->early_plain)) : NULL;
    bool counts = done && ((case_run *)done->pdata[0])->terms.most_seconds == terms->most_seconds;
    return counts ? g_steal_pointer(&done) : NULL;
}

/* The plain build's runs of the cases, as far as the one in doubt or the first to meet a limit. */
static GPtrArray *run_plainly(ladder *climb, runner *plain, GPtrArray *cases, settling *runs,
                              const test_case *doubted)
{
    run_terms terms = ladder_terms(climb, &doubted->settings);
    GPtrArray *all = finish_early_plain(runs, &terms);
    if (all)
        return all;
    g_autoptr(GPtrArray) open = g_ptr_array_copy(cases, NULL, NULL);
    all = case_runs_new();
    for (bool is_enough = false; !is_enough;) {
        GPtrArray *more = runner_next(plain, open, &terms);
        EACH (case_run, did, more)
            is_enough |= did->trial == doubted ||
                         (met_limit(did) && g_ptr_array_find(runs->open, did->trial, NULL));
        g_ptr_array_extend_and_steal(all, more);
    }
    return all;
}

static void run_checked_patiently(ladder *climb, GPtrArray *cases, settling *runs, case_run *plain,
                                  const case_run *first)
{
    run_terms terms = {{.fill = climb->fill, .is_patient = true}};
    g_autoptr(GPtrArray) patient =
        climb->is_hopeless ? case_runs_new() : runner_start(climb->checked, cases, &terms);
    guint before = runs->open->len;
    EACH (case_run, did, patient)
        if (!is_in_doubt(did))
            count(climb, runs, did);
    const case_run *last = case_runs_find(patient, first->trial);
    if (last ? !is_in_doubt(last) : runs->open->len < before)
        return;
    bool is_too_slow = !last || !crashed_after_error(last);
    climb->is_hopeless |= is_too_slow;
    count_plain(climb, runs, plain, last ? last : first, is_too_slow ? too_slow : NULL);
}

/* Settles `first`, the case in doubt. If the plain build meets a limit in another case on the way,
 * settles that case instead. */
static void climb_from(ladder *climb, GPtrArray *cases, settling *runs, const case_run *first)
{
    runner *plain_runner = runner_plain(climb->checked, first->trial->suite);
    if (!plain_runner) {
        /* With no plain build, a run that had its full time counts. Otherwise clear has_plain, so
         * that the case is run again with its full time. */
        if (first->terms.most_seconds == ladder_terms(climb, &first->trial->settings).most_seconds)
            count(climb, runs, first);
        else
            climb->checked->has_plain = false;
        return;
    }
    g_autoptr(GPtrArray) plain_runs = run_plainly(climb, plain_runner, cases, runs, first->trial);
    guint before = runs->open->len;
    EACH (case_run, did, plain_runs)
        if (met_limit(did))
            count_plain(climb, runs, did, did->trial == first->trial ? first : NULL, NULL);
    if (runs->open->len < before)
        return;
    case_run *plain = case_runs_find(plain_runs, first->trial);
    if (!crashed_after_error(first))
        run_checked_patiently(climb, cases, runs, plain, first);
    else if (events_end(plain->events) || plain->outcome->end != SANDBOX_EXITED)
        count(climb, runs, first);
    else
        count_plain(climb, runs, plain, first, NULL);
}

typedef struct {
    runner *own;
    GPtrArray *cases;
    run_terms terms;
} early_start;

static void *start_early(void *item)
{
    g_autofree early_start *start = item;
    g_autoptr(GPtrArray) cases = start->cases;
    return runner_start(start->own, cases, &start->terms);
}

static GThread *begin_early(runner *own, const test_case *trial, run_terms terms)
{
    early_start start = {own, g_ptr_array_new(), terms};
    g_ptr_array_add(start.cases, (void *)trial);
    return g_thread_new("case", start_early, g_memdup2(&start, sizeof start));
}

/* Has a second core run the next case meanwhile. While cases pass, that is on the first rung. After
 * a hang it is on the second, with the time that it will have if the present case hangs too. */
static void begin_next(ladder *climb, const test_case *present, GPtrArray *later)
{
    const test_case *next = later->len > 0 ? later->pdata[0] : NULL;
    if (!next || !next->suite->kind->has_main || next->settings.megabytes > 0 ||
        climb->checked->made->options.counts_lines)
        return;
    if (climb->hung == 0 && climb->seconds_each * later->len >= worth_a_thread_seconds)
        climb->early = begin_early(climb->checked, next, first_rung(climb, next));
    ladder then = *climb;
    then.hung += ladder_terms(climb, &present->settings).most_seconds > 0 ? 1.0 / HURRIED_PART : 1;
    bool expects_hang = climb->has_just_hung && then.hung < GIVES_UP_AFTER;
    runner *plain = expects_hang ? runner_plain(climb->checked, next->suite) : NULL;
    if (plain)
        climb->early_plain = begin_early(plain, next, ladder_terms(&then, &next->settings));
}

static void discard(GThread **early)
{
    if (*early)
        g_ptr_array_unref(g_thread_join(g_steal_pointer(early)));
}

void ladder_clear(ladder *climb)
{
    discard(&climb->early);
    discard(&climb->early_plain);
    climb->has_just_hung = false;
}

static void give_up(ladder *climb, settling *runs)
{
    const test_case *trial = runs->open->pdata[0];
    g_autoptr(sandbox_outcome) outcome = sandbox_outcome_new();
    outcome->end = SANDBOX_OUT_OF_TIME;
    g_autoptr(case_run) did = case_run_new(runner_link(climb->checked, trial->suite), trial,
                                           &(run_terms){0}, outcome, NULL);
    count(climb, runs, did);
}

/* Runs the first rung for the open cases, and climbs for the first one in doubt. Takes `first`:
 * that rung's runs if it was begun early, or NULL. */
static void settle_some(ladder *climb, settling *runs, GPtrArray *first)
{
    run_terms terms = first_rung(climb, runs->open->pdata[0]);
    terms.processes_before = runs->processes++;
    g_autoptr(GPtrArray) cases = g_ptr_array_copy(runs->open, NULL, NULL);
    g_autoptr(GPtrArray) checked = first ? first : runner_start(climb->checked, cases, &terms);
    const case_run *doubted = NULL;
    EACH (case_run, did, checked)
        if (!is_in_doubt(did))
            count(climb, runs, did);
        else if (!doubted)
            doubted = did;
    if (doubted)
        climb_from(climb, cases, runs, doubted);
}

GPtrArray *ladder_next(ladder *climb, GPtrArray *open)
{
    const test_suite *suite = ((test_case *)open->pdata[0])->suite;
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    for (guint i = 0; i < (suite->kind->shares_process ? open->len : 1); i++)
        g_ptr_array_add(taken, open->pdata[i]);
    g_ptr_array_remove_range(open, 0, taken->len);

    GThread *early = g_steal_pointer(&climb->early);
    GThread *early_plain = g_steal_pointer(&climb->early_plain);
    begin_next(climb, taken->pdata[0], open);
    GPtrArray *first = early ? g_thread_join(early) : NULL;
    g_autoptr(GPtrArray) unsettled = g_ptr_array_copy(taken, NULL, NULL);
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    settling runs = {unsettled, counted, .early_plain = early_plain};
    while (unsettled->len > 0)
        if (climb->hung >= GIVES_UP_AFTER)
            give_up(climb, &runs);
        else
            settle_some(climb, &runs, g_steal_pointer(&first));
    discard(&runs.early_plain);
    if (climb->hung > 0)
        discard(&climb->early);
    climb->has_just_hung = runs.latest;

    GPtrArray *ordered = case_runs_new();
    EACH (test_case, trial, taken)
        g_ptr_array_add(ordered, g_hash_table_lookup(counted, trial));
    climb->seconds_each = ((case_run *)ordered->pdata[0])->outcome->clock_seconds;
    return ordered;
}
