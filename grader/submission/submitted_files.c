#include "submission/submitted_files.h"

#include "base/files.h"
#include "course/course.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_FILES = 5000, MOST_DEPTH = 30 };

#define ADDITIONS "(?: ?\\(\\d+\\)|-\\d+|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+"

static const field submitted_fields[] = {
    {MEMBER(submitted_file, shown), FIELD_TEXT},
    {MEMBER(submitted_file, name), FIELD_TEXT},
    {MEMBER(submitted_file, refusal), FIELD_TEXT},
    {MEMBER(submitted_file, unreadable), FIELD_FLAG},
    {MEMBER(submitted_file, path), FIELD_TEXT},
    {MEMBER(submitted_file, hash), FIELD_TEXT},
    {MEMBER(submitted_file, rank), FIELD_LARGE},
    {MEMBER(submitted_file, is_for), FIELD_TEXT},
    {0},
};
const shape submitted_shape = {sizeof(submitted_file), submitted_fields};

static void free_file(void *item)
{
    g_bytes_unref(((submitted_file *)item)->bytes);
    record_free(&submitted_shape, item);
}

GPtrArray *submitted_list_new(void)
{
    return g_ptr_array_new_with_free_func(free_file);
}

bool submitted_is_litter(const char *name)
{
    static const char *const names[] = {
        "__MACOSX",    "Thumbs.db",  "desktop.ini",          "Icon\r", "node_modules",
        "__pycache__", "CMakeFiles", "tempCodeRunnerFile.c", NULL};
    return *name == '.' || g_strv_contains(names, name) || g_str_has_suffix(name, "~") ||
           g_str_has_suffix(name, ".swp") || g_str_has_suffix(name, ".dSYM") ||
           g_str_has_prefix(name, "~$") || g_str_has_prefix(name, "cmake-build-") ||
           (*name == '#' && g_str_has_suffix(name, "#"));
}

bool submitted_is_archive(const submitted_file *file)
{
    return text_matches("\\.(zip|rar|7z|tar|gz|tgz|bz2|xz)$", file->name);
}

char *submitted_restored_name(const char *shown)
{
    g_auto(GStrv) parts =
        text_match("(?i)^(?|(.+?)" ADDITIONS "(\\.\\w+)|((?:gnu)?makefile)" ADDITIONS "())$",
                   files_base(shown));
    return parts ? g_strconcat(parts[1], parts[2], NULL) : g_strdup(files_base(shown));
}

char *submitted_plain_name(const char *shown)
{
    g_autofree char *restored = submitted_restored_name(shown);
    return g_ascii_strdown(restored, -1);
}

bool submitted_is_at(const submitted_file *file, const char *path)
{
    while (g_str_has_prefix(path, "../") || g_str_has_prefix(path, "./"))
        path = strchr(path, '/') + 1;
    g_autofree char *own = g_strconcat("/", file->shown, NULL);
    g_autofree char *ending = g_strconcat("/", path, NULL);
    return g_str_has_suffix(own, ending);
}

bool submitted_matches(const submitted_file *file, const char *wanted)
{
    g_autofree char *pattern = g_ascii_strdown(wanted, -1);
    g_autofree char *as_shown = g_ascii_strdown(files_base(file->shown), -1);
    return g_pattern_match_simple(pattern, file->name) || g_pattern_match_simple(pattern, as_shown);
}

bool submitted_misnames(const submitted_file *file, const char *wanted)
{
    if (g_str_has_suffix(file->name, ".c"))
        return false;
    g_auto(GStrv) parts = text_match(
        "^(.+?)(?:\\.c\\.\\w+|\\.(?:cpp|cc|cxx|cs|java|py|txt|rtf|docx?|odt|pages))$", file->name);
    g_autofree char *as_c = parts ? g_strconcat(parts[1], ".c", NULL) : NULL;
    g_autofree char *pattern = g_ascii_strdown(wanted, -1);
    return parts && g_pattern_match_simple(pattern, as_c);
}

submitted_file *submitted_find_include(GPtrArray *files, const submitted_file *includer,
                                       const char *path)
{
    const char *name = files_base(path);
    if (*path == '/' || strchr(path, '\\') ||
        !text_matches("^\\w[\\w .()+-]{0,99}\\.\\w{1,9}$", name))
        return NULL;
    g_autofree char *wanted = submitted_plain_name(name);
    g_autofree char *folder = g_path_get_dirname(includer->shown);
    submitted_file *best = NULL;
    int best_fit = -1;
    EACH (submitted_file, file, files) {
        if (strcmp(file->name, wanted) != 0)
            continue;
        g_autofree char *its_folder = g_path_get_dirname(file->shown);
        int fit = 4 * (name != path && submitted_is_at(file, path)) +
                  2 * (strcmp(folder, its_folder) == 0) +
                  (strcmp(files_base(file->shown), name) == 0);
        best = fit > best_fit ? file : best;
        best_fit = MAX(fit, best_fit);
    }
    return best;
}

void submitted_refuse(submitted_file *file, const char *why, bool unreadable)
{
    text_set(&file->path, NULL);
    text_set(&file->refusal, why);
    file->unreadable = unreadable;
}

static bool stays_under(const char *path, const char *root)
{
    g_autofree char *target = realpath(path, NULL);
    g_autofree char *real_root = root ? realpath(root, NULL) : NULL;
    return target && real_root && g_str_has_prefix(target, real_root) &&
           target[strlen(real_root)] == '/';
}

submitted_file *submitted_add(GPtrArray *files, const char *path, const char *shown,
                              const char *root)
{
    submitted_file *file = g_new0(submitted_file, 1);
    g_ptr_array_add(files, file);
    file->shown = text_safe(shown);
    file->name = submitted_plain_name(file->shown);
    file->path = g_strdup(path);
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !stays_under(path, root))
        submitted_refuse(file, "is a link to something outside the submission", false);
    else if (access(path, R_OK) != 0)
        submitted_refuse(file, "cannot be read", true);
    else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        submitted_refuse(file, "is not an ordinary file", false);
    return file;
}

/* Students often hand in the whole repository that they were given. `inside` is a path within it.
 */
static bool belongs_to_kit(const char *inside)
{
    static const char *const names[] = {"bin",      "build",   "grader",    "scripts",
                                        "Makefile", "LICENSE", "README.md", NULL};
    EACH (char, course, course_folders()) {
        g_autofree char *own = files_join(course, inside);
        if (g_str_has_prefix(inside, "assignments/") && g_file_test(own, G_FILE_TEST_IS_REGULAR))
            return true;
    }
    return g_strv_contains(names, inside);
}

typedef struct {
    char *relative;
    char *in_kit; /* its path within a copy of the kit, or NULL */
    int depth;
} pending_folder;

static void add_entries(GPtrArray *files, const char *root, const char *prefix,
                        const pending_folder *at, GArray *pending)
{
    g_autofree char *folder = files_join(root, at->relative);
    g_autofree char *launcher = files_join(folder, "grader/grade");
    const char *in_kit = files_exist(launcher) ? "" : at->in_kit;
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *inside = in_kit ? files_join(in_kit, name) : NULL;
        if (submitted_is_litter(name) || (inside && belongs_to_kit(inside)))
            continue;
        g_autofree char *path = files_join(folder, name);
        g_autofree char *shown = g_build_filename(prefix, at->relative, name, NULL);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            g_array_append_vals(pending,
                                &(pending_folder){files_join(at->relative, name),
                                                  g_steal_pointer(&inside), at->depth + 1},
                                1);
        else
            submitted_add(files, path, shown, root);
    }
}

/* Level by level, so that a huge folder deep down cannot crowd out the work beside it. */
void submitted_add_folder(GPtrArray *files, const char *folder, const char *prefix)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(pending_folder));
    g_array_append_vals(pending, &(pending_folder){g_strdup(""), NULL, 0}, 1);
    guint counted = 0;
    for (guint i = 0; i < pending->len; i++) {
        pending_folder at = g_array_index(pending, pending_folder, i);
        g_autofree char *path = files_join(folder, at.relative);
        g_autofree char *shown = g_build_filename(prefix, *at.relative ? at.relative : ".", NULL);
        g_autoptr(GPtrArray) names = files_list(path);
        bool fits = i == 0 || (at.depth <= MOST_DEPTH && counted + names->len <= MOST_FILES);
        if (access(path, R_OK | X_OK) != 0 && errno != ENOENT)
            submitted_refuse(submitted_add(files, path, shown, NULL),
                             "is a folder that cannot be read", true);
        else if (!fits)
            submitted_refuse(submitted_add(files, path, shown, NULL),
                             "is past the limit of 30 levels or 5,000 files, and was not opened",
                             false);
        else
            add_entries(files, folder, prefix, &at, pending);
        counted += fits && i > 0 ? names->len : 0;
        g_free(at.relative);
        g_free(at.in_kit);
    }
}
