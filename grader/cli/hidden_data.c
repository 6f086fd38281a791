#include "cli/hidden_data.h"

#include "base/files.h"
#include "submission/submitted_files.h"

#include <string.h>

enum { LARGEST_FILE = 64 << 20 };

/* Whether a word of the text is the file's path, or a shell's pattern for it. */
static bool text_names(const char *text, const submitted_file *file)
{
    if (!text || (!strstr(text, files_base(file->shown)) && !strchr(text, '*')))
        return false;
    g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n;|&<>()'\"=", -1);
    bool names = false;
    for (char **word = words; *word && !names; word++)
        names =
            strpbrk(*word, "./" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS) &&
            g_pattern_match_simple(*word + (g_str_has_prefix(*word, "./") ? 2 : 0), file->shown);
    return names;
}

static bool case_names(const test_case *trial, const submitted_file *file)
{
    g_autofree char *arguments = trial->argv ? g_strjoinv(" ", trial->argv) : NULL;
    return text_names(trial->script, file) || text_names(arguments, file) ||
           text_names(trial->input ? trial->input->str : trial->typed, file);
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
        if (suite->files)
            submitted_add_folder(files, suite->files, "");
        EACH (submitted_file, file, files)
            if (file->path && serves_only_hidden(task, file))
                g_ptr_array_add(hidden, file);
        EACH (submitted_file, other, files) {
            bool may_name =
                hidden->len > 0 && other->path && !g_ptr_array_find(hidden, other, NULL);
            g_autoptr(GString) text = may_name ? files_try_read(other->path, LARGEST_FILE) : NULL;
            for (guint i = hidden->len; text && i-- > 0;)
                if (text_names(text->str, hidden->pdata[i]))
                    g_ptr_array_remove_index(hidden, i);
        }
        EACH (submitted_file, file, hidden)
            strings_add(paths, "%s", file->path);
    }
    return paths;
}
