#include "toolchain/provided_files.h"

#include "base/fatal.h"
#include "base/files.h"
#include "course/course.h"
#include "syntax/tokens.h"
#include "toolchain/toolchain.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>

enum { MOST_DEPTH = 8 };

static bool is_students(const assignment *task, const char *name)
{
    return strcmp(name, task->file) == 0 || strings_contain(task->other_files, name);
}

char *provided_folder(const assignment *task)
{
    return g_build_filename(sandbox_shared_folder(), "assignments", task->id, NULL);
}

static void share_headers(const assignment *task, const char *from, const char *to, int depth)
{
    g_autoptr(GPtrArray) names = files_list(from);
    EACH (char, name, names) {
        g_autofree char *path = files_join(from, name);
        g_autofree char *copy = files_join(to, name);
        if (assignment_hides(task, name) || is_students(task, name) ||
            text_matches("^\\.|\\.(files|after)$", name))
            continue;
        if (g_str_has_suffix(name, ".h"))
            must(g_mkdir_with_parents(to, 0755) == 0 && g_chmod(to, 0755) == 0 &&
                     files_try_copy(path, copy),
                 "copy", path);
        else if (depth < MOST_DEPTH)
            share_headers(task, path, copy, depth + 1);
    }
}

void provided_add_options(GPtrArray *command, const assignment *task)
{
    g_autofree char *folder = provided_folder(task);
    if (!files_exist(folder)) {
        g_autofree char *parent = g_path_get_dirname(folder);
        must(g_mkdir_with_parents(folder, 0755) == 0 && g_chmod(folder, 0755) == 0 &&
                 g_chmod(parent, 0755) == 0,
             "make", folder);
        share_headers(task, task->folder, folder, 0);
    }
    command_add(command, "-I", folder, NULL);
    for (char **path = task->provided; *path; path++) {
        g_autofree char *beside = g_path_get_dirname(*path + strlen(task->folder));
        if (strcmp(beside, "/") != 0 && !strstr(beside, ".."))
            strings_add(command, "-I%s%s", folder, beside);
    }
    strings_extend(command, task->language_flags);
}

bool provided_has_header(const assignment *task, const char *name)
{
    g_autofree char *own = files_join(task->folder, name);
    bool found = g_str_has_suffix(name, ".h") && files_exist(own);
    for (char **path = task->provided; *path; path++) {
        g_autofree char *folder = g_path_get_dirname(*path);
        g_autofree char *beside = files_join(folder, name);
        found |= files_exist(beside);
    }
    EACH (char, course, course_folders()) {
        g_autofree char *path = g_build_filename(course, "assignments/include", name, NULL);
        found |= files_exist(path);
    }
    return found && !is_students(task, name);
}

static void append_with_headers(GString *all, const char *path, GPtrArray *seen)
{
    g_autofree char *plain = g_canonicalize_filename(path, NULL);
    g_autoptr(GString) text = strings_contain(seen, plain) ? NULL : files_try_read(path, SIZE_MAX);
    if (!text)
        return;
    strings_add(seen, "%s", plain);
    g_string_append_printf(all, "%s\n", text->str);
    g_autoptr(GPtrArray) names = tokens_local_includes(text->str);
    g_autofree char *folder = g_path_get_dirname(path);
    EACH (char, name, names) {
        g_autofree char *header = files_join(folder, name);
        append_with_headers(all, header, seen);
        EACH (char, course, course_folders()) {
            g_autofree char *shared = g_build_filename(course, "assignments/include", name, NULL);
            append_with_headers(all, shared, seen);
        }
    }
}

GString *provided_with_headers(const char *path)
{
    GString *all = g_string_new(NULL);
    g_autoptr(GPtrArray) seen = strings_new();
    append_with_headers(all, path, seen);
    return all;
}

bool provided_needs_students(const assignment *task, const char *path)
{
    g_autoptr(GString) text = provided_with_headers(path);
    g_autoptr(GPtrArray) names = tokens_local_includes(text->str);
    EACH (char, name, names)
        if (is_students(task, name) || (task->has_free_names && !provided_has_header(task, name)))
            return true;
    return false;
}
