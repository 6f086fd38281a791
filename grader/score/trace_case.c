#include "score/trace_case.h"

#include "course/kinds.h"
#include "explain/fault_values_and_calls.h"
#include "explain/value_flow.h"
#include "suites/student_chosen_text.h"

enum { MOST_TRACES = 2 };

static build *build_for_tracing(const build *made)
{
    g_autoptr(build) traced = build_like(made, (build_options){.is_traced = true});
    bool is_built =
        made->unchecked->len == 0 && build_compile(traced) && traced->unchecked->len == 0;
    return is_built ? g_steal_pointer(&traced) : NULL;
}

void traced_run_free(traced_run *seen)
{
    recording_free(seen->run);
    transcript_free(seen->session);
    G_GNUC_UNUSED g_autoptr(GString) errors = seen->errors;
    g_free(seen);
}

static traced_run *run_once(runner *traced, const test_case *trial, fill_kind fill,
                            trace_options asked)
{
    g_autoptr(case_run) did =
        runner_run_alone(traced, trial, &(run_terms){{.fill = fill, .trace = asked}});
    sandbox_outcome *outcome = did->outcome;
    if (!outcome->recording || outcome->recording->len <= sizeof(recorded_step))
        return NULL;
    traced_run seen = {recording_read(g_steal_pointer(&outcome->recording), traced->made->traced),
                       .session = transcript_copy(outcome->session),
                       g_string_new_len(outcome->errors->str, (gssize)outcome->errors->len)};
    return g_memdup2(&seen, sizeof seen);
}

static bool has_steps(const recording *run, guint64 from, guint64 to)
{
    int last = recording_find(run, to);
    return last >= 0 && recording_find(run, from + 1) == last - (int)(to - from - 1);
}

static bool gives_result(const traced_step *at)
{
    return flow_step_prints(at) || (at->part && at->part->kind == NODE_RETURN);
}

/* A leak shows where its block is made, and a wrong result where it is returned or printed. */
static void focus_on_finding(traced_run *seen, const finding *found)
{
    for (int i = (int)seen->run->moments->len; i-- > 0 && !seen->is_placed;) {
        const live_call *call = moment_call(seen->run->moments->pdata[i]);
        seen->is_placed = found->why == CAUSE_WRONG_RESULT
                              ? call->level == 1 && gives_result(call->at)
                              : call->at->place->line == found->line;
        seen->focus = seen->is_placed ? i : seen->focus;
    }
}

/* Only a first run shows where the case goes wrong and where it ends. If that run did not keep the
 * steps around those places, a second run does. Most cases are short enough to need just one. */
traced_run *trace_case_run(runner *traced, const test_case *trial, const finding *found,
                           fill_kind fill, kept_steps kept)
{
    trace_options asked = {MOST_TRACED_STEPS,
                           found && found->knows_first_wrong_byte ? found->right_bytes : UINT64_MAX,
                           found ? found->unset_site : 0,
                           {{0, kept.start}, {MOST_TRACED_STEPS - kept.before, MOST_TRACED_STEPS}},
                           found ? found->run : 0};
    g_autoptr(traced_run) seen = run_once(traced, trial, fill, asked);
    if (!seen || seen->run->end == 0)
        return NULL;
    guint64 end = seen->run->end;
    guint64 focus = seen->run->mark ? seen->run->mark : end;
    const guint64 wanted[][2] = {{0, kept.end ? kept.start : 0},
                                 {focus - MIN(focus, kept.before), MIN(focus + kept.after, end)},
                                 {end - MIN(end, kept.end), end}};
    memcpy(asked.stretches, wanted, sizeof wanted);
    if (!has_steps(seen->run, wanted[1][0], wanted[1][1]) ||
        (kept.end && !has_steps(seen->run, wanted[2][0], end))) {
        traced_run_free(seen);
        seen = run_once(traced, trial, fill, asked);
    }
    if (!seen || (seen->focus = recording_find(seen->run, focus)) < 0)
        return NULL;
    seen->is_placed = seen->run->mark || seen->run->was_stopped;
    if (found && !seen->is_placed)
        focus_on_finding(seen, found);
    return g_steal_pointer(&seen);
}

GString *trace_case_expected(const scoresheet *marks, const test_case *trial, const finding *found)
{
    const GString *known = found && found->expected ? found->expected : trial->output;
    if (known)
        return g_string_new_len(known->str, (gssize)known->len);
    if (!trial->suite->kind->has_main || !trial->text)
        return NULL;
    g_autoptr(transcript) sample = transcript_parse(trial->text);
    g_autoptr(transcript) want = chosen_text_apply(marks->task, marks->chosen, sample);
    return g_string_new_len(want->text->str, (gssize)want->text->len);
}

static bool is_of_a_value(const finding *found)
{
    return found->wrong_value || (found->knows_first_wrong_byte && !found->is_of_wording);
}

static bool gains_from_a_trace(const finding *found)
{
    cause why = found->why;
    return why == CAUSE_CRASH || why == CAUSE_MEMORY_ERROR ||
           (why == CAUSE_TIMEOUT && !found->was_waiting) || why == CAUSE_OUTPUT_FLOOD ||
           (why == CAUSE_UNINITIALISED && found->unset_site) || is_of_a_value(found);
}

void trace_case_tell(const build *traced, traced_run *seen, finding *found)
{
    /* The traced run may not repeat the fault, and its values would then mislead. */
    bool wants_mark = found->unset_site || found->knows_first_wrong_byte;
    bool is_repeated = wants_mark ? seen->run->mark > 0 : seen->run->was_stopped;
    bool needs_no_step = found->why == CAUSE_WRONG_RESULT ||
                         (found->slip == SLIP_ENDS_EARLY && !seen->run->was_stopped);
    if (gains_from_a_trace(found) && (is_repeated || needs_no_step))
        seen->focus = fault_state_tell(traced->space, seen->run, seen->focus, found);
}

static bool can_be_traced(const tally *entry)
{
    const test_case *trial = entry->first_case;
    return entry->first && !entry->first->hidden && !entry->first->has_no_steps && trial &&
           !trial->hidden && trial->suite->kind->has_lines && entry->first->why != CAUSE_INTERFACE;
}

/* A fault comes before the wrong output that it leads to. */
static GPtrArray *in_order(const scoresheet *marks)
{
    GPtrArray *failed = g_ptr_array_new();
    for (int is_later = 0; is_later < 2; is_later++)
        EACH (tally, entry, marks->tallies)
            if (can_be_traced(entry) &&
                (!gains_from_a_trace(entry->first) || is_of_a_value(entry->first)) == is_later)
                g_ptr_array_add(failed, entry);
    return failed;
}

const tally *trace_case_choose(const scoresheet *marks)
{
    g_autoptr(GPtrArray) failed = in_order(marks);
    return failed->len > 0 ? failed->pdata[0] : NULL;
}

void trace_case_explain(const scoresheet *marks)
{
    g_autoptr(GPtrArray) failed = in_order(marks);
    g_autoptr(build) traced = NULL;
    g_autoptr(runner) tracer = NULL;
    int told = 0;
    EACH (tally, entry, failed) {
        if (!gains_from_a_trace(entry->first) || told++ >= MOST_TRACES)
            continue;
        traced = traced ? traced : build_for_tracing(marks->made);
        tracer = tracer || !traced ? tracer : runner_new(traced);
        /* With another fill, a run may take another way than the one that was judged. */
        fill_kind fill = entry->first->why == CAUSE_UNINITIALISED ? FILL_FIRST : marks->fill;
        g_autoptr(traced_run) seen = traced
                                         ? trace_case_run(tracer, entry->first_case, entry->first,
                                                          fill, (kept_steps){400, 400})
                                         : NULL;
        if (seen)
            trace_case_tell(traced, seen, entry->first);
    }
}
