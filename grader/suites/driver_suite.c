/* Grades functions through a driver: sets the facts that it reports beside the expected ones. */
#include "suites/suites.h"

#include "base/fatal.h"
#include "base/files.h"
#include "compile/link.h"
#include "compile/run_built_program.h"
#include "course/cases.h"
#include "explain/build_failure.h"
#include "explain/run_failure.h"
#include "toolchain/support_code.h"
#include "toolchain/toolchain.h"

#include <string.h>

/* A memory error spoils what follows in its process, so the next case gets a new process, up to
 * MOST_FRESH_STARTS times. */
enum { MOST_FRESH_STARTS = 40, MOST_PER_PROCESS = 200, CPU_SECONDS = 5 };

#define PRINTED "printed: "

/* The reported fact that has the same name as `fact`, or NULL. */
static const char *reported(GPtrArray *report, const char *fact)
{
    EACH (run_event, event, report)
        if (event->kind == EVENT_FACT &&
            strncmp(event->text, fact, (size_t)(strstr(fact, ": ") - fact) + 2) == 0)
            return event->text;
    return NULL;
}

static char *without_white_space(const char *printed_fact)
{
    g_autofree char *bytes = g_strcompress(printed_fact);
    return text_squeeze(bytes);
}

static bool differs_in_spacing_only(const char *want, const char *got)
{
    if (!g_str_has_prefix(want, PRINTED) || !g_str_has_suffix(got, "\""))
        return false;
    g_autofree char *wanted = without_white_space(want);
    g_autofree char *printed = without_white_space(got);
    return strcmp(wanted, printed) == 0;
}

static bool agrees(const char *want, const char *got)
{
    if (strcmp(want, got) == 0)
        return true;
    size_t kept = strlen(want) - strlen("\\n\"");
    return g_str_has_prefix(want, PRINTED) && g_str_has_suffix(want, "\\n\"") &&
           strncmp(want, got, kept) == 0 && strcmp(got + kept, "\"") == 0;
}

static void tell_story(finding *found, const test_case *trial)
{
    g_auto(GStrv) lines = text_lines(*trial->story->str ? trial->story->str : trial->text);
    for (char **line = lines; *line; line++) {
        g_autofree char *safe = text_safe(*line);
        if (*safe)
            g_string_append_printf(found->message, "\n  %s", safe);
    }
}

static finding *explain_fact(const test_case *trial, const char *want, const char *got,
                             GPtrArray *report, cause why)
{
    finding *found = finding_new(why, "The smallest case that goes wrong:");
    tell_story(found, trial);
    g_auto(GStrv) number = why == CAUSE_WRONG_RESULT ? text_match(": (-?[\\d.]+)$", got) : NULL;
    found->wrong_value = number ? g_strdup(number[1]) : NULL;
    g_autofree char *wanted = text_brief(want, 300);
    g_autofree char *seen = text_brief(got, 300);
    g_string_append_printf(found->message, "\n\n  expected  %s\n  yours     %s", wanted, seen);
    const char *heading = "\n\nWhat your code did:";
    EACH (run_event, event, report) {
        if (event->kind != EVENT_TOLD || why != CAUSE_WRONG_RESULT)
            continue;
        g_autofree char *safe = text_safe(event->text);
        g_string_append_printf(found->message, "%s\n  %s", heading, safe);
        heading = "";
    }
    return found;
}

/* `report` is NULL for a scenario that was not finished. */
static void mark_facts(verdict *marks, GPtrArray *report)
{
    const test_case *trial = marks->did->trial;
    const char *meaning = NULL;
    EACH (char, want, trial->facts)
        meaning = g_str_has_prefix(want, "meaning: ") ? want : meaning;
    const char *meant = meaning && report ? reported(report, meaning) : NULL;
    EACH (char, want, trial->facts) {
        check_mark *owner = verdict_owner(marks, want);
        const char *got = report ? reported(report, want) : NULL;
        check_mark *spacing = verdict_spacing(marks, owner);
        bool is_printed = got && g_str_has_prefix(want, PRINTED);
        mark_expect(owner, strcmp(want, PRINTED "\"\"") != 0);
        if (!report)
            mark_give(g_str_has_prefix(want, PRINTED) ? spacing : owner, MARK_CUT_OFF);
        mark_give(owner, report ? MARK_NONE : MARK_CUT_OFF);
        if (is_printed && strcmp(got, PRINTED "\"\"") != 0)
            mark_give(spacing, MARK_RIGHT);
        if (!report || (got && agrees(want, got)) || want == meaning)
            continue;
        bool is_wording = is_printed && meaning && g_strcmp0(meant, meaning) == 0;
        bool is_spacing = is_wording || (got && differs_in_spacing_only(want, got));
        mark_charge(is_spacing ? spacing : owner,
                    explain_fact(trial, want, got ? got : "(nothing)", report,
                                 is_spacing ? CAUSE_WRONG_OUTPUT : CAUSE_WRONG_RESULT));
    }
}

static void mark_faults(verdict *marks)
{
    check_mark *clean = suite_mark_clean(marks, MARK_RIGHT);
    finding *found = suite_explain_fault(marks, clean);
    if (!found && marks->did->ends_process)
        found = finding_new(CAUSE_INTERFACE, "Your function ended the whole program. It must "
                                             "return instead.");
    if (!found)
        return;
    g_string_append(found->message, "\nThis was in the case:");
    tell_story(found, marks->did->trial);
    mark_charge(clean, found);
}

static void judge(verdict *marks)
{
    const case_run *did = marks->did;
    mark_faults(marks);
    mark_facts(marks, did->ends_process ? NULL : did->events);
    g_autofree char *scenario = text_brief(did->trial->text, 200);
    g_autofree char *where = g_strconcat("This was in the case: ", scenario, NULL);
    bool was_counted = events_find(did->events, EVENT_LEAKS_COUNTED) || did->checked;
    suite_mark_leaks(marks, was_counted && !did->ends_process ? MARK_RIGHT : MARK_CUT_OFF, where);
}

static sandbox_spec driver_spec(const build *made, const test_suite *suite, const char *const *argv)
{
    sandbox_spec spec = suite_spec(made, suite, &suite->settings, argv[0], argv);
    spec.output_limit = 16 * MEGABYTE;
    spec.cpu_seconds = suite->settings.seconds > 0 ? suite->settings.seconds : CPU_SECONDS;
    return spec;
}

static void run_scenarios(linked_suite *linked, GPtrArray *cases, const run_terms *terms,
                          GPtrArray *runs)
{
    const test_case *first = cases->pdata[0];
    /* A limit for a case, or a leak, can be pinned on a scenario only if it runs alone. */
    bool is_alone = linked->suite->settings.seconds > 0 ||
                    assignment_check(linked->made->space->work->task, &leaks_check);
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, linked->program);
    /* Hidden cases get their own process, so that nothing of them can show in a visible one. */
    EACH (test_case, trial, cases)
        if (argv->len <= (is_alone ? 1 : MOST_PER_PROCESS) && trial->hidden == first->hidden)
            g_ptr_array_add(argv, trial->text);
        else
            break;
    guint count = argv->len - 1;
    g_ptr_array_add(argv, NULL);

    sandbox_spec spec = run_terms_apply(
        terms, driver_spec(linked->made, linked->suite, (const char *const *)argv->pdata));
    g_autoptr(sandbox_outcome) outcome = run_program(linked->made, &spec);
    bool has_erred = false;
    for (guint step = 1; step <= count; step++) {
        GPtrArray *report = events_of_steps(outcome->events, step == 1 ? 0 : step, step);
        case_run *did = case_run_new(linked, cases->pdata[step - 1], terms, outcome, report);
        /* The time limit can stop the process after a scenario is done, and before the next begins.
         */
        did->ends_process = !events_find(report, EVENT_DONE) ||
                            events_find(report, EVENT_OUT_OF_TIME) ||
                            (step == count && outcome->end == SANDBOX_OUT_OF_TIME);
        did->follows_error = has_erred;
        g_ptr_array_add(runs, did);
        has_erred |= case_run_with_memory_error(did) != NULL;
        if (did->ends_process || (has_erred && terms->processes_before < MOST_FRESH_STARTS))
            return;
    }
}

static finding *link_driver(const build *made, const test_suite *suite)
{
    g_autofree char *program = suite_program(suite);
    g_autoptr(GPtrArray) options = strings_new();
    command_add(options, "-Wl,--wrap=main,--wrap=exit", NULL);
    link_plan plan = {.driver = suite->support[made->options.is_plain], .options = options};
    return explain_build(made->space, link_program(made, &plan, program));
}

/* The reference's report on one scenario. */
static GPtrArray *observe(const build *made, const test_suite *suite, const char *scenario)
{
    g_autofree char *program = suite_program(suite);
    sandbox_spec spec = driver_spec(made, suite, PATHS(program, scenario));
    g_autoptr(sandbox_outcome) outcome = run_program(made, &spec);
    g_autofree char *where = g_strconcat("the scenario ", scenario, NULL);
    suite_require_clean(made, program, outcome, where);
    return g_ptr_array_ref(outcome->events);
}

/* Returns the text with the reference's facts in it. A scenario that lists facts has just those
 * updated. A scenario with none gets every fact, after its story. */
static char *record_file(const build *made, const test_suite *suite, const char *text)
{
    GString *recorded = g_string_new(NULL);
    g_auto(GStrv) lines = text_lines(text);
    g_autoptr(GPtrArray) report = NULL;
    for (char **line = lines; *line && line[1]; line++) {
        const char *rest = **line ? *line + 1 + ((*line)[1] == ' ') : "";
        if (**line == '>') {
            g_clear_pointer(&report, g_ptr_array_unref);
            report = observe(made, suite, rest);
        }
        const char *fact =
            **line == '=' && report && strstr(rest, ": ") ? reported(report, rest) : NULL;
        g_string_append_printf(recorded, "%s%s\n", fact ? "= " : "", fact ? fact : *line);
        char **next = line + 1;
        while (*next && !(**next && strchr(">|=", **next)))
            next++;
        bool ends_bare = report && **line && strchr(">|", **line) && (!*next || **next == '>') &&
                         !(line > lines && *line[-1] == '=' && **line == '|');
        for (guint i = 0; ends_bare && i < report->len; i++) {
            const run_event *event = report->pdata[i];
            if (event->kind == EVENT_FACT)
                g_string_append_printf(recorded, "= %s\n", event->text);
        }
    }
    return g_string_free(recorded, FALSE);
}

static void record(const build *made, const test_suite *suite, GPtrArray *told)
{
    finding *problem = link_driver(made, suite);
    if (problem)
        fatal("the reference does not link: %s", g_strdelimit(problem->message->str, "\n", ' '));
    g_autoptr(GPtrArray) paths = cases_list(made->space->work->task, suite, NULL);
    EACH (char, path, paths) {
        if (cases_is_generated(suite, path))
            continue;
        g_autoptr(GString) bytes = files_read_text(path);
        g_autofree char *text = cases_tidy(bytes);
        g_autofree char *recorded = record_file(made, suite, text);
        files_write_text(path, recorded);
        strings_add(told, "%s", path);
    }
}

static void read_keys(ini *file, assignment *task, test_suite *suite)
{
    kinds_read_cases(file, task, suite);
    suite->drivers = kinds_take_files(file, task, "driver", true);
    kinds_read_generator(file, suite);
    case_settings_read_limits(file, &suite->settings);
}

static void prepare(assignment *task, test_suite *suite)
{
    support_build_both(task, "-r", (const char *const *)suite->drivers, "runtime/driver_main.c",
                       suite->support);
}

const suite_kind driver_suite = {.name = "driver",
                                 .has_lines = true,
                                 .shares_process = true,
                                 .read = read_keys,
                                 .load = cases_load_scenarios,
                                 .prepare = prepare,
                                 .link = link_driver,
                                 .run = run_scenarios,
                                 .judge = judge,
                                 .record = record};
