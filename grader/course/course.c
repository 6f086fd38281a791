#include "course/course.h"

#include "base/fatal.h"
#include "base/files.h"
#include "base/ini.h"
#include "course/manifest.h"

#include <string.h>

static GPtrArray *folders;
static GPtrArray *assignments;
static const kind_table *kinds;

void course_open(const char *kit, const char *outside, const kind_table *known)
{
    kinds = known;
    folders = strings_new();
    if (outside)
        g_ptr_array_add(folders, g_canonicalize_filename(outside, NULL));
    g_ptr_array_add(folders, g_strdup(kit));
}

char *kit_path(const char *relative)
{
    return files_join(folders->pdata[folders->len - 1], relative);
}

GPtrArray *course_folders(void)
{
    return folders;
}

static int compare_ids(const void *left, const void *right)
{
    return strverscmp((*(assignment *const *)left)->id, (*(assignment *const *)right)->id);
}

static bool keeps_kits_assignments(const char *course)
{
    g_autofree char *path = files_join(course, "course.ini");
    if (!files_exist(path))
        return true;
    g_autoptr(ini) file = ini_open(path, NULL);
    bool keeps = true;
    for (char **section = file->sections; *section; section++) {
        file->section = *section;
        if (strcmp(*section, "course") != 0)
            ini_reject(file, "heading", "use [course]");
        keeps = ini_take_flag(file, "kit_assignments", true);
        ini_end_section(file);
    }
    if (file->problem)
        fatal("%s", file->problem);
    return keeps;
}

GPtrArray *course_assignments(void)
{
    if (assignments)
        return assignments;
    assignments = g_ptr_array_new();
    EACH (char, course, folders) {
        g_autofree char *parent = files_join(course, "assignments");
        if (!files_is_folder(parent))
            fatal("%s is not a course folder: it has no assignments/", course);
        g_autoptr(GPtrArray) ids = files_list(parent);
        EACH (char, id, ids) {
            g_autofree char *folder = files_join(parent, id);
            if (*id != '.' && strcmp(id, "include") != 0 && files_is_folder(folder) &&
                !course_find(id))
                g_ptr_array_add(assignments, manifest_load(course, id, kinds));
        }
        if (!keeps_kits_assignments(course))
            break;
    }
    g_ptr_array_sort(assignments, compare_ids);
    return assignments;
}

assignment *course_load_apart(const char *folder, const char *id)
{
    return manifest_load(folder, id, kinds);
}

assignment *course_find(const char *wanted)
{
    EACH (assignment, task, course_assignments())
        if (!g_ascii_strcasecmp(task->id, wanted) ||
            (task->name && !g_ascii_strcasecmp(task->name, wanted)))
            return task;
    return NULL;
}

assignment *course_require(const char *wanted)
{
    assignment *found = course_find(wanted);
    if (found) {
        assignment_require_sound(found);
        return found;
    }
    GPtrArray *known = strings_new();
    EACH (assignment, task, assignments)
        strings_add(known, "%s (%s)", task->id, task->problem ? "broken" : task->name);
    fatal("unknown assignment \"%s\": choose from %s, or name your own folder with --course",
          wanted, strings_join(known, ", "));
}
