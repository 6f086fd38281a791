/* Builds the strategies, and enters them. */
#include "rps/league/league_state.h"

#include "base/fatal.h"
#include "base/files.h"
#include "book/grades/grading.h"
#include "course/course.h"
#include "rps/player_build.h"
#include "submission/choose_files.h"
#include "submission/source_validity.h"
#include "toolchain/support_code.h"

#include <glib/gstdio.h>
#include <string.h>

bool league_blame_instructor(league *game, const char *trouble)
{
    g_autofree char *line = g_strdelimit(g_strdup(trouble), "\n", ' ');
    complain("the tournament was not played, because of the instructor's strategy: %s", line);
    game->state->troubled = true;
    return false;
}

static delivery *keep_strategy(league *game, const char *path)
{
    g_autoptr(GPtrArray) files = submitted_list_new();
    g_autoptr(submission) work = submission_at(game->due->task, path, files);
    if (work->problem) {
        league_blame_instructor(game, work->problem->message->str);
        return NULL;
    }
    delivery *kept = record_new(&delivery_shape);
    EACH (submitted_file, file, files) {
        if (file != work->file && !submission_name_of(work, file))
            continue;
        g_autoptr(GString) bytes = source_read(file);
        submitted_file *copy = record_copy(&submitted_shape, file);
        text_set(&copy->path, NULL);
        copy->hash = book_keep_file(game->state->book, bytes);
        g_ptr_array_insert(kept->files, file == work->file ? 0 : -1, copy);
    }
    return kept;
}

bool league_take_instructor(league *game, const char *path)
{
    g_autofree char *absent = g_strdup_printf("there is no %s", path);
    if (!files_exist(path) || !game->due || !game->due->current)
        return league_blame_instructor(game,
                                       files_exist(path) ? "no assignment is a strategy" : absent);
    delivery *kept = keep_strategy(game, path);
    if (kept) {
        record_free(&delivery_shape, game->settings->instructor);
        game->settings->instructor = kept;
    }
    return kept;
}

/* One entrant's library, which is built again if the cache has lost it. */
typedef struct {
    const attempt *made;
    char *library;
    finding *problem;
} build_job;

static void build_entrant(void *item, void *context)
{
    build_job *job = item;
    const league *game = context;
    const delivery *old = job->made->sourceless;
    if (old) {
        g_autoptr(GBytes) bytes = book_read_file(game->state->book, old->library);
        files_write(job->library, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        must(g_chmod(job->library, 0755) == 0, "share", job->library);
        return;
    }
    g_autoptr(GPtrArray) files = submitted_list_new();
    g_autoptr(submission) work = grading_submission(game->state, game->due->task, job->made, files);
    job->problem = player_build(work, job->library);
}

/* A crash can leave a new file empty. */
static bool is_whole(const char *library)
{
    g_autoptr(GString) start = files_try_read(library, 4);
    return start && strcmp(start->str, "\177ELF") == 0;
}

static void build_all(const league *game, build_job *jobs, guint count, guint threads)
{
    g_autoptr(GHashTable) begun = g_hash_table_new(g_str_hash, g_str_equal);
    GThreadPool *pool = g_thread_pool_new(build_entrant, (void *)game, (int)threads, TRUE, NULL);
    for (build_job *job = jobs; job < jobs + count; job++) {
        job->library = grading_build_path(game->state, game->due, job->made);
        if (!is_whole(job->library) && g_hash_table_add(begun, job->library))
            g_thread_pool_push(pool, job, NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
}

char *league_entrant_id(const student *person)
{
    bool clashes = text_matches("^(instructor$|bot:|student:)", person->id);
    return g_strconcat(clashes ? "student:" : "", person->id, NULL);
}

/* Enters a copy of the library, since the results folder may be on a disk from which nothing can be
 * run. */
static void enter(tournament *event, const char *id, const char *kind, const char *library)
{
    g_autofree char *copy = files_join(files_temp_root(), files_base(library));
    must(files_exist(copy) || files_try_copy(library, copy), "copy", library);
    tournament_enter(event, id, kind, copy, "student_player");
}

static tournament *enter_built(league *game, const build_job *jobs, guint threads)
{
    const game_settings *settings = game->settings;
    if (jobs[0].problem && !league_blame_instructor(game, jobs[0].problem->message->str))
        return NULL;
    tournament *event = tournament_new((guint64)settings->seed, (guint)settings->rounds,
                                       (guint)settings->repeats, threads);
    tournament_enter_benchmark_bots(event);
    enter(event, "instructor", "instructor", jobs[0].library);
    EACH (grade, standing, game->field) {
        g_autofree char *id = league_entrant_id(standing->owner);
        bool is_built = files_exist((++jobs)->library);
        student_exclude(standing->owner, is_built ? NULL
                                                  : &(exclusion){(char *)CAUSE_COMPILE_ERROR->name,
                                                                 "It no longer builds."});
        if (is_built)
            enter(event, id, "student", jobs->library);
    }
    return event;
}

tournament *league_enter(league *game, guint jobs)
{
    if (!game->due->current || !support_try_prepare(game->due->task)) {
        complain("the tournament was not played: %s cannot be graded", game->due->id);
        game->state->troubled = true;
        return NULL;
    }
    g_autofree char *reference = assignment_area(game->due->task, "reference");
    delivery *house = game->settings->instructor
                          ? record_copy(&delivery_shape, game->settings->instructor)
                          : keep_strategy(game, reference);
    if (!house)
        return NULL;
    attempt own = {.graded = house->files,
                   .chosen = house->library ? NULL : house->files->pdata[0],
                   .sourceless = house->library ? house : NULL};
    guint count = 1 + game->field->len;
    g_autofree build_job *builds = g_new0(build_job, count);
    for (guint i = 0; i < count; i++)
        builds[i].made = i == 0 ? &own : ((grade *)game->field->pdata[i - 1])->counts;
    build_all(game, builds, count, jobs);
    tournament *event = enter_built(game, builds, jobs);
    for (guint i = 0; i < count; i++) {
        g_free(builds[i].library);
        finding_free(builds[i].problem);
    }
    record_free(&delivery_shape, house);
    return event;
}
