#include "submission/student_named_files.h"

#include "base/files.h"
#include "course/course.h"
#include "submission/source_validity.h"
#include "syntax/tokens.h"

#include <string.h>

enum { MOST_SOURCES = 100 };

/* Whether the file is in a folder with the id or name of `task`, or of any assignment if `task` is
 * NULL. */
static bool is_within(const submitted_file *file, const assignment *task)
{
    g_auto(GStrv) folders = g_strsplit(file->shown, "/", -1);
    for (char **folder = folders; *folder && folder[1]; folder++)
        if (task ? course_find(*folder) == task : course_find(*folder) != NULL)
            return true;
    return false;
}

static bool are_neighbours(const submitted_file *one, const submitted_file *other)
{
    size_t length = (size_t)(files_base(one->shown) - one->shown);
    return (size_t)(files_base(other->shown) - other->shown) == length &&
           strncmp(one->shown, other->shown, length) == 0;
}

/* A folder is part of the program, whatever its name, if the program includes a header from
 * there. */
static void add_included_folders(GPtrArray *own, GPtrArray *files)
{
    for (guint i = 0; i < MIN(own->len, 2 * MOST_SOURCES); i++) {
        const submitted_file *includer = own->pdata[i];
        g_autoptr(GString) text =
            text_matches("\\.[ch]$", includer->name) ? source_read(includer) : NULL;
        g_autoptr(GPtrArray) paths = tokens_local_includes(text ? text->str : "");
        for (guint j = 0; j < MIN(paths->len, MOST_SOURCES); j++) {
            const submitted_file *header =
                submitted_find_include(own, includer, paths->pdata[j])
                    ? NULL
                    : submitted_find_include(files, includer, paths->pdata[j]);
            EACH (submitted_file, file, files)
                if (header && are_neighbours(file, header) &&
                    (file == header || !student_named_has_main(file)))
                    g_ptr_array_add(own, file);
        }
    }
}

static bool is_makefile(const submitted_file *file)
{
    return text_matches("^(gnu)?makefile(\\.txt)?$", file->name);
}

GPtrArray *student_named_narrow(const assignment *task, GPtrArray *files)
{
    bool is_free = task->has_free_names || task->target;
    bool has_folder = false;
    EACH (submitted_file, file, files)
        has_folder |= is_free && is_within(file, task) &&
                      (task->target ? is_makefile(file) : g_str_has_suffix(file->name, ".c"));
    GPtrArray *own = g_ptr_array_new();
    /* A Makefile takes only what it wants, so another assignment's folder does no harm. */
    EACH (submitted_file, file, files)
        if (!is_free || is_within(file, task) ||
            (!has_folder && (task->target || !is_within(file, NULL))))
            g_ptr_array_add(own, file);
    if (is_free && !task->target && own->len < files->len)
        add_included_folders(own, files);
    return own;
}

bool student_named_is_provided(const assignment *task, const char *path)
{
    g_autofree char *name = submitted_restored_name(path);
    for (char **own = task->provided; *own; own++)
        if (strcmp(files_base(*own), name) == 0)
            return true;
    return false;
}

bool student_named_has_main(const submitted_file *file)
{
    g_autoptr(GString) text = source_read(file);
    return tokens_contain(text->str, "main", "(");
}

/* Whether two files are versions of one file, as main.c and main (1).c are. part-1.c and part-2.c
 * are not. */
static bool are_versions(const submitted_file *one, const submitted_file *other)
{
    return g_ascii_strcasecmp(files_base(one->shown), files_base(other->shown)) == 0 ||
           (strcmp(one->name, other->name) == 0 &&
            (strchr(files_base(one->shown), '(') || strchr(files_base(other->shown), '(')));
}

/* Adds the file, unless `sources` has a version of it already. Returns that version if their texts
 * differ, or else NULL. */
static const submitted_file *add_source(GPtrArray *sources, const submitted_file *file)
{
    EACH (submitted_file, earlier, sources) {
        if (!are_versions(earlier, file))
            continue;
        g_autoptr(GString) one = source_read(earlier);
        g_autoptr(GString) other = source_read(file);
        return source_same(one, other) ? NULL : earlier;
    }
    g_ptr_array_add(sources, (void *)file);
    return NULL;
}

static GPtrArray *list_sources(submission *work, GPtrArray *files, const submitted_file *chosen)
{
    GPtrArray *sources = g_ptr_array_new();
    bool has_main = chosen && student_named_has_main(chosen);
    if (chosen)
        add_source(sources, chosen);
    EACH (submitted_file, file, files) {
        if (!g_str_has_suffix(file->name, ".c") ||
            student_named_is_provided(work->task, file->shown) || sources->len > MOST_SOURCES ||
            (has_main && student_named_has_main(file)))
            continue;
        const submitted_file *rival = add_source(sources, file);
        /* A Makefile says which of the two it wants. */
        if (rival && rival != chosen && !work->task->target && !work->problem)
            work->problem =
                finding_new(CAUSE_AMBIGUOUS_FILE,
                            "These files differ, and either could be your answer: %s, "
                            "%s.\nKeep only one, or tell your instructor which to grade.",
                            rival->shown, file->shown);
    }
    return sources;
}

static finding *explain_no_source(GPtrArray *files)
{
    const char *advice = "";
    EACH (submitted_file, file, files)
        if (submitted_is_archive(file))
            advice = "\nHand in the files themselves, not a zip or other archive.";
        else if (!*advice && text_matches("\\.(cpp|cc|cxx|c\\.\\w+)$", file->name))
            advice = "\nThe name of a file of C ends in just .c, and not in .cpp or .txt.";
    return finding_new(CAUSE_MISSING_FILE, "There is no .c file.%s", advice);
}

void student_named_choose(submission *work, GPtrArray *files, const submitted_file *chosen)
{
    g_autoptr(GPtrArray) sources = list_sources(work, files, chosen);
    work->handed_in |= work->problem != NULL;
    if (sources->len == 0)
        work->problem = explain_no_source(files);
    if (sources->len > MOST_SOURCES && !work->task->target && !work->problem)
        work->problem = finding_new(CAUSE_BAD_FILE,
                                    "There are more than %d .c files, which is past "
                                    "the limit.\nHand in only this assignment's.",
                                    MOST_SOURCES);
    if (work->problem)
        return;
    const submitted_file *first = NULL;
    EACH (submitted_file, file, sources)
        first = !first && student_named_has_main(file) ? file : first;
    first = first ? first : sources->pdata[0];
    work->name = submission_safe_name(work, files_base(first->shown));
    submission_take_main(work, files, first);
    EACH (submitted_file, file, sources)
        if (file != first)
            submission_take_other(work, files, file, NULL);
    /* What is wrong with a file that make leaves alone does not matter. */
    if (work->task->target)
        g_clear_pointer(&work->problem, finding_free);
}

static int depth_of(const submitted_file *file)
{
    int depth = 0;
    for (const char *at = file->shown; *at; at++)
        depth += *at == '/';
    return depth;
}

static bool names_target(const submission *work, const submitted_file *makefile)
{
    g_autoptr(GString) text = source_read(makefile);
    g_autofree char *target = pattern_quote(work->task->target);
    g_autofree char *rule = g_strdup_printf("(?m)^\\W*%s *:", target);
    g_autofree char *plain = text_plain(text->str);
    return text_matches(rule, plain);
}

void student_named_find_makefile(submission *work, GPtrArray *files)
{
    const submitted_file *rival = NULL;
    /* Each part of a lab may have a Makefile of its own. */
    bool is_named = false;
    EACH (submitted_file, file, files)
        is_named |= is_makefile(file) && names_target(work, file);
    EACH (submitted_file, file, files) {
        const submitted_file *best = work->makefile;
        if (!is_makefile(file) || (is_named && depth_of(file) > 0 && !names_target(work, file)) ||
            (best && depth_of(file) > depth_of(best)))
            continue;
        g_autoptr(GString) one = source_read(file);
        g_autoptr(GString) other = source_read(best ? best : file);
        bool is_beside = best && depth_of(file) == depth_of(best);
        rival = !is_beside ? NULL : source_same(one, other) ? rival : file;
        work->makefile = is_beside ? best : file;
    }
    g_autoptr(GString) text = work->makefile ? source_read(work->makefile) : NULL;
    if (!text)
        work->problem = finding_new(CAUSE_MISSING_FILE,
                                    "There is no file named Makefile. This assignment is built "
                                    "with: make %s",
                                    work->task->target);
    else if (rival)
        work->problem =
            finding_new(CAUSE_AMBIGUOUS_FILE, "These Makefiles differ: %s, %s. Keep only one.",
                        work->makefile->shown, rival->shown);
    else
        work->problem = source_problem(work->makefile, text);
    work->handed_in |= text && !submission_is_starter(work->task, work->makefile);
    g_ptr_array_extend(work->files, files, NULL, NULL);
}
