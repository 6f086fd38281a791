#include "build/handed.h"

#include "model/course.h"
#include "model/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_FILES = 5000, MOST_DEPTH = 30 };

static void free_file(void *item)
{
    handed_file *file = item;
    g_free(file->path);
    g_free(file->shown);
    g_free(file->name);
    g_free(file);
}

GPtrArray *handed_list_new(void)
{
    return g_ptr_array_new_with_free_func(free_file);
}

bool handed_is_litter(const char *name)
{
    static const char *const names[] = {"__MACOSX", "Thumbs.db", "desktop.ini", "Icon\r", NULL};
    return *name == '.' || g_strv_contains(names, name) || g_str_has_suffix(name, "~") ||
           g_str_has_suffix(name, ".swp") || g_str_has_suffix(name, ".dSYM") ||
           g_str_has_prefix(name, "~$") || (*name == '#' && g_str_has_suffix(name, "#"));
}

bool handed_is_archive(const handed_file *file)
{
    return text_matches("\\.(zip|rar|7z|tar|gz|tgz)$", file->name);
}

char *handed_plain_name(const char *shown)
{
    g_autofree char *lower = g_ascii_strdown(files_base(shown), -1);
    g_auto(GStrv) parts = text_match("^(.+?)(?: ?\\(\\d+\\)|-\\d+)+(\\.\\w+)$", lower);
    return parts ? g_strconcat(parts[1], parts[2], NULL) : g_steal_pointer(&lower);
}

static bool stays_under(const char *path, const char *root)
{
    g_autofree char *target = realpath(path, NULL);
    g_autofree char *real_root = root ? realpath(root, NULL) : NULL;
    return target && real_root && g_str_has_prefix(target, real_root) &&
           target[strlen(real_root)] == '/';
}

handed_file *handed_add(GPtrArray *files, const char *path, const char *shown, const char *root)
{
    handed_file *file = g_new0(handed_file, 1);
    g_ptr_array_add(files, file);
    file->shown = text_safe(shown);
    file->name = handed_plain_name(file->shown);
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !stays_under(path, root))
        file->refusal = "is a link to something outside the submission";
    else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        file->refusal = "is not an ordinary file";
    else
        file->path = g_strdup(path);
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

/* `in_kit` is this folder's path within a copy of the kit, or NULL. */
static void add_under(GPtrArray *files, const char *root, const char *relative, const char *in_kit,
                      int depth)
{
    g_autofree char *folder = files_join(root, relative);
    g_autofree char *launcher = files_join(folder, "grader/grade");
    in_kit = files_exist(launcher) ? "" : in_kit;
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *inside = in_kit ? files_join(in_kit, name) : NULL;
        if (handed_is_litter(name) || (inside && belongs_to_kit(inside)))
            continue;
        g_autofree char *path = files_join(folder, name);
        g_autofree char *shown = files_join(relative, name);
        struct stat status;
        bool is_folder = lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
        if (is_folder && depth < MOST_DEPTH && files->len < MOST_FILES) {
            add_under(files, root, shown, inside, depth + 1);
            continue;
        }
        handed_file *file = handed_add(files, path, shown, root);
        if (is_folder)
            file->refusal = "is past the limit of 30 levels or 5,000 files, and was not opened";
    }
}

void handed_add_folder(GPtrArray *files, const char *folder)
{
    add_under(files, folder, "", NULL, 0);
}
