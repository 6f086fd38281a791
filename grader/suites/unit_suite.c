/* Grades functions by a test file, which its real framework runs: see runtime/frameworks/steps.h.
 *
 * The tests run together and in order, since one may rely on another. If one of them ends the whole
 * run, it has failed, and the run is made again without it. */
#include "suites/suites.h"

#include "base/files.h"
#include "compile/run_built_program.h"
#include "course/cases.h"
#include "suites/test_file_build.h"
#include "suites/unit_verdicts.h"

#include <string.h>

enum { PROCESSES_FOR_TESTS = 7 };

#define TEST(tests, index) (&g_array_index(tests, unit_test, index))
#define STEP(steps, number) (&g_array_index(steps, sandbox_step, (number)-1))

static void read_keys(ini *file, assignment *task, test_suite *suite)
{
    g_autofree char *name = ini_take(file, "tests", true);
    suite->tests = files_join(task->folder, name);
    case_settings_read_limits(file, &suite->settings);
    if (!g_file_test(suite->tests, G_FILE_TEST_IS_REGULAR) && !cases_are_handed_out(task))
        ini_reject(file, "tests", "there is no file %s", name);
}

static void free_listed(void *trial)
{
    g_free(((test_case *)trial)->name);
    g_free(trial);
}

static void load(assignment *task, test_suite *suite)
{
    suite->listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_listed);
    if (files_exist(suite->tests))
        cases_add(suite, suite->tests, assignment_hides(task, files_base(suite->tests)), "");
}

/* The case for a listed test. Every run gets the same pointer, which lasts as long as the
 * assignment. */
static const test_case *case_for(const test_case *file, const run_event *listed)
{
    static GMutex one_at_a_time;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&one_at_a_time);
    GHashTable *known = file->suite->listed;
    g_autofree char *key =
        g_strdup_printf("%" G_GINT64_FORMAT " %.200s", listed->value, listed->text);
    test_case *trial = g_hash_table_lookup(known, key);
    if (!trial) {
        trial = g_memdup2(file, sizeof *file);
        trial->name = text_brief(listed->text, 200);
        g_hash_table_insert(known, g_steal_pointer(&key), trial);
    }
    return trial;
}

static sandbox_spec spec_for(const linked_suite *linked, const GArray *steps)
{
    static const char *const argv[] = {"./tests", NULL};
    sandbox_spec spec =
        suite_spec(linked->made, linked->suite, &linked->suite->settings, linked->program, argv);
    spec.role = spec.processes ? spec.role : SANDBOX_TESTS;
    spec.processes += PROCESSES_FOR_TESTS;
    spec.steps = steps;
    spec.output_limit = 16 * MEGABYTE;
    spec.errors = ERRORS_WITH_OUTPUT;
    /* Check's own limit is by the clock on the wall, which a busy machine would pass. */
    sandbox_set(&spec, "CK_TIMEOUT_MULTIPLIER=0");
    return spec;
}

static bool ran_to_end(const sandbox_outcome *outcome)
{
    return outcome->end == SANDBOX_EXITED && events_find(outcome->events, EVENT_MAIN_ENDED);
}

static guint count_listed(const sandbox_outcome *outcome)
{
    guint count = 0;
    EACH (run_event, event, outcome->events)
        count += event->kind == EVENT_LISTED;
    return count;
}

static sandbox_outcome *run_listing(const linked_suite *linked, const GArray *steps)
{
    sandbox_spec spec = spec_for(linked, steps);
    spec.options = (run_options){.lists_tests = true};
    g_autoptr(sandbox_outcome) alone = run_program(linked->made, &spec);
    if (ran_to_end(alone) || count_listed(alone) == 0)
        return g_steal_pointer(&alone);
    spec.options.lists_for_main = true;
    g_autoptr(sandbox_outcome) fuller = run_program(linked->made, &spec);
    return count_listed(fuller) > count_listed(alone) ? g_steal_pointer(&fuller)
                                                      : g_steal_pointer(&alone);
}

static void free_listing(void *item)
{
    unit_listing *listing = item;
    g_array_unref(listing->steps);
    g_array_unref(listing->tests);
    sandbox_outcome_free(listing->failure);
    g_free(listing);
}

/* Whether the test file adds this test as one that should exit. Check's own record cannot show that
 * when the expected status is 0. */
static bool is_added_to_exit(const GString *source, const char *name)
{
    g_autofree char *quoted = pattern_quote(name);
    g_autofree char *adding =
        g_strdup_printf("\\btcase_add_(loop_)?exit_test\\s*\\([^,;]*,\\s*%s\\s*,", quoted);
    return strstr(source->str, "exit_test") && text_matches(adding, source->str);
}

static void read_listing(unit_listing *listing, GPtrArray *events, const test_case *file)
{
    g_autoptr(GString) source = files_read(file->path);
    guint group = 0;
    EACH (run_event, event, events) {
        if (event->kind != EVENT_LISTED || listing->steps->len + 1 >= MOST_STEPS)
            continue;
        g_array_append_vals(listing->steps, &(sandbox_step){event->value}, 1);
        guint step = listing->steps->len;
        if (!*event->text) {
            group = step;
        } else if ((event->other & LISTED_LATER_TURN) && listing->tests->len > 0) {
            TEST(listing->tests, listing->tests->len - 1)->last = step;
        } else {
            unit_test test = {case_for(file, event),
                              step,
                              step,
                              group,
                              step == group + 1,
                              (event->other & LISTED_ENDS_EARLY) ||
                                  is_added_to_exit(source, event->text)};
            g_array_append_val(listing->tests, test);
        }
    }
}

/* A file with no tests to list is one test. */
static void list_tests(linked_suite *linked)
{
    const test_case *file = linked->suite->cases->pdata[0];
    unit_listing *listing = linked->notes = g_new(unit_listing, 1);
    *listing = (unit_listing){g_array_new(FALSE, FALSE, sizeof(sandbox_step)),
                              g_array_new(FALSE, FALSE, sizeof(unit_test))};
    linked->free_notes = free_listing;
    bool has_framework = linked->suite->libraries->len > 1;
    g_autoptr(sandbox_outcome) outcome = has_framework ? run_listing(linked, listing->steps) : NULL;
    if (outcome)
        read_listing(listing, outcome->events, file);
    if (listing->tests->len == 0) {
        g_array_append_vals(listing->tests, &(unit_test){file}, 1);
        listing->failure = outcome && !ran_to_end(outcome) ? g_steal_pointer(&outcome) : NULL;
    }
    g_ptr_array_set_size(linked->cases, 0);
    for (guint i = 0; i < listing->tests->len; i++)
        g_ptr_array_add(linked->cases, (void *)TEST(listing->tests, i)->trial);
}

static GPtrArray *tests_of(const unit_listing *listing, GPtrArray *cases)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    EACH (test_case, trial, cases)
        g_hash_table_add(wanted, trial);
    GPtrArray *tests = g_ptr_array_new();
    for (guint i = 0; i < listing->tests->len; i++)
        if (g_hash_table_contains(wanted, TEST(listing->tests, i)->trial))
            g_ptr_array_add(tests, TEST(listing->tests, i));
    return tests;
}

/* The steps before the test that is `hurried_from` get `usual_seconds`. */
static GArray *steps_for(const unit_listing *listing, GPtrArray *tests,
                         const test_case *hurried_from, double usual_seconds)
{
    GArray *steps = g_array_copy(listing->steps);
    EACH (unit_test, test, tests) {
        for (guint step = MAX(test->first, 1); step <= test->last; step++)
            STEP(steps, step)->is_wanted = true;
        if (test->group)
            STEP(steps, test->group)->is_wanted = true;
    }
    for (guint i = 0; i < listing->tests->len; i++)
        for (guint step = 1; TEST(listing->tests, i)->trial == hurried_from &&
                             step < TEST(listing->tests, i)->first;
             step++)
            STEP(steps, step)->cpu_seconds = usual_seconds;
    return steps;
}

static bool was_running(const unit_test *test, const sandbox_outcome *outcome)
{
    return outcome->last_step >= test->first && outcome->last_step <= test->last;
}

/* The tests to blame for a run that did not come to its end. That is the test that was running; or
 * the group whose fixture was running; or else every test. */
static GPtrArray *find_culprits(const unit_listing *listing, GPtrArray *tests,
                                const sandbox_outcome *outcome)
{
    GPtrArray *culprits = g_ptr_array_new();
    EACH (unit_test, test, tests)
        if (was_running(test, outcome))
            g_ptr_array_add(culprits, test);
    if (culprits->len > 0)
        return culprits;
    guint group = 0;
    for (guint i = 0; i < listing->tests->len; i++) {
        guint own = TEST(listing->tests, i)->group;
        group = own && own <= outcome->last_step ? own : group;
    }
    EACH (unit_test, test, tests)
        if (test->group == group)
            g_ptr_array_add(culprits, test);
    if (culprits->len == 0)
        g_ptr_array_extend(culprits, tests, NULL, NULL);
    return culprits;
}

static void run_tests(linked_suite *linked, GPtrArray *cases, const run_terms *terms,
                      GPtrArray *runs)
{
    const unit_listing *listing = linked->notes;
    g_autoptr(GPtrArray) tests = tests_of(listing, cases);
    sandbox_spec spec = spec_for(linked, NULL);
    g_autoptr(GArray) steps = steps_for(listing, tests, terms->hurried_from, spec.cpu_seconds);
    spec.steps = steps;
    spec = run_terms_apply(terms, spec);
    g_autoptr(sandbox_outcome) outcome = listing->failure ? sandbox_outcome_share(listing->failure)
                                                          : run_program(linked->made, &spec);
    bool has_ended = ran_to_end(outcome);
    g_autoptr(GPtrArray) settled =
        has_ended ? g_ptr_array_ref(tests) : find_culprits(listing, tests, outcome);
    EACH (unit_test, test, settled) {
        case_run *did =
            case_run_new(linked, test->trial, terms, outcome, unit_events(test, outcome));
        unit_test *own = did->notes = g_memdup2(test, sizeof *test);
        did->free_notes = g_free;
        did->ends_process = !has_ended;
        own->ended_run = !has_ended && (was_running(test, outcome) || !unit_has_verdict(did));
        g_ptr_array_add(runs, did);
    }
    bool all_pass = runs->len == listing->tests->len;
    EACH (case_run, did, runs)
        all_pass = all_pass && unit_passes(did);
    if (all_pass)
        unit_add_leaks_of_main(runs->pdata[runs->len - 1]);
}

const suite_kind unit_suite = {.name = "unit",
                               .has_lines = true,
                               .shares_process = true,
                               .names_cases = true,
                               .read = read_keys,
                               .load = load,
                               .prepare = test_file_prepare,
                               .link = test_file_link,
                               .list = list_tests,
                               .run = run_tests,
                               .judge = unit_judge};
