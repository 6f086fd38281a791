/* The tournament engine without the grading: engine KIT JOBS REPEATS COUNT FILE...
 *
 * It enters COUNT strategies, each a copy of one of the files in turn. A file that is named
 * "once:FILE" is entered once. It prints the seconds of play, and then matches.csv. */
#include "base/fatal.h"
#include "base/files.h"
#include "cli/cli.h"
#include "course/course.h"
#include "rps/league/write_results.h"
#include "rps/player_build.h"
#include "rps/player_process.h"
#include "submission/choose_files.h"
#include "toolchain/support_code.h"

#include <stdio.h>
#include <string.h>

#define ONCE "once:"

static guint number(const char *text)
{
    return (guint)g_ascii_strtoull(text, NULL, 10);
}

static char *build_library(const char *path, const char *folder)
{
    g_autoptr(GPtrArray) files = submitted_list_new();
    g_autoptr(submission) work = submission_at(strategy_assignment(), path, files);
    char *library = files_join(folder, files_base(path));
    if (player_build(work, library))
        fatal("%s does not build", path);
    return library;
}

int main(G_GNUC_UNUSED int count, char **arguments)
{
    course_open(arguments[1], NULL, &cli_kinds);
    support_prepare(strategy_assignment());
    g_autoptr(tournament) event =
        tournament_new(DEFAULT_SEED, STANDARD_ROUNDS, number(arguments[3]), number(arguments[2]));
    g_autofree char *folder = sandbox_new_folder();
    g_autoptr(GPtrArray) libraries = strings_new();
    for (char **path = arguments + 5; *path; path++) {
        bool once = g_str_has_prefix(*path, ONCE);
        g_autofree char *library = build_library(*path + (once ? strlen(ONCE) : 0), folder);
        if (once)
            tournament_enter(event, files_base(library), "student", library, "student_player");
        else
            g_ptr_array_add(libraries, g_steal_pointer(&library));
    }
    for (guint i = 0; libraries->len > 0 && event->entrants->len < number(arguments[4]); i++) {
        g_autofree char *copy = g_strdup_printf("%s/s%04u", folder, i);
        must(files_try_copy(libraries->pdata[i % libraries->len], copy), "write", copy);
        tournament_enter(event, files_base(copy), "student", copy, "student_player");
    }
    gint64 started = g_get_monotonic_time();
    tournament_play(event);
    printf("%f\n", (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC);
    g_autofree char *matches = league_matches_csv(event);
    fputs(matches, stdout);
    return 0;
}
