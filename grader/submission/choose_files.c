#include "submission/choose_files.h"

#include "base/fatal.h"
#include "base/files.h"
#include "submission/source_validity.h"
#include "submission/student_named_files.h"
#include "syntax/tokens.h"

#include <string.h>

enum { MOST_NAMED = 6 };

static bool is_edited(const assignment *task, const submitted_file *file)
{
    return !submission_is_starter(task, file);
}

static bool has_definition(const assignment *task, const submitted_file *file)
{
    g_autoptr(GString) bytes = source_read(file);
    return !task->defines || tokens_contain(bytes->str, task->defines, "=");
}

/* Keeps the candidates that pass, unless none does. */
static void prefer(GPtrArray *candidates, const assignment *task,
                   bool (*passes)(const assignment *, const submitted_file *))
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    EACH (submitted_file, file, candidates)
        if (candidates->len == 1 || passes(task, file))
            g_ptr_array_add(kept, file);
    if (kept->len == 0)
        return;
    g_ptr_array_set_size(candidates, 0);
    g_ptr_array_extend(candidates, kept, NULL, NULL);
}

/* Drops copies of the first candidate. */
static void drop_repeats(GPtrArray *candidates)
{
    if (candidates->len < 2)
        return;
    g_autoptr(GString) first = source_read(candidates->pdata[0]);
    for (guint i = candidates->len; i-- > 1;) {
        g_autoptr(GString) other = source_read(candidates->pdata[i]);
        if (source_same(first, other))
            g_ptr_array_remove_index(candidates, i);
    }
}

static char *list_names(GPtrArray *files)
{
    g_autoptr(GPtrArray) names = strings_new();
    EACH (submitted_file, file, files) {
        if (names->len == MOST_NAMED) {
            strings_add(names, "%u more", files->len - MOST_NAMED);
            break;
        }
        g_ptr_array_add(names, g_strdup(file->shown));
    }
    return strings_join(names, ", ");
}

static finding *misnamed(const assignment *task, const submitted_file *file)
{
    finding *found = finding_new(CAUSE_BAD_FILE,
                                 "%s has the wrong name: it must be %s, a plain text file of C.\n"
                                 "Some editors add an ending, such as .txt, and then hide it.",
                                 file->shown, task->file);
    found->file = g_strdup(file->shown);
    return found;
}

static finding *explain_absence(submission *work, GPtrArray *files)
{
    EACH (submitted_file, file, files)
        if (submitted_misnames(file, work->task->file)) {
            work->handed_in = true;
            return misnamed(work->task, file);
        }
    EACH (submitted_file, file, files)
        if (submitted_is_archive(file))
            return finding_new(CAUSE_BAD_FILE,
                               "There is no %s, but there is %s, which the grader does not "
                               "open.\nHand in the file itself, not a zip or other archive.",
                               work->task->file, file->shown);
    g_autofree char *names = list_names(files);
    return finding_new(CAUSE_MISSING_FILE, "There is no file named %s.\n%s%s", work->task->file,
                       files->len ? "If it has another name, rename it. Found: " : "Nothing found.",
                       names);
}

static bool is_attachment(const assignment *task, const char *name)
{
    EACH (rubric_check, check, task->checks)
        if (strings_contain(check->files, name))
            return true;
    return false;
}

/* A header that was not handed in is the starter's, since a student may have had no need to edit
 * it. */
static void take_named_file(submission *work, GPtrArray *files, const char *name)
{
    g_autofree char *starter = submission_starter_folder(work->task);
    g_autofree char *path = files_join(starter, name);
    const submitted_file *file = submitted_find_include(files, work->file, name);
    if (!file && g_str_has_suffix(name, ".h") && files_exist(path)) {
        file = submitted_add(work->built_from, path, name, NULL);
        strings_add(work->notes, "You handed in no %s, so the starter's was used.", name);
    }
    if (file)
        submission_take_other(work, files, file, name);
    else
        work->problem = finding_new(
            CAUSE_MISSING_FILE, "There is no file named %s. This assignment needs it beside %s.",
            name, work->file->shown);
}

/* Adds to `pool` the starter's headers that the student has no file for. */
static void add_starters_headers(submission *work, GPtrArray *pool)
{
    g_autofree char *folder = submission_starter_folder(work->task);
    guint first = work->built_from->len;
    submitted_add_folder(work->built_from, folder, "");
    for (guint i = first; i < work->built_from->len; i++) {
        submitted_file *given = work->built_from->pdata[i];
        if (g_str_has_suffix(given->name, ".h") &&
            !submitted_find_include(pool, given, given->name))
            g_ptr_array_add(pool, given);
    }
}

static void take_file(submission *work, GPtrArray *files, submitted_file *file)
{
    g_autoptr(GPtrArray) pool = g_ptr_array_new();
    g_ptr_array_extend(pool, files, NULL, NULL);
    add_starters_headers(work, pool);
    work->name = strchr(work->task->file, '*') ? NULL : g_strdup(work->task->file);
    submission_take_main(work, pool, file);
    EACH (char, name, work->task->other_files)
        if (!work->problem)
            take_named_file(work, files, name);
}

/* The text that replaces a .c file which the student's tests include. It has only the #include
 * lines of the starter's file of that name. */
static GString *stand_in_for(const assignment *task, const char *name)
{
    g_autofree char *folder = submission_starter_folder(task);
    g_autofree char *path = files_join(folder, name);
    g_autoptr(GString) starter = files_try_read(path, MOST_SOURCE_BYTES);
    g_autoptr(GPtrArray) headers = tokens_includes(starter ? starter->str : "");
    GString *text = g_string_new(NULL);
    EACH (char, header, headers)
        g_string_append_printf(text, "#include \"%s\"\n", header);
    return text;
}

/* The tests are linked with the reference, so they see the headers that it was written for: the
 * starter's. The student's own code is not there to be included. */
static submission *choose_tests(submission *work, GPtrArray *files, const char *name)
{
    submission *tests = submission_new(work->task);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_autoptr(GPtrArray) pool = g_ptr_array_new();
    add_starters_headers(tests, pool);
    guint starters = pool->len;
    EACH (submitted_file, file, files) {
        if (submitted_matches(file, name))
            g_ptr_array_add(candidates, file);
        else if (g_str_has_suffix(file->name, ".h") &&
                 !submitted_find_include(pool, file, file->name))
            g_ptr_array_add(pool, file);
    }
    prefer(candidates, work->task, is_edited);
    drop_repeats(candidates);
    g_autofree char *names = list_names(candidates);
    if (candidates->len != 1) {
        tests->problem = candidates->len
                             ? finding_new(CAUSE_AMBIGUOUS_FILE,
                                           "These test files differ: %s. Keep only one.", names)
                             : finding_new(CAUSE_MISSING_FILE,
                                           "There is no file named %s, for your tests.", name);
        return tests;
    }
    tests->name = g_strdup(name);
    for (guint i = 0; i < starters; i++)
        g_hash_table_insert(tests->includes,
                            g_strdup(files_base(((submitted_file *)pool->pdata[i])->shown)),
                            source_read(pool->pdata[i]));
    submission_take_main(tests, pool, candidates->pdata[0]);
    g_autoptr(GPtrArray) included = tokens_local_includes(tests->source->str);
    EACH (char, path, included)
        if (text_matches("^\\w[\\w.-]*\\.c$", path))
            g_hash_table_insert(tests->includes, g_strdup(path), stand_in_for(work->task, path));
    work->handed_in |= tests->handed_in;
    return tests;
}

static void choose_named(submission *work, GPtrArray *files, submitted_file *chosen)
{
    const assignment *task = work->task;
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    EACH (submitted_file, file, files)
        if (submitted_matches(file, task->file))
            g_ptr_array_add(candidates, file);

    g_autofree char *all_names = list_names(candidates);
    guint found = candidates->len;
    prefer(candidates, task, is_edited);
    prefer(candidates, task, has_definition);
    drop_repeats(candidates);
    if (chosen || candidates->len == 1) {
        take_file(work, files, chosen ? chosen : candidates->pdata[0]);
        if (found > 1 && !chosen)
            strings_add(work->notes, "Of %s, the file graded is %s.", all_names, work->file->shown);
    } else if (candidates->len == 0) {
        work->problem = explain_absence(work, files);
    } else {
        g_autofree char *names = list_names(candidates);
        work->handed_in = true;
        work->problem = finding_new(CAUSE_AMBIGUOUS_FILE,
                                    "These files differ, and any of them could be your answer: "
                                    "%s.\nKeep only one, or tell your instructor which to grade.",
                                    names);
    }
}

static bool is_test_file(const assignment *task, const submitted_file *file)
{
    EACH (char, name, task->test_files)
        if (submitted_matches(file, name))
            return true;
    return false;
}

submission *submission_choose(const assignment *task, GPtrArray *all, submitted_file *chosen)
{
    submission *work = submission_new(task);
    g_autoptr(GPtrArray) files = student_named_narrow(task, all);
    g_autoptr(GPtrArray) code = g_ptr_array_new();
    EACH (submitted_file, file, files) {
        if (is_attachment(task, file->name) && !submitted_matches(file, task->file))
            g_ptr_array_add(work->attachments, file);
        if (!is_test_file(task, file))
            g_ptr_array_add(code, file);
    }
    work->handed_in = work->attachments->len > 0;
    EACH (char, name, task->test_files)
        g_hash_table_insert(work->tests, name, choose_tests(work, files, name));
    if (task->is_tests_only) {
        const submission *tests = g_hash_table_lookup(work->tests, task->test_files->pdata[0]);
        work->problem = tests->problem ? finding_copy(tests->problem) : NULL;
        work->file = tests->file;
        work->source = tests->file ? source_read(tests->file) : NULL;
    } else if (task->has_free_names) {
        add_starters_headers(work, code);
        student_named_choose(work, code, chosen);
    } else {
        choose_named(work, code, chosen);
    }
    if (task->target && !work->problem) {
        add_starters_headers(work, files);
        student_named_find_makefile(work, files);
    }
    return work;
}

submission *submission_at(const assignment *task, const char *path, GPtrArray *files)
{
    if (files_is_folder(path)) {
        must(g_file_test(path, G_FILE_TEST_IS_EXECUTABLE), "open", path);
        submitted_add_folder(files, path, "");
        return submission_choose(task, files, NULL);
    }
    if (!files_exist(path))
        fatal("%s: there is no such file or folder", path);
    g_autofree char *folder = g_path_get_dirname(path);
    if (task->has_free_names || task->target ||
        strings_contain(task->other_files, files_base(path)) ||
        strings_contain(task->test_files, files_base(path)))
        return submission_at(task, folder, files);
    submitted_file *chosen = submitted_add(files, path, files_base(path), folder);
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *sibling = files_join(folder, name);
        /* The folder may hold other people's work, which is not this file's to include. */
        g_autofree char *plain = submitted_plain_name(name);
        if (g_str_has_suffix(plain, ".h") || strings_contain(task->other_files, name) ||
            strings_contain(task->test_files, name) || is_attachment(task, plain))
            submitted_add(files, sibling, name, folder);
    }
    submission *work = submission_choose(task, files, chosen);
    if (!work->problem && !g_str_has_suffix(chosen->name, strrchr(task->file, '.')))
        work->problem = misnamed(task, chosen);
    return work;
}
