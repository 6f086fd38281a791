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

/* As tests/big.txt is, when the case hidden-big runs `check.sh big`. */
static bool is_named_after(const test_case *trial, const submitted_file *file)
{
    const char *base = files_base(file->shown);
    g_autofree char *stem = g_strndup(base, strcspn(base, "."));
    g_autofree char *hidden = g_strconcat("hidden-", stem, NULL);
    return (strcmp(trial->name, stem) == 0 || strcmp(trial->name, hidden) == 0) &&
           files_named_in(trial->script, stem);
}

static bool is_copy(const GString *bytes, const GString *of)
{
    return bytes && of && of->len > 0 && g_string_equal(bytes, of);
}

static bool is_used(const assignment *task, const submitted_file *file, const GString *bytes,
                    bool by_hidden)
{
    EACH (test_suite, suite, task->suites)
        EACH (test_case, trial, suite->cases)
            if (trial->hidden == by_hidden &&
                (case_names(trial, file) || is_named_after(trial, file) ||
                 is_copy(bytes, trial->input) || is_copy(bytes, trial->output)))
                return true;
    return false;
}

static GString *read_in(const char *folder, const char *name)
{
    g_autofree char *path = files_join(folder, name);
    return files_try_read(path, LARGEST_FILE);
}

static void drop_those_named(GPtrArray *names, const GString *text)
{
    for (guint i = names->len; text && i-- > 0;)
        if (files_named_in(text->str, names->pdata[i]))
            g_ptr_array_remove_index(names, i);
}

static GPtrArray *find_withheld(const assignment *task, const test_suite *suite,
                                bool for_hidden_case)
{
    GPtrArray *names = strings_new();
    g_autoptr(GPtrArray) files = submitted_list_new();
    if (suite->files)
        submitted_add_folder(files, suite->files, "");
    g_autofree char *reference = assignment_area(task, "reference");
    g_autoptr(GString) answer = task->file ? read_in(reference, task->file) : NULL;
    EACH (submitted_file, file, files) {
        g_autoptr(GString) bytes = file->path ? files_try_read(file->path, LARGEST_FILE) : NULL;
        bool is_secret =
            is_used(task, file, bytes, true) ? !for_hidden_case : is_copy(bytes, answer);
        if (is_secret && !is_used(task, file, bytes, false))
            strings_add(names, "%s", file->shown);
    }
    g_autoptr(GString) handout = names->len > 0 ? read_in(task->folder, "README.md") : NULL;
    drop_those_named(names, handout);
    EACH (submitted_file, other, files) {
        bool may_name = names->len > 0 && other->path && !strings_contain(names, other->shown);
        g_autoptr(GString) text = may_name ? files_try_read(other->path, LARGEST_FILE) : NULL;
        drop_those_named(names, text);
    }
    return names;
}

const GPtrArray *hidden_data_withheld(const assignment *task, const test_suite *suite,
                                      bool for_hidden_case)
{
    static GMutex lock;
    g_mutex_lock(&lock);
    GPtrArray **kept = &((test_suite *)suite)->withheld[for_hidden_case];
    if (!*kept)
        *kept = find_withheld(task, suite, for_hidden_case);
    g_mutex_unlock(&lock);
    return *kept;
}

char *hidden_data_advice(const assignment *task)
{
    g_autofree char *reference = assignment_area(task, "reference");
    g_autoptr(GString) answer = task->file ? read_in(reference, task->file) : NULL;
    g_autoptr(GPtrArray) sentences = strings_new();
    EACH (test_suite, suite, task->suites) {
        g_autoptr(GPtrArray) files = submitted_list_new();
        if (suite->set_aside)
            submitted_add_folder(files, suite->set_aside, "");
        EACH (submitted_file, file, files)
            if (answer && files_named_in(answer->str, file->shown))
                strings_add(sentences, "It opens %s: move that from hidden-given/ into given/. ",
                            file->shown);
        EACH (char, name, hidden_data_withheld(task, suite, false))
            if (answer && files_named_in(answer->str, name))
                strings_add(sentences,
                            "It opens %s, which only hidden cases get: name that in README.md. ",
                            name);
        if (suite->set_aside && sentences->len == 0)
            strings_add(sentences,
                        "It may need a file from hidden-given/: move that into given/. ");
        if (sentences->len > 0)
            break;
    }
    return strings_join(sentences, "");
}
