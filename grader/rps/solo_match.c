#include "rps/solo_match.h"

#include "base/files.h"
#include "compile/run_built_program.h"
#include "explain/run_failure.h"
#include "rps/player_process.h"

/* Budgets are in blocks of code, so that they are the same on every machine. The sanitized build
 * runs about 300 million a second, and the plain one five times as many. */
static const guint64 memory_check_work = 6000000000, hang_work = 100000000;

/* Only for a strategy whose time goes in the C library, where blocks are not counted. */
static const double sanitized_cpu_seconds = 300;

typedef struct {
    sandbox_outcome *outcome;
    bool finished;
    guint rounds_played;
    int illegal_value;
    guint64 work;
    player_state state;
} solo_result;

/* The sanitized build plays if `most_work` is above 0. Otherwise the plain build does. */
static solo_result play_process(const build *made, solo_match *matches, guint count,
                                guint64 most_work, const run_terms *terms)
{
    bool sanitized = most_work > 0;
    guint64 seeds[MOST_LANES];
    for (guint lane = 0; lane < count; lane++)
        seeds[lane] = matches[lane].seed;
    seat place = seat_new(count, STANDARD_ROUNDS, seeds);
    for (size_t round = 0; round < STANDARD_ROUNDS; round++)
        for (guint lane = 0; lane < count; lane++)
            board_replies(place.shared, count, round)[lane] = matches[lane].opponent->at[round];
    place.shared->most_work = most_work;
    place.shared->allowed.count = STANDARD_ROUNDS + 1;

    const char *argv[] = {player_host(sanitized), "student_player", NULL};
    g_autofree char *library =
        files_join(made->space->folder, sanitized ? CHECKED_LIBRARY : PLAIN_LIBRARY);
    sandbox_spec spec = seat_spec(&place, argv, library);
    if (sanitized) {
        spec = run_spec(made, argv);
        spec.shared = place.fd;
        spec.library = library;
        spec.keep_output = false;
        spec.cpu_seconds = sanitized_cpu_seconds;
        spec.has_home = spec.leaves_counts;
    }
    spec = run_terms_apply(terms, spec);
    solo_result result = {.outcome = run_program(made, &spec)};
    result.work = MIN(place.shared->work, most_work);

    guint steps = place.shared->taken.count;
    result.finished = steps == STANDARD_ROUNDS + 1 && explain_ran_to_end(result.outcome);
    result.rounds_played = MIN(steps, STANDARD_ROUNDS);
    result.illegal_value = place.shared->illegal_value;
    result.state = place.shared->state;
    for (size_t round = 0; round < STANDARD_ROUNDS; round++)
        for (guint lane = 0; lane < count; lane++)
            matches[lane].moves.at[round] =
                round < result.rounds_played ? seat_move(&place, round, lane) : NO_MOVE;
    seat_free(&place);
    return result;
}

bool solo_play_together(const linked_suite *linked, solo_match *matches, guint count,
                        int *illegal_value)
{
    solo_result result = play_process(linked->made, matches, count, 0, &(run_terms){0});
    sandbox_outcome_free(result.outcome);
    *illegal_value = result.illegal_value;
    return result.finished;
}

static bool is_out_of_time(const sandbox_outcome *outcome)
{
    const run_event *fault = events_fault(outcome->events);
    return fault ? fault->kind == EVENT_OUT_OF_TIME || fault->kind == EVENT_WAITS_FOR_EVER
                 : outcome->end == SANDBOX_OUT_OF_TIME || outcome->end == SANDBOX_BLOCKED;
}

/* Plays the match again on the sanitized build. If the plain build has hung, the only aim is to
 * find the line, so the budget is small. */
static void play_sanitized(case_run *did, const solo_match *match, solo_history *so_far)
{
    solo_notes *notes = did->notes;
    bool has_hung = is_out_of_time(did->outcome);
    guint64 budget = has_hung ? hang_work : memory_check_work - so_far->sanitized_work;
    if (budget == 0)
        return;
    solo_match again = *match;
    run_terms terms = {{.stops_at_fault = true, .fill = so_far->fill}};
    solo_result result = play_process(did->linked->made, &again, 1, budget, &terms);
    g_autoptr(sandbox_outcome) outcome = result.outcome;
    did->checked = case_run_new(did->linked, did->trial, &terms, outcome, NULL);
    notes->sanitized_rounds = result.rounds_played;
    const run_event *fault = events_fault(outcome->events);
    bool lacks_room =
        fault ? fault->kind == EVENT_CANNOT_LOAD : outcome->end == SANDBOX_OUT_OF_MEMORY;
    notes->is_partly_checked = !has_hung && (is_out_of_time(outcome) || lacks_room);
    guint64 work = !has_hung && is_out_of_time(outcome) ? budget : result.work;
    so_far->match_work = MAX(so_far->match_work, work);
    so_far->sanitized_work += has_hung ? 0 : work;
}

case_run *solo_play(linked_suite *linked, const test_case *trial, solo_match *match,
                    const run_terms *terms)
{
    solo_history *so_far = linked->notes = linked->notes ? linked->notes : g_new0(solo_history, 1);
    linked->free_notes = g_free;
    if (so_far->fill != terms->options.fill)
        *so_far = (solo_history){terms->options.fill};
    solo_result plain = play_process(linked->made, match, 1, 0, terms);
    g_autoptr(sandbox_outcome) outcome = plain.outcome;
    case_run *did = case_run_new(linked, trial, terms, outcome, NULL);
    solo_notes *notes = did->notes = g_new(solo_notes, 1);
    did->free_notes = g_free;
    *notes = (solo_notes){*match->opponent,
                          match->moves,
                          plain.rounds_played,
                          .finished = plain.finished,
                          .illegal_value = plain.illegal_value,
                          .state = plain.state};
    /* One fault is enough to show. The history check plays too many matches to check each. */
    if (plain.finished ? trial != NULL : !so_far->has_fault)
        play_sanitized(did, match, so_far);
    bool has_fault = !plain.finished || (did->checked && !notes->is_partly_checked &&
                                         !explain_ran_to_end(did->checked->outcome));
    so_far->has_memory_error |= !so_far->has_fault && case_run_with_memory_error(did);
    so_far->has_fault |= has_fault || so_far->has_memory_error;
    notes->follows_memory_error = so_far->has_memory_error;
    return did;
}
