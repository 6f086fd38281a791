#include "suites/unit_verdicts.h"

#include "base/files.h"
#include "explain/run_failure.h"

#include <string.h>

/* A test that the ladder gave up on was never run, so it has no notes. */
static const unit_test *test_of(const case_run *did)
{
    static const unit_test never_run = {.ended_run = true};
    return did->notes ? did->notes : &never_run;
}

static const run_event *ruling_on(const case_run *did, guint step)
{
    const GArray *steps = ((const unit_listing *)did->linked->notes)->steps;
    EACH (run_event, event, did->outcome->events)
        if (event->kind == EVENT_VERDICT &&
            event->value == g_array_index(steps, sandbox_step, step - 1).key)
            return event;
    return NULL;
}

bool unit_has_verdict(const case_run *did)
{
    return test_of(did)->last > 0 && ruling_on(did, test_of(did)->last);
}

/* The first of the test's steps that did not pass, or 0. */
static guint failed_step(const case_run *did)
{
    for (guint step = MAX(test_of(did)->first, 1); step <= test_of(did)->last; step++) {
        const run_event *ruling = ruling_on(did, step);
        if (!ruling || ruling->other != VERDICT_PASSED)
            return step;
    }
    return 0;
}

bool unit_passes(const case_run *did)
{
    return !test_of(did)->ended_run && !failed_step(did);
}

/* Check passes a test whose process exits with 0, however soon. Such a test must fail, unless the
 * test file itself called exit. */
static bool exits_too_soon(const case_run *did)
{
    const unit_test *test = test_of(did);
    guint finished = 0;
    EACH (run_event, event, did->events)
        finished += (event->kind == EVENT_DONE || event->kind == EVENT_MAIN_ENDED) &&
                    event->step >= test->first && event->step <= test->last;
    return test->last && !test->ends_early && finished <= test->last - test->first;
}

static const char *printed_in(const case_run *did, guint step)
{
    EACH (run_event, event, did->outcome->events)
        if (event->kind == EVENT_PRINTED && event->step == step)
            return event->text;
    return "";
}

/* The line number and the message in Unity's report, or of cmocka's. */
static char **read_report(const char *printed)
{
    g_auto(GStrv) unity = text_match(
        "(?s).*:(\\d{1,9}):\\w+:(?:\\e\\[\\d+m)?FAIL(?:\\e\\[\\d+m)?:? ?([^\\n]*)", printed);
    g_auto(GStrv) line = text_match(
        "\\[   LINE   \\] --- [^:\\n]*:(\\d{1,9}):|course-file\\.c:(\\d{1,9}):", printed);
    g_auto(GStrv) words = text_match("\\[  ERROR   \\] --- (.*)", printed);
    if (unity)
        return g_strdupv(unity + 1);
    return g_strdupv((char *[]){!line      ? "0"
                                : *line[1] ? line[1]
                                           : line[2],
                                words ? words[1] : "", NULL});
}

static finding *explain_failure(const case_run *did, guint step)
{
    const unit_test *test = test_of(did);
    const run_event *ruling = ruling_on(did, step);
    finding *found =
        finding_new(CAUSE_WRONG_RESULT,
                    ruling ? "The test %s fails:"
                           : "The test %s was not run, since what comes before it failed:",
                    did->trial->name);
    /* Check gives a fixture's failure to the first test of its group. */
    if (!ruling && test->group)
        ruling = ruling_on(did, test->group + 1);
    g_auto(GStrv) report =
        read_report(printed_in(did, ruling || !test->group ? step : test->group));
    bool has_own_words = ruling && *ruling->text && ruling->other != VERDICT_PASSED;
    guint64 line = has_own_words ? (guint64)ruling->other : g_ascii_strtoull(report[0], NULL, 10);
    const char *said = has_own_words ? ruling->text : report[1];
    g_autoptr(GString) source = files_read(did->trial->path);
    g_autofree char *code = text_line(source->str, (int)MIN(line, G_MAXINT));
    g_autofree char *quoted = text_brief(g_strstrip(g_strdelimit(code, "\t", ' ')), 120);
    if (*quoted)
        g_string_append_printf(found->message, "\n  %s", quoted);
    /* Check repeats the condition, which has just been quoted, and adds that 3 == 3. */
    g_auto(GStrv) values =
        text_match("(?s)^(?:Assertion '.*' failed(?:: |$))?(.*?)(?:, (.+) == \\2)?$", said);
    g_autofree char *words = text_brief(values ? values[1] : said, 400);
    g_auto(GStrv) number = text_match("(?:== |Was )(-?[\\d.]+)(?:,|$)", words);
    found->wrong_value = number ? g_strdup(number[1]) : NULL;
    if (*words)
        g_string_append_printf(
            found->message, "\n%s%s",
            values && !g_str_has_prefix(values[0], values[1]) ? "It found that " : "", words);
    return found;
}

static bool event_is_leak(const run_event *event)
{
    return event->kind == EVENT_LEAK || event->kind == EVENT_OPEN_FILE;
}

static bool is_students(const linked_suite *linked, const run_event *event)
{
    g_autoptr(finding) found = finding_new(CAUSE_LEAK, "%s", "");
    explain_place(linked->made, linked->program, event, found);
    return found->line > 0;
}

/* Outside every test, the framework and the test file allocate too. Only leaks from the student's
 * code count. */
void unit_add_leaks_of_main(case_run *did)
{
    g_autoptr(GPtrArray) outside = events_of_steps(did->outcome->events, 0, 0);
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(guint32));
    EACH (run_event, event, outside)
        if (event_is_leak(event))
            g_array_append_vals(frames, event->frames->data, event->frames->len);
    if (!test_of(did)->last || frames->len == 0 ||
        !is_students(did->linked, &(run_event){.frames = frames}))
        return;
    EACH (run_event, event, outside)
        if (event_is_leak(event) && is_students(did->linked, event))
            events_share(did->events, event);
}

GPtrArray *unit_events(const unit_test *test, const sandbox_outcome *outcome)
{
    GPtrArray *own = events_new();
    EACH (run_event, event, outcome->events) {
        bool is_end = event->kind >= EVENT_CRASH && event_is_fault(event);
        bool is_in_test = event->step >= test->first && event->step <= test->last;
        bool is_in_fixture =
            event->step ? event->step == test->group : !event_is_leak(event) && test->first <= 2;
        if (is_in_test || (event->kind == EVENT_LEAKS_COUNTED && !event->value) ||
            (test->leads_group && !is_end && is_in_fixture))
            events_share(own, event);
    }
    return own;
}

static finding *ends_program(void)
{
    return finding_new(CAUSE_INTERFACE,
                       "Your function ended the whole program. It must return instead.");
}

/* Explains what stopped the test, or returns NULL. `program` is NULL if no line need be looked
 * up. */
static finding *explain_stop(const case_run *did, const char *program)
{
    const unit_test *test = test_of(did);
    const sandbox_outcome *outcome = did->outcome;
    const run_event *end = events_end(did->events);
    /* A fixture's crash belongs to no one test. */
    end = end || !test->ended_run ? end : events_end(outcome->events);
    g_autoptr(GPtrArray) last = events_new();
    const run_event *assertion =
        events_find(end && end->step != test->first ? outcome->events : did->events, EVENT_ASSERT);
    if (assertion)
        events_share(last, assertion);
    if (end)
        events_share(last, end);
    finding *found =
        explain_run(did->linked->made, program, last, test->ended_run ? outcome : NULL);
    if (found && assertion && (program ? !found->file : assertion->value)) {
        g_autofree char *condition = text_brief(assertion->text, 200);
        found->why = CAUSE_WRONG_RESULT;
        g_string_printf(found->message, "The test fails:\n  assert(%s)", condition);
    }
    return !found && test->ended_run ? ends_program() : found;
}

/* NULL if the test passed. Sets `*was_stopped` for a crash or a hang. */
static finding *find_failure(const case_run *did, const char *program, bool *was_stopped)
{
    const unit_test *test = test_of(did);
    guint step = failed_step(did);
    const run_event *status = test->last ? NULL : events_find(did->events, EVENT_MAIN_ENDED);
    bool passes = !test->ended_run && !step && !(status && status->value != 0);
    if (passes && !exits_too_soon(did))
        return NULL;
    finding *found = passes ? ends_program() : explain_stop(did, program);
    *was_stopped = found && found->why != CAUSE_WRONG_RESULT;
    if (*was_stopped)
        g_string_append_printf(found->message, "\nThis was in the test %s.", did->trial->name);
    if (found || step)
        return found ? found : explain_failure(did, step);
    g_autofree char *printed = g_strchomp(g_strdup(printed_in(did, 0)));
    g_autofree char *last_line =
        text_brief(strrchr(printed, '\n') ? strrchr(printed, '\n') + 1 : printed, 200);
    return finding_new(CAUSE_WRONG_RESULT, "The tests fail: their main ends with status %d.%s%s",
                       status ? (int)status->value : 0, *last_line ? "\n" : "", last_line);
}

/* Unity and cmocka count a test that its own file passes over as no failure. */
static bool is_skipped(const case_run *did)
{
    const char *printed = test_of(did)->last ? printed_in(did, test_of(did)->last) : "";
    g_autofree char *name = pattern_quote(did->trial->name);
    g_autofree char *ignored =
        g_strdup_printf(":%s:(\\e\\[\\d+m)?IGNORE|\\[  SKIPPED \\] %s\\n", name, name);
    return text_matches("IGNORE|SKIPPED", printed) && unit_passes(did) &&
           text_matches(ignored, printed);
}

void unit_judge(verdict *marks)
{
    const case_run *did = marks->did;
    const test_case *trial = did->trial;
    marks->is_skipped = is_skipped(did);
    if (marks->is_skipped)
        return;
    check_mark *owner = verdict_owner(marks, trial->name);
    check_mark *clean = verdict_of_kind(marks, &clean_run_check);
    g_autofree char *command = suite_command("run", marks->task, trial);
    g_autofree char *where =
        g_strdup_printf("This was in the test %s.\nTo see it:\n  %s", trial->name, command);
    mark_expect(owner, true);
    if (marks->tainted) {
        finding *error = suite_explain_fault(marks, clean);
        g_string_append_printf(error->message, "\n%s", where);
        mark_charge(clean, error);
    }
    bool was_stopped = false;
    bool wants_line = verdict_explains(marks, owner);
    finding *failure = find_failure(did, wants_line ? did->linked->program : NULL, &was_stopped);
    /* A crash or a hang costs this test alone. */
    suite_mark_clean(marks, was_stopped ? MARK_UNREACHED : MARK_RIGHT);
    if (failure && was_stopped && marks->tainted) {
        mark_give(owner, MARK_CUT_OFF);
        finding_free(failure);
    } else if (failure) {
        g_string_append_printf(failure->message, "\nTo see it:\n  %s", command);
        mark_charge(owner, failure);
    } else if (!test_of(did)->ends_early) {
        /* A test that fails stops before it frees anything, and so does one that ends early. */
        suite_mark_leaks(
            marks, events_find(did->events, EVENT_LEAKS_COUNTED) ? MARK_RIGHT : MARK_NONE, where);
    }
}
