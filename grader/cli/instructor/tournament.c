/* rpskit tournament: wires a class run together. */
#include "cli/cli.h"

#include "arena/seat.h"
#include "build/toolchain.h"
#include "class/carry.h"
#include "class/collect.h"
#include "class/entries.h"
#include "class/marking.h"
#include "class/overrides.h"
#include "class/roster.h"
#include "class/store.h"
#include "cli/instructor/outputs.h"
#include "model/course.h"
#include "model/fatal.h"
#include "report/classroom.h"
#include "report/league.h"
#include "report/progress.h"

#include <stdio.h>
#include <string.h>

static char *out, *seed, *rounds, *repeat, *jobs, *roster_path, *overrides_path, *assign,
    *instructor, *score;
static gboolean reveal;

static const GOptionEntry options[] = {
    TEXT_OPTION("out", &out, "Write the results here (results)", "DIR"),
    TEXT_OPTION("assign", &assign, "Grade and export only these (all)", "12.1,12.2"),
    TEXT_OPTION("roster", &roster_path, "A Canvas gradebook export, or a CSV of id and name",
                "FILE"),
    TEXT_OPTION("overrides", &overrides_path, "A CSV: student,assignment,decision,value,reason",
                "FILE"),
    FLAG_OPTION("reveal", &reveal, "Show failing hidden cases in feedback/"),
    TEXT_OPTION("jobs", &jobs, "Work on this many things at once (one for each core)", "N"),
    TEXT_OPTION("seed", &seed, "The seed of all the matches (1)", "N"),
    TEXT_OPTION("rounds", &rounds, "Rounds in a match (1000)", "N"),
    TEXT_OPTION("repeat", &repeat, "Matches for each pair; above 1, totals get intervals (1)", "N"),
    TEXT_OPTION("score", &score, "Count \"rounds\" or whole \"matches\" (rounds)", "WHAT"),
    TEXT_OPTION("instructor", &instructor, "Your own strategy (the reference)", "FILE"),
    {0},
};

static GPtrArray *tasks_in_scope(void)
{
    g_auto(GStrv) names = g_strsplit_set(assign ? assign : "", ", ", -1);
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (char **name = names; *name; name++)
        if (**name)
            g_ptr_array_add(named, course_require(*name));
    if (assign && named->len == 0)
        fatal("--assign needs at least one assignment");
    GPtrArray *tasks = g_ptr_array_new();
    EACH (assignment, task, course_assignments())
        if (!assign || g_ptr_array_find(named, task, NULL))
            g_ptr_array_add(tasks, task);
    return tasks;
}

static GPtrArray *those_with_results(const class_list *everyone, GPtrArray *tasks)
{
    GPtrArray *found = g_ptr_array_new();
    EACH (assignment, task, tasks)
        if (class_has_results(everyone, task))
            g_ptr_array_add(found, task);
    return found;
}

static class_list *gather_class(char **downloads, roster *enrolled)
{
    class_list *everyone = class_new();
    /* Knowing who is in the class helps to read a small download. */
    bool has_store = store_exists(out);
    if (has_store) {
        store_open(out);
        store_load_grades(everyone);
    }
    for (char **download = downloads; *download; download++)
        collect_download(everyone, *download);
    bool found_anyone = false;
    EACH (student, person, everyone->students)
        found_anyone |= person->is_listed;
    if (!found_anyone)
        fatal("%s has no students' work: give a folder for each student, or a download from "
              "Canvas, Moodle or Blackboard%s%s",
              *downloads, everyone->unassigned->len ? ". Found " : "",
              everyone->unassigned->len ? (char *)everyone->unassigned->pdata[0] : "");
    g_autoptr(GPtrArray) secrets = strings_new();
    EACH (char, origin, everyone->origins)
        command_add(secrets, origin, NULL);
    const char *others[] = {out, instructor, roster_path, overrides_path};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        command_add(secrets, others[i], NULL);
    cli_require_boundary(secrets);
    if (!has_store)
        store_open(out);
    class_sort(everyone);
    if (enrolled)
        roster_match(enrolled, everyone);
    class_sort(everyone);
    return everyone;
}

/* Returns the assignments that this run found work for. */
static GPtrArray *grade_class(class_list *everyone, GPtrArray *tasks, guint job_count)
{
    g_autoptr(GPtrArray) decisions = overrides_read(overrides_path, everyone);
    EACH (assignment, task, tasks)
        toolchain_prepare(task);
    gint64 started = g_get_monotonic_time();
    marking job = {everyone, tasks, assign != NULL, decisions, job_count, progress_show, 0, 0};
    progress_start("Grading");
    marking_run(&job);
    progress_end();
    GPtrArray *graded = those_with_results(everyone, tasks);
    carry_forward(everyone, graded, decisions);
    printf("Graded %u submission%s in %.2f s; %u more matched work already graded.\n", job.graded,
           plural(job.graded), (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC,
           job.cached);
    return graded;
}

static standings *play(tournament *event, class_list *everyone, const assignment *task)
{
    g_autofree char *path = instructor ? g_strdup(instructor) : assignment_area(task, "reference");
    g_autofree char *library = entries_build_instructor(task, path);
    gint64 started = g_get_monotonic_time();
    event->progress = progress_show;
    progress_start("Playing");
    entries_play(event, everyone, task, library);
    progress_end();
    printf("Played a round robin of %u entrants in %.2f s.\n", event->entrants->len,
           (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC);
    return standings_new(event, g_strcmp0(score, "matches") == 0);
}

int command_tournament(const command *self, char **words)
{
    char **downloads = cli_parse(self, words, options);
    out = out ? out : g_strdup("results");
    if (score && !text_matches("^(rounds|matches)$", score))
        fatal("--score must be rounds or matches");
    g_autoptr(tournament) event =
        tournament_new(cli_number("seed", seed, DEFAULT_SEED, 0, G_MAXINT64),
                       (guint)cli_number("rounds", rounds, STANDARD_ROUNDS, 1, MOST_ROUNDS),
                       (guint)cli_number("repeat", repeat, 1, 1, 10000),
                       (guint)cli_number("jobs", jobs, g_get_num_processors(), 1, 128));
    g_autoptr(GPtrArray) tasks = tasks_in_scope();
    g_autoptr(roster) enrolled = roster_path ? roster_read(roster_path) : NULL;
    if (instructor)
        must(g_file_test(instructor, G_FILE_TEST_EXISTS), "find", instructor);
    toolchain_init();
    g_autoptr(class_list) everyone = gather_class(downloads, enrolled);
    g_autoptr(GPtrArray) graded = grade_class(everyone, tasks, event->jobs);

    assignment *strategy = course_strategy_assignment();
    g_autoptr(standings) table =
        g_ptr_array_find(graded, strategy, NULL) ? play(event, everyone, strategy) : NULL;
    g_autoptr(GPtrArray) import = NULL;
    if (enrolled) {
        g_autoptr(GPtrArray) exported =
            assign ? g_ptr_array_ref(tasks) : those_with_results(everyone, tasks);
        roster_list_missing(enrolled, everyone, assign || graded->len == 0 ? tasks : graded);
        import = roster_import_rows(enrolled, everyone, exported);
    }
    g_autoptr(json_t) results = outputs_write(out, everyone, tasks, event, table, import, reveal);

    cli_print(classroom_summary(results));
    if (table) {
        putchar('\n');
        cli_print(league_text(table));
    }
    putchar('\n');
    EACH (char, notice, everyone->notices)
        puts(notice);
    g_autofree char *shown = text_safe(out);
    printf("The results are in %s: start with class.html.\n", shown);
    return 0;
}
