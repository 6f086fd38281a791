/* Made-up runs of the kit's console assignments, marked and scored with no compiler. */
#include "unit/unit.h"

#include "cli/cli.h"
#include "course/manifest.h"
#include "score/points.h"
#include "suites/whole_program.h"

#include <signal.h>
#include <string.h>

enum { ROUNDS = 120, LONGEST_CASE = 3000 };

typedef enum { RIGHT, WRONG_LETTER, WRONG_SPACE, MISSING_LINE, ENDS_EARLY, SLIPS } slip;
typedef enum { ENDS, CRASHES, HANGS, FLOODS, ENDINGS } ending;

typedef struct {
    slip kind;
    double place; /* how far through the case, from 0 to 1 */
    ending end;
    double stop; /* how far towards the slip it gets, if it does not end. Past 1, it gets to the
                    end. */
    bool has_memory_error;
} behaviour;

static void resize(transcript *session, size_t at, gssize change)
{
    for (guint i = 0; i < session->typed->len; i++) {
        span *typed = &g_array_index(session->typed, span, i);
        if (typed->start > at)
            *typed = (span){typed->start + change, typed->end + change};
    }
}

static void cut_at(transcript *session, size_t at)
{
    while (session->typed->len > 0 &&
           g_array_index(session->typed, span, session->typed->len - 1).end > at) {
        at = MIN(at, g_array_index(session->typed, span, session->typed->len - 1).start);
        g_array_set_size(session->typed, session->typed->len - 1);
    }
    g_string_truncate(session->text, at);
}

/* A letter that the program prints, near that place. */
static size_t printed_letter(const transcript *session, double place)
{
    size_t at = (size_t)(place * (double)(session->text->len - 1));
    while (!g_ascii_isalpha(session->text->str[at]) ||
           program_printed_before(session, at) == program_printed_before(session, at + 1))
        at = (at + 1) % session->text->len;
    return at;
}

static sandbox_outcome *play(const test_case *trial, behaviour does)
{
    sandbox_outcome *outcome = sandbox_outcome_new();
    transcript_free(outcome->session);
    transcript *session = outcome->session = transcript_parse(trial->text);
    outcome->output = session->text;
    size_t at = printed_letter(session, does.place);
    size_t line = strcspn(session->text->str + at, ":?\n");
    if (does.kind == WRONG_LETTER)
        session->text->str[at] = '#';
    if (does.kind == WRONG_SPACE || does.kind == MISSING_LINE)
        resize(session, at, does.kind == WRONG_SPACE ? 1 : -(gssize)line);
    if (does.kind == WRONG_SPACE)
        g_string_insert_c(session->text, (gssize)at, ' ');
    if (does.kind == MISSING_LINE)
        g_string_erase(session->text, (gssize)at, (gssize)line);
    if (does.kind == ENDS_EARLY)
        cut_at(session, at);
    if (does.end != ENDS && does.stop <= 1)
        cut_at(session, (size_t)(does.stop * (double)at));
    for (int i = 0; does.end == FLOODS && i < 50; i++)
        g_string_append(session->text, "again\n");
    events_add(outcome->events, EVENT_READY, 0, "");
    if (does.has_memory_error)
        events_add(outcome->events, EVENT_MISUSE, 0, "");
    const event_kind ends[] = {[CRASHES] = EVENT_CRASH, EVENT_OUT_OF_TIME, EVENT_FLOOD};
    if (does.end != ENDS)
        events_add(outcome->events, ends[does.end], 0, "")->value = SIGSEGV;
    return outcome;
}

static double score_of(const assignment *task, const behaviour *each)
{
    submission work = {task, .attachments = &(GPtrArray){0}};
    build made = {&(workspace){&work}};
    const test_suite *suite = task->suites->pdata[0];
    const linked_suite linked = {&made, suite};
    g_autoptr(scoresheet) marks = scoresheet_new(task, NULL);
    EACH (test_case, trial, suite->cases) {
        g_autoptr(sandbox_outcome) outcome = play(trial, *each++);
        if (strlen(trial->text) >= LONGEST_CASE)
            continue;
        g_autoptr(case_run) did = case_run_new(&linked, trial, &(run_terms){0}, outcome, NULL);
        g_autoptr(verdict) given = verdict_on(did, marks->chosen, NULL);
        scoresheet_add(marks, given);
    }
    g_autoptr(result) graded = result_new(task->id, task->title);
    points_award(marks, &work, graded);
    return graded->score;
}

static const char *const ids[] = {"12.1", "12.2"};

START_TEST(failing_harder_never_pays)
{
    static assignment *task;
    task = manifest_load(".", ids[_i], &cli_kinds);
    assignment_load_cases(task);
    gint32 count = (gint32)((test_suite *)task->suites->pdata[0])->cases->len;
    g_autofree behaviour *cases = g_new0(behaviour, count);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    ck_assert_double_eq(score_of(task, cases), _i == 0 ? 9 : 10); /* no source is read here */
    int falls = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double trouble = g_rand_double(random);
        for (gint32 i = 0; i < count; i++)
            cases[i] = (behaviour){
                g_rand_double(random) < trouble ? g_rand_int_range(random, 1, SLIPS) : RIGHT,
                g_rand_double(random), .stop = g_rand_double_range(random, 0, 1.5),
                .has_memory_error = round % 3 == 0 && g_rand_double(random) < 0.2};
        double score = score_of(task, cases);
        for (gint32 i = g_rand_int_range(random, 0, count); i < count; i++) {
            if (cases[i].kind == RIGHT)
                continue;
            cases[i].end = g_rand_int_range(random, 1, ENDINGS);
            double harder = score_of(task, cases);
            ck_assert_msg(harder <= score, "round %d, case %d: %g became %g", round, i, score,
                          harder);
            falls += harder < score;
            score = harder;
        }
    }
    ck_assert_int_gt(falls, ROUNDS / 4);
}
END_TEST

void add_points_tests(TCase *tests)
{
    ADD_TABLE(tests, failing_harder_never_pays, ids);
}
