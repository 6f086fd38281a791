/* Grades with bash scripts, which may run the checked program in any way and any number of times.
 */
#include "suites/whole_program.h"

#include "base/files.h"
#include "course/cases.h"
#include "submission/source_validity.h"

#include <string.h>

enum { USUAL_PROCESSES = 64, USUAL_SECONDS = 5, USUAL_MEGABYTES = 512 };

#define OWN_FILES "/handed-in"
#define PROGRAM_FILES "/program"
#define WAS_NEEDED ".unlinked"

/* A script may build a program of its own, of a file that has no main. So a program that does not
 * link is a fault only once a script has tried to run it. */
static const char unlinked_program[] = "#!/bin/sh\n: >\"${0%/*}/" WAS_NEEDED "\"\nexit 127\n";

static const char *folder_in(const build *made, const char *name)
{
    g_autofree char *path = g_strconcat(made->space->top, name, NULL);
    return g_intern_string(path);
}

static void put(const char *folder, const char *name, const GString *bytes)
{
    g_autofree char *path = files_join(folder, strstr(name, "../") ? files_base(name) : name);
    g_autofree char *parent = g_path_get_dirname(path);
    if (bytes && g_mkdir_with_parents(parent, 0700) == 0 && !files_is_folder(path))
        files_write(path, bytes->str, bytes->len);
}

static void lay_out_own_files(const submission *work, const char *folder)
{
    const submitted_file *top = work->makefile ? work->makefile : work->file;
    size_t prefix = (size_t)(files_base(top->shown) - top->shown);
    for (int i = 0; i < 2; i++)
        EACH (submitted_file, file, i ? work->attachments : work->files) {
            g_autoptr(GString) bytes = file->refusal ? NULL : source_read(file);
            bool is_below = strncmp(file->shown, top->shown, prefix) == 0;
            put(folder, is_below ? file->shown + prefix : files_base(file->shown), bytes);
        }
    if (work->makefile)
        return;
    put(folder, work->name ? work->name : files_base(work->file->shown), work->source);
    GHashTableIter each;
    g_hash_table_iter_init(&each, work->includes);
    for (void *name, *bytes; g_hash_table_iter_next(&each, &name, &bytes);)
        put(folder, name, bytes);
}

static finding *link_and_lay_out(const build *made, const test_suite *suite)
{
    const submission *work = made->space->work;
    g_autoptr(finding) problem = program_link(made, suite);
    g_autofree char *name = suite_program(suite);
    g_autoptr(GString) program =
        problem ? g_string_new(unlinked_program) : workspace_read(made->space, name);
    lay_out_own_files(work, folder_in(made, OWN_FILES));
    put(folder_in(made, PROGRAM_FILES), work->task->name, program);
    if (work->task->target && !strchr(work->task->target, '/'))
        put(folder_in(made, PROGRAM_FILES), work->task->target, program);
    return NULL;
}

void command_cases_complete(sandbox_spec *spec, const build *made, const test_case *trial)
{
    spec->script = trial->script;
    spec->supplied[SUPPLIED_BY_STUDENT] = folder_in(made, OWN_FILES);
    spec->supplied[SUPPLIED_PROGRAM] = folder_in(made, PROGRAM_FILES);
}

/* How often the script started the checked program, before an event or (for NULL) in all. */
static guint runs_before(GPtrArray *events, const run_event *last)
{
    guint started = 0;
    EACH (run_event, event, events) {
        if (event == last)
            break;
        started += event->kind == EVENT_READY;
    }
    /* The first to be ready is the script itself. */
    return MAX(started, 1) - 1;
}

static void judge(verdict *marks)
{
    const case_run *did = marks->did;
    program_judge(marks);
    marks->runs_nothing_checked = runs_before(did->events, NULL) == 0;
    /* A trace follows the first run with a fault, or else the last. */
    guint runs = runs_before(did->events, events_fault(did->events));
    for (guint i = 0; i < marks->task->checks->len; i++) {
        finding *found = marks->marks[i].found;
        if (!found)
            continue;
        found->run = MAX(runs, 1) - 1;
        found->has_no_steps = marks->runs_nothing_checked;
    }
    g_autofree char *note = did->outcome->home ? files_join(did->outcome->home, WAS_NEEDED) : NULL;
    if (note && files_exist(note))
        marks->problem = program_link(did->linked->made, did->trial->suite);
}

static void read_keys(ini *file, assignment *task, test_suite *suite)
{
    suite->processes = task->processes ? task->processes + USUAL_PROCESSES : USUAL_PROCESSES;
    suite->settings = (case_settings){.seconds = USUAL_SECONDS, .megabytes = USUAL_MEGABYTES};
    program_read_keys(file, task, suite);
    if (g_str_has_suffix(suite->case_files, ".out"))
        ini_reject(file, "cases", "name the scripts, as in cases/*.run");
}

const suite_kind command_suite = {.name = "command",
                                  .has_lines = true,
                                  .has_main = true,
                                  .names_cases = true,
                                  .runs_scripts = true,
                                  .read = read_keys,
                                  .load = cases_load_scripts,
                                  .prepare = program_prepare,
                                  .link = link_and_lay_out,
                                  .run = program_run_case,
                                  .judge = judge,
                                  .record = program_record};
