/* Wires a class run together, and rpskit history. */
#include "cli/instructor/class_steps_and_history.h"

#include "base/fatal.h"
#include "base/files.h"
#include "book/export/columns.h"
#include "book/export/gradebook.h"
#include "book/grades/attempts.h"
#include "book/grades/attention.h"
#include "book/grades/decision_files.h"
#include "book/grades/grades.h"
#include "book/grades/grading.h"
#include "book/grades/lateness.h"
#include "book/grades/receive_downloads.h"
#include "book/grades/score_history.h"
#include "book/grades/ungraded_files.h"
#include "book/people/people_by_key.h"
#include "book/store/policy.h"
#include "book/store/upgrade_format_1.h"
#include "cli/instructor/outputs.h"
#include "course/course.h"
#include "report/class/similar_pairs.h"
#include "report/progress_bar.h"
#include "rps/league/league_state.h"
#include "toolchain/toolchain.h"

#include <stdio.h>

static char *out, *jobs, *assign, *earlier;
static char **overrides_paths, **roster_paths, **policy_paths;
static gboolean reveal, conceal, from_page;

#define OUT_OPTION                                                                                 \
    TEXT_OPTION("out", &out, "The results folder, which holds the book (results)", "DIR")

const GOptionEntry book_options[] = {OUT_OPTION, {0}};

const GOptionEntry class_options[] = {
    OUT_OPTION,
    TEXT_OPTION("assign", &assign, "Grade only these", "12.1,12.2"),
    LIST_OPTION("roster", &roster_paths, "Your gradebook's export, or a CSV of id and name",
                "FILE"),
    LIST_OPTION("overrides", &overrides_paths,
                "Add decisions from a CSV: student,assignment,decision,value,reason", "FILE"),
    LIST_OPTION("policy", &policy_paths, "An INI file of due dates and penalties", "FILE"),
    TEXT_OPTION("earlier", &earlier, "An earlier term's results, to look for similar work in",
                "DIR"),
    {"from-page", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &from_page},
    FLAG_OPTION("reveal", &reveal, "From now on, show failing hidden cases in feedback/"),
    FLAG_OPTION("no-reveal", &conceal, "Hide them again"),
    TEXT_OPTION("jobs", &jobs, "Work on this many things at once (one for each core)", "N"),
    {0},
};

const char *class_out(void)
{
    return out ? out : "results";
}

guint class_jobs(void)
{
    return (guint)cli_number("jobs", jobs, g_get_num_processors(), 1, 128);
}

bool class_names_assignments(void)
{
    return assign;
}

static void name_assignments(term *state)
{
    g_auto(GStrv) names = g_strsplit_set(assign ? assign : "", ", ", -1);
    bool any = false;
    for (char **name = names; *name; name++) {
        homework *due = **name ? term_homework(state, *name) : NULL;
        if (**name && !due)
            course_require(*name);
        if (due)
            due->named = any = true;
    }
    if (assign && !any)
        fatal("--assign needs at least one assignment");
}

/* Runs before anything is written, so that a plainly wrong command leaves no folder behind. */
static void check_inputs(char **downloads, const char *secret)
{
    if ((roster_paths && roster_paths[1]) || (policy_paths && policy_paths[1]))
        fatal("give one --roster and one --policy: each replaces the one before");
    if (reveal && conceal)
        fatal("give --reveal or --no-reveal, not both");
    g_autoptr(GPtrArray) secrets = strings_new();
    for (char **path = downloads; *path; path++) {
        if (!files_exist(*path))
            fatal("%s: there is no such file or folder", *path);
        command_add(secrets, *path, NULL);
    }
    for (char **path = overrides_paths; path && *path; path++)
        command_add(secrets, *path, NULL);
    const char *others[] = {class_out(), secret, earlier, roster_paths ? *roster_paths : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        command_add(secrets, others[i], NULL);
    cli_require_boundary(secrets);
}

/* Adds the downloads and the options' files to the book, in one commit: all or nothing. */
static void take_in(term *state, char **downloads, const grading *run)
{
    guint enrolments = book_log(state->book, LOG_ENROLMENTS)->len;
    /* An older book has no log of owners. Record who owns its work before anything new is added. */
    if (book_log(state->book, LOG_OWNERS)->len == 0)
        people_resolve(state);
    name_assignments(state);
    if (roster_paths)
        receive_roster(state, *roster_paths);
    if (policy_paths)
        policy_give(state, *policy_paths);
    policy_keep_zone(state);
    if (earlier)
        similar_pairs_add_earlier(state, earlier);
    receive_downloads(state, downloads);
    decision_files_give(state, overrides_paths);
    people_require_distinct(state, enrolments);
    receive_times(state);
    grading_cover(state, run);
    attempts_gather(state, false);
    lateness_require_due_dates(state);
    columns_choose(state);
    book_commit(state->book);
}

static term *open_term(bool may_start, const char *command)
{
    term *state =
        term_open(book_open(class_out(), may_start, command, &from_format_1), &league_contest);
    policy_recall(state);
    return state;
}

term *class_grade(char **words, char **downloads, const char *secret)
{
    /* With no download a run regrades everything, which a save on the page must not. */
    grading run = {*downloads || from_page, assign,
                   reveal    ? ANSWER_YES
                   : conceal ? ANSWER_NO
                             : ANSWER_UNKNOWN,
                   class_jobs(), progress_show};
    check_inputs(downloads, secret);
    g_autofree char *command = from_page ? g_strdup("mark") : g_strjoinv(" ", words);
    term *state = open_term(*downloads, command);
    state->only_decides = from_page;
    take_in(state, downloads, &run);

    gint64 started = g_get_monotonic_time();
    progress_start("Grading");
    guint graded = grading_run(state, &run);
    progress_end();
    printf("Graded %u submission%s in %.2f s; %u more had been graded before.\n", graded,
           plural(graded), (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC,
           g_hash_table_size(state->verdicts) - graded);
    grades_compute(state);
    scores_record(state);
    book_commit(state->book);
    ungraded_note_gone(state, downloads);
    attention_gather(state);
    gradebook_fill(state);
    book_commit(state->book);
    return state;
}

term *class_recall(void)
{
    term *state = open_term(false, "history");
    attempts_gather(state, false);
    grading_recall(state);
    grades_compute(state);
    scores_recall(state);
    attention_gather(state);
    return state;
}

void class_report(term *state, gint64 seed, bool finally, const char *table)
{
    g_autoptr(class_results) room = class_results_new(state, seed);
    outputs_write_class(class_out(), room);
    if (!finally)
        return;
    cli_print(class_results_summary(room));
    printf("%s%s\n", table ? "\n" : "", table ? table : "");
    EACH (char, notice, state->notices)
        puts(notice);

    g_autofree char *shown = text_safe(class_out());
    printf("The results are in %s: start with class.html.\n", shown);
}

static int command_history(const command *self, char **words)
{
    g_autofree char *who = text_composed(cli_parse(self, words)[0]);
    g_autoptr(term) state = class_recall();
    cli_print(class_results_history(state, term_student(state, people_find(state, who, ""))));
    return 0;
}

const command history_command = {.name = "history",
                                 .run = command_history,
                                 .operands = "STUDENT",
                                 .least = 1,
                                 .most = 1,
                                 .summary =
                                     "Show a student's attempts, decisions and changes of score.",
                                 .example = "history ann",
                                 .options = {book_options}};
