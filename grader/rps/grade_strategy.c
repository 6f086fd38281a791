/* Grades a strategy: its matches against scripted opponents, and then the history check. */
#include "rps/grade_strategy.h"

#include "course/cases.h"
#include "course/course.h"
#include "explain/run_failure.h"
#include "rps/player_process.h"
#include "rps/solo_match.h"
#include "suites/limit_ladder.h"
#include "suites/scoresheet.h"

#include <string.h>

enum { HISTORY_SEED = 1999, SHOWN_MOVES = 8, LEAST_HISTORY_MATCHES = 72, MOST_HISTORY_HANGS = 10 };

/* In blocks of code: see solo_match.c. */
static const guint64 history_work = 30000000000;

static void run_match(linked_suite *linked, GPtrArray *cases, const run_terms *terms,
                      GPtrArray *runs)
{
    const test_case *trial = cases->pdata[0];
    guint place = 0;
    g_ptr_array_find(linked->cases, trial, &place);
    move_list opponent;
    solo_match match = {.opponent = &opponent, .seed = g_str_hash(trial->text) + (guint64)place};
    script_moves(trial->text, match.seed + 1, &opponent);
    g_ptr_array_add(runs, solo_play(linked, trial, &match, terms));
}

/* `trial` is NULL in the history check. */
static finding *in_round(finding *found, const test_case *trial, const move_list *opponent,
                         guint round)
{
    if (round < STANDARD_ROUNDS)
        g_string_append_printf(found->message, "\nThis was in round %u (count was %u)", round + 1,
                               round);
    else
        g_string_append(found->message, "\nThis was in a match");
    if (trial && *trial->story->str) {
        g_autofree char *story = g_strchomp(g_strdup(trial->story->str));
        g_autofree char *name = text_brief(story, 100);
        g_string_append_printf(found->message, " against %s", name);
    }
    g_string_append_c(found->message, '.');
    for (guint i = round - MIN(round, SHOWN_MOVES); round < STANDARD_ROUNDS && i < round; i++)
        g_string_append_printf(found->message, "%s%s%s",
                               i + MIN(round, SHOWN_MOVES) == round ? " prev ended with: " : "",
                               move_name(opponent->at[i]), i + 1 < round ? ", " : ".");
    return found;
}

static void mark_legality(verdict *marks, const test_case *trial, const solo_notes *notes)
{
    check_mark *legal = verdict_of_kind(marks, &legal_moves_check);
    const guint8 *moves = notes->moves.at;
    const guint8 *illegal = memchr(moves, ILLEGAL_MOVE, STANDARD_ROUNDS);
    /* What follows a memory error, such as rubbish for a move, is charged there. */
    mark unplayed = !notes->follows_memory_error ? MARK_CUT_OFF
                    : moves[0] == NO_MOVE        ? MARK_UNREACHED
                                                 : MARK_RIGHT;
    mark_give(legal, moves[STANDARD_ROUNDS - 1] == NO_MOVE ? unplayed : MARK_RIGHT);
    if (!illegal || notes->follows_memory_error)
        return;
    finding *found = finding_new(CAUSE_ILLEGAL_MOVE,
                                 "make_selection returned %d. A move must be RPS_ROCK (0), "
                                 "RPS_PAPER (1) or RPS_SCISSORS (2).",
                                 notes->illegal_value);
    mark_charge(legal, in_round(found, trial, &notes->opponent, (guint)(illegal - moves)));
}

static void mark_match(verdict *marks, const case_run *did, const solo_notes *notes)
{
    const build *made = did->linked->made;
    check_mark *clean = verdict_of_kind(marks, &clean_run_check);
    const case_run *checked = notes->is_partly_checked ? NULL : did->checked;
    finding *found =
        checked ? explain_run(made, verdict_explains(marks, clean) ? CHECKED_LIBRARY : NULL,
                              checked->events, checked->outcome)
                : NULL;
    guint round = found ? notes->sanitized_rounds : notes->rounds_played;
    found = found ? found : explain_run(made, NULL, did->events, did->outcome);
    if (!found && !notes->finished)
        found = finding_new(CAUSE_CRASH, "Your strategy ended the whole program.");
    /* The round in which a limit is noticed varies from run to run. */
    if (found && (found->why == CAUSE_TIMEOUT || found->why == CAUSE_MEMORY_LIMIT)) {
        g_string_append(found->message, " A match may take 2 seconds of CPU time and 64 MB.");
        round = STANDARD_ROUNDS;
    }
    mark_give(clean, MARK_RIGHT);
    if (notes->is_partly_checked)
        clean->doubt = "It does so much work that it could be checked for memory errors in only "
                       "part of its matches.";
    if (found)
        mark_charge(clean, in_round(found, did->trial, &notes->opponent, round));
    mark_legality(marks, did->trial, notes);
}

static finding *explain_state(player_state state)
{
    if (state == PLAYER_MISSING)
        return finding_new(CAUSE_INTERFACE,
                           "Your file does not define student_player.\nCopy its definition from "
                           "the handout, outside any function, and do not make it static.");
    if (state == PLAYER_NAMELESS)
        return finding_new(CAUSE_INTERFACE, "student_player has no name.\nPut yours in it, as in "
                                            ".student_name = \"Ada Lovelace\".");
    if (state == PLAYER_WITHOUT_SELECTION)
        return finding_new(CAUSE_INTERFACE, "student_player has no make_selection.\nPut your "
                                            "function in it: .make_selection = make_selection.");
    return NULL;
}

static void judge(verdict *marks)
{
    const solo_notes *notes = marks->did->notes;
    solo_notes given_up = {0};
    memset(&given_up.moves, NO_MOVE, sizeof given_up.moves);
    /* The moves come from the plain build, so a memory error in the sanitized build does not spoil
     * them. */
    marks->tainted = false;
    mark_match(marks, marks->did, notes ? notes : &given_up);
    marks->problem = notes ? explain_state(notes->state) : NULL;
}

/* The history check's matches are together one more case. */
typedef struct {
    linked_suite *linked;
    verdict *marks;
    ladder climb;
    bool one_at_a_time;
    int hangs;
    guint64 matches_left;
} history_run;

static void play_alone(history_run *run, solo_match *match)
{
    run_terms terms = ladder_terms(&run->climb, &run->linked->suite->settings);
    g_autoptr(case_run) did = solo_play(run->linked, NULL, match, &terms);
    ladder_note(&run->climb, did);
    run->hangs += case_run_hung(did);
    mark_match(run->marks, did, did->notes);
}

/* Matches share one process until that goes wrong, or takes longer than one match may. Returns
 * false once the allowed matches or hangs are used up. */
static bool play_for_history(void *context, solo_match *matches, guint wanted)
{
    history_run *run = context;
    const solo_history *so_far = run->linked->notes;
    guint count = (guint)MIN(wanted, run->matches_left);
    run->matches_left -= count;
    for (guint i = 0; i < wanted; i++)
        memset(&matches[i].moves, NO_MOVE, sizeof matches[i].moves);
    if (!run->one_at_a_time && count > 0) {
        solo_notes notes = {.follows_memory_error = so_far->has_memory_error};
        run->one_at_a_time = !solo_play_together(run->linked, matches, count, &notes.illegal_value);
        for (guint i = 0; i < count && !run->one_at_a_time; i++) {
            notes.opponent = *matches[i].opponent;
            notes.moves = matches[i].moves;
            if (memchr(notes.moves.at, ILLEGAL_MOVE, STANDARD_ROUNDS))
                mark_legality(run->marks, NULL, &notes);
        }
    }
    for (guint i = 0; i < count && run->one_at_a_time; i++)
        if (run->hangs <= MOST_HISTORY_HANGS)
            play_alone(run, &matches[i]);
        else
            memset(&matches[i].moves, NO_MOVE, sizeof matches[i].moves);
    return count == wanted && run->hangs <= MOST_HISTORY_HANGS;
}

static void judge_history(scoresheet *sheet, const rubric_check *check)
{
    linked_suite *linked =
        runner_link(sheet->checked, assignment_suite(sheet->task, &strategy_suite));
    solo_history *so_far = linked->notes;
    if (sheet->made->options.counts_lines || !so_far)
        return;
    so_far->fill = sheet->fill;
    g_autoptr(verdict) marks = verdict_new(sheet->task, NULL);
    marks->explained = assignment_check(sheet->task, &clean_run_check);
    bool has_hung = sheet->hung->len > 0;
    history_run run = {
        linked,   marks,    {sheet->checked, sheet->fill, sheet->hung_in_limits},
        has_hung, has_hung, MAX(history_work / (so_far->match_work + 1), LEAST_HISTORY_MATCHES)};
    history_verdict ruling = history_judge(play_for_history, &run, HISTORY_SEED);
    /* A strategy that reads prev[count] for prev[count - 1] has made one slip, not two. */
    if (ruling.use == HISTORY_IGNORED && so_far->has_memory_error)
        ruling.use = HISTORY_UNKNOWN;
    check_mark *own = verdict_mark_of(marks, check);
    mark_give(own, ruling.use == HISTORY_UNKNOWN ? MARK_UNREACHED : MARK_RIGHT);
    if (ruling.use == HISTORY_IGNORED)
        mark_charge(own, finding_new(CAUSE_IGNORES_HISTORY, "%s", ruling.evidence));
    scoresheet_add(sheet, marks);
    scoresheet_tally(sheet, check)->for_review = ruling.near_the_line;
    scoresheet_tally(sheet, check)->evidence = ruling.evidence;
}

static void prepare(assignment *task, test_suite *suite)
{
    player_host(false);
    EACH (test_case, trial, suite->cases)
        if (!script_moves(trial->text, 0, &(move_list){0}))
            assignment_reject(task, "%s: \"%s\" is not an opponent: write, for example, cycle RPS",
                              trial->path, trial->text);
}

static const fault_rule faults[] = {
    {EVENT_CANNOT_LOAD, CAUSE_MEMORY_LIMIT,
     "Your strategy could not be loaded. Look for a huge static array."},
    {EVENT_MISUSE, CAUSE_MEMORY_ERROR,
     "Memory error: your strategy looked outside the history. Only prev[0] to prev[count - 1] "
     "exist, and in the first round count is 0.",
     ": use-after-poison"},
    {0},
};

const cause_kind cause_ignores_history = {"ignores-history", NULL};
const cause_kind cause_illegal_move = {"illegal-move", "played an illegal move"};
const check_kind legal_moves_check = {.name = "legal-moves", .needs_suite = &strategy_suite};
const check_kind history_check = {
    .name = "history", .needs_suite = &strategy_suite, .judge = judge_history};

const suite_kind strategy_suite = {.name = "strategy",
                                   .runs_plainly = true,
                                   .needs_check = &legal_moves_check,
                                   .compile_options =
                                       PLAYER_OPTIONS " -fsanitize-coverage=trace-pc",
                                   .product = PLAIN_LIBRARY,
                                   .faults = faults,
                                   .read = kinds_read_cases,
                                   .load = cases_load_scenarios,
                                   .prepare = prepare,
                                   .link = player_link,
                                   .run = run_match,
                                   .judge = judge};

assignment *strategy_assignment(void)
{
    EACH (assignment, task, course_assignments())
        if (assignment_suite(task, &strategy_suite))
            return task;
    return NULL;
}
