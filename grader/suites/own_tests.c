/* Grades a student's own test file, by running it on the reference and on each known mistake.
 *
 * The tests share a process with code that the student must not see. So they are compiled where
 * that code is not, and nothing that the linker or the run says is passed on: all that comes out is
 * whether they passed, and one of the student's own lines. */
#include "suites/suites.h"

#include "base/files.h"
#include "course/cases.h"
#include "explain/build_failure.h"
#include "explain/diagnostics.h"
#include "submission/source_validity.h"
#include "suites/limit_ladder.h"
#include "suites/programs_for_own_tests.h"
#include "suites/test_file_build.h"
#include "syntax/tokens.h"
#include "toolchain/toolchain.h"

enum { TEST_SECONDS = 2 };

/* An assignment of one unit suite, whose test file is the student's. */
typedef struct {
    assignment task;
    test_suite suite;
    rubric_check checks[3];
    submission work; /* the test file, and the headers that it may include */
    const scoresheet *graded;
    GString *object;
} testing;

typedef struct {
    finding *why; /* why the tests fail, in words that are safe to show; or NULL */
    bool do_not_link, leaks;
} outcome_of_tests;

static void read_keys(ini *file, assignment *task, rubric_check *check)
{
    check->tests = ini_take(file, "tests", true);
    if (!text_matches("^\\w[\\w.-]*\\.c$", check->tests))
        ini_reject(file, "tests", "give the name of the student's .c file, without a folder");
    if (g_strcmp0(check->tests, task->file) == 0)
        ini_reject(
            file, "tests",
            "`file` must name the code that is tested, even if the students do not write that");
    strings_add(task->test_files, "%s", check->tests);
    guint place = 0;
    if (g_ptr_array_find_with_equal_func(task->other_files, check->tests, g_str_equal, &place))
        g_ptr_array_remove_index(task->other_files, place);
}

static void prepare(assignment *task, rubric_check *check)
{
    check->subjects = tested_programs_list(task);
}

/* Prepares the framework that the student's tests include. test_file_prepare follows a file's
 * includes, outside the sandbox. So it is shown only the framework's #include, and the student's
 * text is written afterwards. */
static bool prepare_framework(testing *run, const char *path, const char *text)
{
    static GMutex one_at_a_time;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&one_at_a_time);
    g_autoptr(GString) all = g_string_new(text);
    GHashTableIter each;
    g_hash_table_iter_init(&each, run->work.includes);
    for (void *name, *header; g_hash_table_iter_next(&each, &name, &header);)
        g_string_append_printf(all, "\n%s", ((GString *)header)->str);
    g_auto(GStrv) line = text_match(
        "(?m)^[^\\w/*\\n]*#\\s*include\\s*[\"<]((?:[\\w-]+/)*(?:check|cmocka|unity)\\.h)[\">]",
        all->str);
    g_autofree char *include =
        line ? g_strdup_printf("#include <%s>\n", line[1]) : g_strdup("int main(void);");
    files_write_text(path, include);
    test_file_prepare(&run->task, &run->suite);
    files_write_text(path, text);
    return !run->task.problem;
}

static void begin_testing(testing *run, const scoresheet *graded, const submission *tests,
                          const char *folder)
{
    const check_kind *kinds[] = {&output_check, &clean_run_check, &leaks_check};
    *run = (testing){*graded->task, .work = *tests, .graded = graded};
    run->work.task = &run->task;
    run->suite = (test_suite){"own",
                              &unit_suite,
                              .tests = files_join(folder, tests->name),
                              .settings.seconds = TEST_SECONDS,
                              .processes = graded->task->processes,
                              .cases = g_ptr_array_new()};
    run->task.hidden = NULL;
    run->task.suites = g_ptr_array_new();
    run->task.checks = g_ptr_array_new();
    g_ptr_array_add(run->task.suites, &run->suite);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        run->checks[i] = (rubric_check){"", "", kinds[i], .suite = i == 0 ? &run->suite : NULL};
        if (kinds[i] != &leaks_check || assignment_check(graded->task, &leaks_check))
            g_ptr_array_add(run->task.checks, &run->checks[i]);
    }
}

static void end_testing(testing *run)
{
    EACH (test_case, trial, run->suite.cases)
        cases_free_bare(trial);
    g_ptr_array_unref(run->suite.cases);
    g_clear_pointer(&run->suite.listed, g_hash_table_unref);
    g_clear_pointer(&run->suite.libraries, g_ptr_array_unref);
    g_free(*run->suite.support);
    g_free(run->suite.tests);
    g_ptr_array_unref(run->task.suites);
    g_ptr_array_unref(run->task.checks);
    g_free(run->task.problem);
    G_GNUC_UNUSED g_autoptr(GString) object = run->object;
}

static build *empty_build(const testing *run)
{
    return build_within(&run->work, run->graded->made, (build_options){.is_assembled = true});
}

static finding *compile_tests(testing *run)
{
    if (!prepare_framework(run, run->suite.tests, run->work.source->str))
        return finding_new(CAUSE_COMPILE_ERROR,
                           "The framework that %s is written for is not on this machine. Use the "
                           "one that the handout names, or a main with plain asserts.",
                           run->work.name);
    unit_suite.load(&run->task, &run->suite);
    g_autoptr(build) made = empty_build(run);
    g_autoptr(sandbox_outcome) failure = test_file_compile(made, &run->suite);
    run->object = workspace_read(made->space, TESTS_OBJECT);
    if (!failure)
        return NULL;
    g_string_replace(failure->errors, COURSE_FILE_NAME, SOURCE_NAME, 0);
    return explain_build(made->space, g_steal_pointer(&failure));
}

/* The line that an event names, or that holds the words of its assert or its test's name. */
static int line_of_failure(const char *source, GPtrArray *events, const test_case *trial)
{
    const char *words = trial && tokens_contain(source, trial->name, NULL) ? trial->name : NULL;
    EACH (run_event, event, events) {
        if (event->kind == EVENT_VERDICT && event->other > 0 && *event->text)
            return (int)MIN(event->other, G_MAXINT);
        if (event->kind == EVENT_ASSERT && *event->text && strstr(source, event->text)) {
            g_autofree char *code = text_line(source, (int)event->other);
            /* The assert may be in another file, or run over several lines. */
            if (code && strstr(code, event->text))
                return (int)event->other;
            words = event->text;
            break;
        }
    }
    const char *at = words ? strstr(source, words) : NULL;
    int line = at != NULL;
    for (; at && source < at; source++)
        line += *source == '\n';
    return line;
}

static finding *describe_failure(const case_run *did, cause why)
{
    const build *made = did->linked->made;
    finding *found = finding_new(CAUSE_WEAK_TESTS, "%s",
                                 why == CAUSE_WRONG_RESULT ? "a test fails"
                                 : why == CAUSE_TIMEOUT    ? "a test runs out of time"
                                                           : "a test crashes, or misuses memory");
    found->file = g_strdup(SOURCE_NAME);
    found->line = line_of_failure(made->space->work->source->str, did->outcome->events, did->trial);
    workspace_quote(made->space, found);
    found->line = found->code ? found->line : 0;
    return found;
}

static finding *describe_link_failure(const testing *run, const sandbox_outcome *failure)
{
    g_auto(GStrv) name = text_match(
        "(undefined reference to|multiple definition of) `(\\w{1,100})'", failure->errors->str);
    if (text_matches("undefined reference to `(__real_main|main|UNITY_BEGIN)'",
                     failure->errors->str))
        return finding_new(CAUSE_WEAK_TESTS, "they have no main");
    if (!name || !tokens_contain(run->work.source->str, name[2], NULL))
        return finding_new(CAUSE_WEAK_TESTS, "they do not link");
    return finding_new(CAUSE_WEAK_TESTS,
                       *name[1] == 'u' ? "they use %s, which the handout does not ask for"
                                       : "they define %s, which it has too: make yours static",
                       name[2]);
}

static outcome_of_tests run_on(const testing *run, GPtrArray *objects)
{
    g_autoptr(build) made = empty_build(run);
    workspace_put(made->space, TESTS_OBJECT, run->object->str, (gssize)run->object->len);
    EACH (GString, object, objects) {
        strings_add(made->objects, "own-%u.o", made->objects->len);
        command_add(made->sources, SOURCE_NAME, NULL);
        workspace_put(made->space, made->objects->pdata[made->objects->len - 1], object->str,
                      (gssize)object->len);
    }
    g_autoptr(sandbox_outcome) failure = test_file_link_compiled(made, &run->suite);
    if (failure && diagnostics_blame_machine(failure->errors->str))
        machine_trouble_note(made->space->trouble, false, "a student's tests did not link");
    if (failure)
        return (outcome_of_tests){describe_link_failure(run, failure), true};
    g_autoptr(runner) tester = runner_new(made);
    g_autoptr(GPtrArray) open =
        g_ptr_array_copy(runner_link(tester, &run->suite)->cases, NULL, NULL);
    g_autoptr(GPtrArray) runs = ladder_next(&(ladder){tester, FILL_FIRST}, open);
    outcome_of_tests outcome = {0};
    EACH (case_run, did, runs) {
        g_autoptr(verdict) marks = verdict_on(did, NULL, NULL);
        for (guint i = 0; i < run->task.checks->len; i++) {
            const finding *found = marks->marks[i].found;
            outcome.leaks |= found && found->why == CAUSE_LEAK;
            if (found && found->why != CAUSE_LEAK && !outcome.why)
                outcome.why = describe_failure(did, found->why);
        }
    }
    return outcome;
}

/* Takes `found`, which says what went wrong on a program that should have passed. */
static finding *fails_on(finding *found, const char *program, const char *advice)
{
    g_autofree char *what = g_strdup(found->message->str);
    g_string_printf(found->message, "Your tests do not pass on %s: %s.\n%s", program, what, advice);
    return found;
}

static void mark_mistakes(scoresheet *sheet, const tally *entry, const testing *run,
                          bool leaks_anyway)
{
    GPtrArray *subjects = entry->check->subjects;
    g_autoptr(GString) missed = g_string_new(NULL);
    guint misses = 0;
    for (guint i = 1; i < subjects->len; i++) {
        subject *mistake = subjects->pdata[i];
        outcome_of_tests outcome = run_on(run, subject_objects(sheet->task, mistake));
        bool is_caught = (outcome.why && !outcome.do_not_link) || (outcome.leaks && !leaks_anyway);
        g_autofree char *words = text_brief(mistake->words, 400);
        if (!is_caught)
            g_string_append_printf(missed, "\n  %u. %s", ++misses, words);
        finding_free(outcome.why);
        finding *found = NULL;
        if (misses > 0 && i == subjects->len - 1)
            found = finding_new(
                CAUSE_WEAK_TESTS,
                "Your tests were run on %u wrong program%s, and found nothing wrong with %u. Add a "
                "test for each:%s%s",
                i, plural(i), misses, missed->str,
                leaks_anyway ? "\nYour tests leak memory themselves, so they can catch no leak."
                             : "");
        scoresheet_count(sheet, entry->check, is_caught ? MARK_RIGHT : MARK_WRONG, found);
    }
}

static finding *judge_tests(scoresheet *sheet, tally *entry, testing *run)
{
    finding *problem = compile_tests(run);
    if (problem)
        return problem;
    GPtrArray *subjects = entry->check->subjects;
    if (!subjects && sheet->task->is_tests_only) {
        scoresheet_count(sheet, entry->check, MARK_RIGHT, NULL);
        entry->evidence = g_strdup("Your tests compile.");
        return NULL;
    }
    g_autoptr(GPtrArray) own = subjects ? NULL : subject_objects_of(sheet->made);
    outcome_of_tests outcome =
        run_on(run, subjects ? subject_objects(sheet->task, subjects->pdata[0]) : own);
    if (outcome.why)
        return own ? fails_on(outcome.why, "your own code", "One of the two is wrong.")
                   : fails_on(outcome.why, "a right program",
                              "They may expect only what the handout promises, and earn nothing "
                              "until they pass.");
    if (subjects) {
        mark_mistakes(sheet, entry, run, outcome.leaks);
    } else {
        scoresheet_count(sheet, entry->check, MARK_RIGHT, NULL);
        entry->evidence = g_strdup("Your tests pass on your own code.");
    }
    return NULL;
}

static void judge(scoresheet *sheet, const rubric_check *check)
{
    tally *entry = scoresheet_tally(sheet, check);
    const submission *tests = g_hash_table_lookup(sheet->made->space->work->tests, check->tests);
    finding *problem = tests->problem ? finding_copy(tests->problem) : NULL;
    if (!problem) {
        g_autofree char *folder = sandbox_new_folder();
        testing run;
        begin_testing(&run, sheet, tests, folder);
        problem = judge_tests(sheet, entry, &run);
        end_testing(&run);
        files_remove(folder);
    }
    if (problem)
        scoresheet_count(sheet, check, MARK_WRONG, problem);
}

const check_kind tests_check = {.name = "tests",
                                .repeats = true,
                                .earns_shares = true,
                                .read = read_keys,
                                .prepare = prepare,
                                .judge = judge};
