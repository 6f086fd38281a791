#include "suites/hidden_data.h"

#include "base/files.h"
#include "submission/submitted_files.h"

#include <string.h>

enum { LARGEST_FILE = 64 << 20 };

static bool case_names(const test_case *trial, const submitted_file *file)
{
    g_autofree char *arguments = trial->argv ? g_strjoinv(" ", trial->argv) : NULL;
    return files_named_in(trial->script, file->shown) || files_named_in(arguments, file->shown) ||
           files_named_in(trial->input ? trial->input->str : trial->typed, file->shown);
}

static bool is_copy(const GString *bytes, const GString *of)
{
    return of && of->len > 0 && g_string_equal(bytes, of);
}

static bool serves_only_hidden(const assignment *task, const submitted_file *file)
{
    g_autoptr(GString) bytes = files_try_read(file->path, LARGEST_FILE);
    bool serves_hidden = false;
    EACH (test_suite, suite, task->suites)
        EACH (test_case, trial, suite->cases) {
            bool uses = case_names(trial, file) ||
                        (bytes && (is_copy(bytes, trial->input) || is_copy(bytes, trial->output)));
            if (uses && !trial->hidden)
                return false;
            serves_hidden |= uses;
        }
    return serves_hidden;
}

GPtrArray *hidden_data_list(const assignment *task)
{
    GPtrArray *paths = strings_new();
    EACH (test_suite, suite, task->suites) {
        g_autoptr(GPtrArray) files = submitted_list_new();
        g_autoptr(GPtrArray) hidden = g_ptr_array_new();
        for (int i = 0; i < SUITE_FOLDERS && suite->files[i]; i++)
            if (g_str_has_prefix(files_base(suite->files[i]), "hidden-"))
                strings_add(paths, "%s", suite->files[i]);
            else
                submitted_add_folder(files, suite->files[i], "");
        EACH (submitted_file, file, files)
            if (file->path && serves_only_hidden(task, file))
                g_ptr_array_add(hidden, file);
        EACH (submitted_file, other, files) {
            bool may_name =
                hidden->len > 0 && other->path && !g_ptr_array_find(hidden, other, NULL);
            g_autoptr(GString) text = may_name ? files_try_read(other->path, LARGEST_FILE) : NULL;
            for (guint i = hidden->len; text && i-- > 0;)
                if (files_named_in(text->str, ((submitted_file *)hidden->pdata[i])->shown))
                    g_ptr_array_remove_index(hidden, i);
        }
        EACH (submitted_file, file, hidden)
            strings_add(paths, "%s", file->path);
    }
    return paths;
}
