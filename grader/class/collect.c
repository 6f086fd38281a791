#include "class/collect.h"

#include "class/naming.h"
#include "class/store.h"
#include "class/unzip.h"
#include "model/course.h"
#include "model/fatal.h"
#include "model/files.h"
#include "sandbox/sandbox.h"

#include <string.h>
#include <unistd.h>

/* Without litter, or a results folder that happens to lie there. */
static GPtrArray *list_entries(const char *folder)
{
    GPtrArray *names = files_list(folder);
    for (guint i = names->len; i-- > 0;) {
        g_autofree char *path = files_join(folder, names->pdata[i]);
        if (handed_is_litter(names->pdata[i]) || store_exists(path))
            g_ptr_array_remove_index(names, i);
    }
    return names;
}

static bool is_part_of_one_submission(const char *name)
{
    g_autofree char *plain = handed_plain_name(name);
    EACH (assignment, task, course_assignments())
        if (g_ascii_strcasecmp(plain, task->file) == 0)
            return true;
    return course_find(name) ||
           text_matches(
               "^(starter|src|(hw|homework|lab|week|assign|assignment|part)[ _-]?[\\d.]*)$", plain);
}

/* Whether a download's only folder holds the class, rather than being its only student. */
static bool is_wrapper(const class_list *everyone, const char *folder, bool zipped)
{
    g_autoptr(GPtrArray) names = list_entries(folder);
    surroundings around = {folder, names, everyone->by_id};
    g_autoptr(ownership) itself = naming_read(files_base(folder), true, &around);
    if (itself || g_hash_table_contains(everyone->by_id, files_base(folder)))
        return false;
    guint students = 0;
    bool named_by_a_service = false;
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        g_autoptr(ownership) owner = naming_read(name, files_is_folder(path), &around);
        if (is_part_of_one_submission(name))
            return false;
        students += owner || files_is_folder(path);
        named_by_a_service |= owner && g_strcmp0(owner->file, name) != 0;
    }
    return named_by_a_service || students >= 2 ||
           (zipped && names->len == 1 && students == 1 && !g_str_has_suffix(names->pdata[0], ".c"));
}

static char *unwrap(const class_list *everyone, const char *folder, bool zipped)
{
    g_autoptr(GPtrArray) names = list_entries(folder);
    g_autofree char *only = names->len == 1 ? files_join(folder, names->pdata[0]) : NULL;
    return only && is_wrapper(everyone, only, zipped) ? g_steal_pointer(&only) : g_strdup(folder);
}

/* Where nothing says which is newer, files of one name from two downloads must be told apart. */
static void label(student *person, guint from, const char *origin)
{
    for (guint i = from; i < person->files->len; i++) {
        handed_file *file = person->files->pdata[i];
        file->origin = origin;
        for (guint j = 0; j < from && file->attempt == 0; j++) {
            const handed_file *older = person->files->pdata[j];
            if (older->origin == origin || strcmp(older->shown, file->shown) != 0)
                continue;
            g_autofree char *download = text_safe(files_base(origin));
            g_autofree char *shown = file->shown;
            file->shown = files_join(download, shown);
        }
    }
}

static void collect_entry(class_list *everyone, const surroundings *around, const char *name,
                          const char *origin)
{
    g_autofree char *path = files_join(around->folder, name);
    bool is_folder = files_is_folder(path);
    g_autoptr(ownership) owner = naming_read(name, is_folder, around);
    if (!owner && !is_folder) {
        g_autofree char *shown = text_safe(name);
        strings_add(everyone->unassigned, "%s: %s", shown,
                    g_str_has_suffix(name, ".zip")
                        ? "a zip within the download: unpack it, or name it on the command line"
                        : "its name does not say whose it is");
        return;
    }
    student *person = class_student(everyone, owner ? owner->id : name);
    if (owner && owner->name && !person->name)
        person->name = g_strdup(owner->name);
    person->is_listed = true;
    guint from = person->files->len;
    if (is_folder && access(path, R_OK | X_OK) != 0) {
        strings_add(everyone->unassigned, "%s: the folder cannot be read", person->id);
    } else if (is_folder) {
        handed_add_folder(person->files, path);
    } else if (owner->file) {
        handed_file *file = handed_add(person->files, path, owner->file, NULL);
        file->attempt = owner->attempt;
        file->whole_attempt = owner->whole_attempt;
        file->late = owner->late;
    }
    for (guint i = from; owner && i < person->files->len; i++)
        ((handed_file *)person->files->pdata[i])->participant = owner->participant;
    label(person, from, origin);
}

void collect_download(class_list *everyone, const char *path)
{
    if (!files_exist(path))
        fatal("%s: there is no such file or folder", path);
    must(access(path, R_OK) == 0, "read", path);
    char *origin = g_canonicalize_filename(path, NULL);
    g_ptr_array_add(everyone->origins, origin);
    bool zipped = !files_is_folder(path);
    g_autofree char *root = zipped ? sandbox_new_folder() : g_strdup(path);
    if (zipped)
        unzip(path, root, everyone->unassigned);
    g_autofree char *folder = unwrap(everyone, root, zipped);
    g_autoptr(GPtrArray) names = list_entries(folder);
    EACH (char, name, names)
        collect_entry(everyone, &(surroundings){folder, names, everyone->by_id}, name, origin);
}
