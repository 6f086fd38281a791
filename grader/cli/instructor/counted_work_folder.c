#include "cli/instructor/counted_work_folder.h"

#include "base/files.h"

#include <stdint.h>

static void remove_all_but(const char *folder, GPtrArray *wanted)
{
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        if (!strings_contain(wanted, name))
            files_remove(path);
    }
}

static void write_own_work(const char *folder, const term *state, const grade *standing)
{
    g_autoptr(GPtrArray) files = class_results_files_that_count(standing);
    g_autoptr(GPtrArray) names = strings_new();
    files_make_folder(folder);
    EACH (submitted_file, file, files) {
        g_autofree char *name = class_results_work_name(file);
        g_autofree char *path = files_join(folder, name);
        if (strings_contain(names, name))
            continue;
        g_ptr_array_add(names, g_steal_pointer(&name));
        g_autoptr(GBytes) bytes = book_read_file(state->book, file->hash);
        g_autoptr(GString) there = files_try_read(path, SIZE_MAX);
        g_autoptr(GBytes) old = there ? g_bytes_new_static(there->str, there->len) : NULL;
        if (!old || !g_bytes_equal(old, bytes))
            files_write(path, g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "",
                        g_bytes_get_size(bytes));
    }
    remove_all_but(folder, names);
}

void work_write(const char *out, const class_results *room, const homework *due)
{
    g_autofree char *folder = g_build_filename(out, "work", due->id, NULL);
    g_autoptr(GPtrArray) names = strings_new();
    EACH (student, person, room->students) {
        if (!term_grade(person, due)->counts)
            continue;
        g_ptr_array_add(names, class_results_safe_name(person->id, ""));
        g_autofree char *own = files_join(folder, names->pdata[names->len - 1]);
        write_own_work(own, room->state, term_grade(person, due));
    }
    /* The instructor may have made this folder. Old files are cleared only if it has the grader's
     * mark. */
    g_autofree char *mark = files_join(folder, ".made-by-rpskit");
    strings_add(names, "%s", files_base(mark));
    g_autoptr(GPtrArray) there = files_list(folder);
    if (files_exist(mark))
        remove_all_but(folder, names);
    else if (there->len > 0 && there->len < names->len)
        files_write_text(mark, "");
}
