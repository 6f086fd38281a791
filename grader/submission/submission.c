#include "submission/submission.h"

#include "base/files.h"
#include "submission/source_validity.h"
#include "syntax/tokens.h"
#include "toolchain/provided_files.h"

#include <string.h>

enum { MOST_INCLUDES = 200, MOST_DEPTH = 32, LONGEST_NAME = 200 };

/* Students edit starter/ in place, so their handout keeps a clean copy beside the manifest. */
char *submission_starter_folder(const assignment *task)
{
    g_autofree char *copy = files_join(task->folder, ".starter");
    return files_is_folder(copy) ? g_steal_pointer(&copy) : assignment_area(task, "starter");
}

bool submission_is_starter(const assignment *task, const submitted_file *file)
{
    g_autoptr(GString) bytes = source_read(file);
    g_autofree char *folder = submission_starter_folder(task);
    g_autoptr(GPtrArray) starters = submitted_list_new();
    submitted_add_folder(starters, folder, "");
    EACH (submitted_file, given, starters) {
        g_autoptr(GString) starter = source_read(given);
        if (bytes->len > 0 && source_same(bytes, starter))
            return true;
    }
    return false;
}

/* Names are worked out as paths from a folder that is deeper than any student's. */
static char *whole_path(const char *from, const char *path)
{
    g_autoptr(GString) within = g_string_new(NULL);
    for (int i = 0; i < MOST_DEPTH; i++)
        g_string_append(within, "/" OUTER_FOLDER);
    g_string_append_printf(within, "/%.*s", (int)(files_base(from) - from), from);
    return g_canonicalize_filename(path, within->str);
}

char *submission_way(const char *from, const char *to)
{
    g_autofree char *folder = whole_path(from, ".");
    g_autofree char *path = whole_path("", to);
    return files_relative(folder, path);
}

char *submission_follow(const char *from, const char *path)
{
    g_autofree char *whole = whole_path(from, path);
    return submission_way("", whole);
}

static bool is_taken(const submission *work, const char *name)
{
    return g_hash_table_contains(work->includes, name) ||
           g_hash_table_contains(work->detours, name);
}

/* Whether a student's file can have this name in the workspace. The grader's own files there have
 * short endings, so no folder may be named like them. The grader's libraries are in ../kit. */
static bool can_be_made(const char *name)
{
    return strlen(name) < LONGEST_NAME && strcmp(name, SOURCE_NAME) != 0 &&
           strcmp(name, COURSE_FILE_NAME) != 0 &&
           !text_matches("^[^/]+\\.[a-z]{1,4}/|^\\.\\./kit/", name);
}

static bool is_safe(const char *name)
{
    return can_be_made(name) && text_matches("^(\\.\\./)*\\w[\\w./+-]*$", name);
}

char *submission_safe_name(const submission *work, const char *path)
{
    g_autofree char *name =
        g_strcanon(g_strdup(path), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.+-/", '_');
    for (guint tries = 0;
         !is_safe(name) || is_taken(work, name) || g_strcmp0(name, work->name) == 0;) {
        g_autofree char *taken = name;
        const char *base = files_base(taken);
        name =
            g_strdup_printf("%u_%s", ++tries, base + MAX((int)strlen(base) - LONGEST_NAME / 2, 0));
    }
    return g_steal_pointer(&name);
}

const char *submission_name_of(const submission *work, const submitted_file *file)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, work->placed);
    for (void *name, *holder; g_hash_table_iter_next(&each, &name, &holder);)
        if (holder == file)
            return name;
    return NULL;
}

/* Takes `name`. */
static const char *place(submission *work, GPtrArray *files, const submitted_file *file, char *name)
{
    GString *bytes = source_read(file);
    g_hash_table_replace(work->includes, g_strdup(name), bytes);
    g_hash_table_replace(work->placed, name, (void *)file);
    g_hash_table_remove(work->detours, name);
    submission_gather(work, files, file, name, bytes->str);
    return name;
}

static void add_detour(submission *work, const char *sought, const char *name)
{
    if (!is_taken(work, sought) && can_be_made(sought))
        g_hash_table_insert(work->detours, g_strdup(sought), g_strdup(name));
}

/* A file is put where gcc will look for it. It may have come in another folder, or been renamed. */
void submission_gather(submission *work, GPtrArray *files, const submitted_file *includer,
                       const char *includers_name, const char *source)
{
    g_autoptr(GPtrArray) quoted = tokens_local_includes(source);
    /* A Makefile's -I makes <name> find the student's own header. */
    g_autoptr(GPtrArray) paths = work->makefile ? tokens_includes(source) : g_ptr_array_ref(quoted);
    for (guint i = 0; i < MIN(paths->len, MOST_INCLUDES); i++) {
        const char *path = paths->pdata[i];
        g_autofree char *sought =
            submission_follow(strings_contain(quoted, path) ? includers_name : "", path);
        bool is_courses = provided_has_header(work->task, files_base(path));
        if (is_courses && *path != '/' && strchr(path, '/'))
            add_detour(work, sought, NULL);
        const submitted_file *file =
            is_courses ? NULL : submitted_find_include(files, includer, path);
        if (!file || file->refusal || (work->makefile && !submitted_is_at(file, path)))
            continue;
        const char *name = submission_name_of(work, file);
        if (!name && g_hash_table_size(work->includes) < MOST_INCLUDES)
            name = place(work, files, file,
                         is_safe(sought) && !is_taken(work, sought)
                             ? g_strdup(sought)
                             : submission_safe_name(work, sought));
        if (name) {
            add_detour(work, sought, name);
            strings_add(work->included, "%s", name);
        }
    }
}

static void note_problem(submission *work, finding *problem)
{
    if (work->problem)
        finding_free(problem);
    else
        work->problem = problem;
}

static char *own_name(const submission *work, const submitted_file *file)
{
    g_autofree char *way = submission_way(work->file->shown, file->shown);
    return submission_safe_name(work, way);
}

const char *submission_take_other(submission *work, GPtrArray *files, const submitted_file *file,
                                  const char *name)
{
    const char *known = submission_name_of(work, file);
    const char *own =
        known ? known
              : place(work, files, file,
                      name && !g_hash_table_contains(work->includes, name) ? g_strdup(name)
                                                                           : own_name(work, file));
    const GString *bytes = g_hash_table_lookup(work->includes, own);
    if (name)
        add_detour(work, name, own);
    strings_add(work->other_files, "%s", own);
    work->handed_in |= !submission_is_starter(work->task, file);
    if (bytes->str[strspn(bytes->str, " \t\r\n")] || file->refusal)
        note_problem(work, source_problem(file, bytes));
    return own;
}

void submission_take_main(submission *work, GPtrArray *files, const submitted_file *file)
{
    work->file = file;
    work->source = source_read(file);
    work->handed_in = work->handed_in || !submission_is_starter(work->task, file);
    note_problem(work, source_problem(file, work->source));
    submission_gather(work, files, file, SOURCE_NAME, work->source->str);
}

static void free_string(void *string)
{
    g_string_free(string, TRUE);
}

submission *submission_new(const assignment *task)
{
    submission work = {
        task,
        .includes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_string),
        .other_files = strings_new(),
        .included = strings_new(),
        .detours = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .tests =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)submission_free),
        .attachments = g_ptr_array_new(),
        .notes = strings_new(),
        .files = g_ptr_array_new(),
        .built_from = submitted_list_new(),
        .placed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .definitions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                             (GDestroyNotify)g_ptr_array_unref),
        .libraries = strings_new()};
    return g_memdup2(&work, sizeof work);
}

void submission_free(submission *work)
{
    if (work->source)
        g_string_free(work->source, TRUE);
    g_hash_table_unref(work->includes);
    g_hash_table_unref(work->detours);
    g_hash_table_unref(work->placed);
    g_hash_table_unref(work->tests);
    g_hash_table_unref(work->definitions);
    GPtrArray *lists[] = {work->other_files, work->included, work->files, work->built_from,
                          work->libraries};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    sandbox_outcome_free(work->made);
    g_free(work->name);
    g_ptr_array_unref(work->attachments);
    g_ptr_array_unref(work->notes);
    g_free(work->label);
    finding_free(work->problem);
    g_free(work);
}
