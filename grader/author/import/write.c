/* Writes imported tests as an ordinary assignment. */
#include "author/import/import.h"

#include "base/fatal.h"
#include "base/files.h"

#include <string.h>

enum { SECONDS = 10, PROCESSES = 32 };

#define PLAIN_WORD "(?:[\\w./=:,+@%-]|'[^']*'|\"[^\"$`\\\\]*\")++"

static void put(const char *folder, const char *name, const GString *bytes)
{
    g_autofree char *path = files_join(folder, name);
    g_autofree char *parent = g_path_get_dirname(path);
    files_make_folder(parent);
    files_write(path, bytes->str, bytes->len);
}

static void put_all(const char *folder, const char *inner, GHashTable *files)
{
    g_autofree char *place = g_strconcat(folder, inner, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    for (void *name, *bytes; g_hash_table_iter_next(&each, &name, &bytes);)
        put(place, name, bytes);
}

static void put_beside(const char *stem, const char *ending, const GString *bytes)
{
    g_autofree char *name = g_strconcat(stem, ending, NULL);
    if (bytes)
        put("/", name, bytes);
}

/* The arguments, if the script only runs the program; or else NULL. */
static char *plain_arguments(const test_import *tests, import_case *trial)
{
    g_auto(GStrv) parts = text_match("\\A\\s*(?:\\./)?([\\w.-]+)((?: +" PLAIN_WORD ")*+)"
                                     "(?: *< *(?:\\./)?([\\w./-]+))?\\s*\\z",
                                     trial->script->str);
    if (!parts || !trial->output || strcmp(parts[1], tests->program) != 0)
        return NULL;
    /* A batch case's argv[0] is the assignment's name. */
    if (strcmp(tests->program, tests->name) != 0 &&
        (strstr(trial->output->str, tests->program) ||
         (trial->errors && strstr(trial->errors->str, tests->program))))
        return NULL;
    const char *redirected = parts[2] && parts[3] ? parts[3] : "";
    const GString *input = g_hash_table_lookup(tests->given, redirected);
    if (*redirected && (!input || trial->input))
        return NULL;
    trial->input = input ? g_string_new_len(input->str, (gssize)input->len) : trial->input;
    return g_strdup(g_strstrip(parts[2] ? parts[2] : parts[1] + strlen(parts[1])));
}

/* One of the two suites, as it grows. */
typedef struct {
    const char *id, *keys, *title;
    GPtrArray *cases;
    double weight;
} suite_draft;

/* The keys that every case has go in the manifest. Not so for patterns, since the output of a case
 * that is recorded later would then be read as one. */
static const char *shared_keys(const suite_draft *suite)
{
    const char *first = ((import_case *)suite->cases->pdata[0])->keys->str;
    EACH (import_case, trial, suite->cases)
        if (strcmp(trial->keys->str, first) != 0 || strstr(first, "compare = patterns"))
            return "";
    return first;
}

static void write_case(const char *folder, const suite_draft *suite, const import_case *trial,
                       bool has_own_keys)
{
    g_autofree char *stem = g_build_filename(folder, suite->id, trial->name, NULL);
    g_autoptr(GString) status = g_string_new(NULL);
    g_string_printf(status, "%d\n", trial->status);
    g_autoptr(GString) keys = g_string_new("[case]\n");
    g_autofree char *title = text_brief(trial->title ? trial->title : "", 200);
    if (*g_strstrip(title))
        g_string_append_printf(keys, "title = %s\n", title);
    if (trial->weight != 1)
        g_string_append_printf(keys, "weight = %.12g\n", trial->weight);
    g_string_append(keys, has_own_keys ? trial->keys->str : "");
    bool is_batch = strcmp(suite->id, "runs") == 0;
    put_beside(stem, is_batch ? ".args" : ".run", trial->script->len ? trial->script : NULL);
    put_beside(stem, ".in", trial->input && trial->input->len ? trial->input : NULL);
    put_beside(stem, ".out", trial->output);
    put_beside(stem, ".err", trial->errors);
    put_beside(stem, ".status", trial->status >= 0 ? status : NULL);
    put_beside(stem, ".ini", keys->len > strlen("[case]\n") ? keys : NULL);
    put_all(stem, ".files", trial->given);
    put_all(stem, ".after", trial->after);
}

static void write_suite(const test_import *tests, const char *folder, const suite_draft *suite,
                        GString *manifest, GString *checks)
{
    if (suite->cases->len == 0)
        return;
    const char *shared = shared_keys(suite);
    EACH (import_case, trial, suite->cases)
        write_case(folder, suite, trial, !*shared);
    bool has_files = g_hash_table_size(tests->given) || g_hash_table_size(tests->hidden_given);
    g_string_append_printf(manifest, "\n[suite %s]\n%s%s%s", suite->id, suite->keys,
                           has_files ? "files = given\n" : "", shared);
    g_string_append(manifest, "keep_expected = yes\n");
    if (!text_matches("(?m)^time =", shared))
        g_string_append_printf(manifest, "time = %d\n", SECONDS);
    g_string_append_printf(checks, "\n[check %s]\nkind = output\ntitle = %s\npoints = %.10f",
                           suite->id, suite->title, suite->weight);
    while (g_str_has_suffix(checks->str, "0"))
        g_string_truncate(checks, checks->len - 1);
    g_string_truncate(checks, checks->len - g_str_has_suffix(checks->str, "."));
    g_string_append_printf(checks, "\nsuite = %s\n%s", suite->id,
                           tests->is_all_or_nothing ? "all_or_nothing = yes\n" : "");
}

static void add_list(GString *manifest, const char *key, GPtrArray *items, const char *separator)
{
    g_autofree char *joined = strings_join(items, separator);
    if (*joined)
        g_string_append_printf(manifest, "%s = %s\n", key, joined);
}

static void sort_into_suites(test_import *tests, suite_draft *batch, suite_draft *commands)
{
    EACH (import_case, trial, tests->cases) {
        g_autofree char *arguments = plain_arguments(tests, trial);
        suite_draft *suite = arguments ? batch : commands;
        g_ptr_array_add(suite->cases, trial);
        suite->weight += trial->weight;
        g_autofree char *copy = g_strdup_printf("cp %s %s\n", tests->name, tests->program);
        if (arguments)
            g_string_assign(trial->script, arguments);
        else if (strcmp(tests->name, tests->program) != 0)
            g_string_prepend(trial->script, copy);
        if (trial->script->len && !g_str_has_suffix(trial->script->str, "\n"))
            g_string_append_c(trial->script, '\n');
    }
}

/* The student's file is compiled before any case, so the course's headers must be at hand. */
static void share_headers(const test_import *tests, const char *folder)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, tests->given);
    for (void *name, *bytes; g_hash_table_iter_next(&each, &name, &bytes);)
        if (g_str_has_suffix(name, ".h"))
            put(folder, files_base(name), bytes);
}

/* What is beside the tests may be a solution, so the starter is never copied from there. */
static void write_starter(const test_import *tests, const char *folder)
{
    EACH (char, name, tests->student_files) {
        g_autoptr(GString) text = g_string_new("/* Write your code here. */\n");
        if (name == tests->student_files->pdata[0] && g_str_has_suffix(name, ".c") &&
            tests->provided->len == 0)
            g_string_append(text, "\nint main(void)\n{\n    return 0;\n}\n");
        put(folder, name, text);
    }
}

GPtrArray *import_write(test_import *tests, const char *course, const char *id)
{
    g_autofree char *whole = g_canonicalize_filename(course, NULL);
    g_autofree char *folder = g_build_filename(whole, "assignments", id, NULL);
    g_autofree char *starter = g_build_filename(whole, "starter", id, NULL);
    if (files_exist(folder) || files_exist(starter))
        fatal("%s is already there", files_exist(folder) ? folder : starter);
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    g_autoptr(GPtrArray) scripted = g_ptr_array_new();
    suite_draft batch = {"runs", "kind = batch\ncases = runs/*.out\n", "The results are right",
                         plain};
    suite_draft commands = {"commands", "kind = command\ncases = commands/*.run\n",
                            "The commands give the right results", scripted};
    sort_into_suites(tests, &batch, &commands);
    if (tests->student_files->len == 0)
        strings_add(tests->student_files, "%s.c", tests->name);
    EACH (char, name, tests->student_files)
        memmove(name, files_base(name), strlen(files_base(name)) + 1);

    g_autoptr(GString) manifest = g_string_new(NULL);
    g_autoptr(GString) checks = g_string_new(NULL);
    g_string_printf(manifest,
                    "# docs/authoring.md explains each key.\n[assignment]\nformat = 1\nname = %s\n"
                    "title = %s\nprocesses = %d\n",
                    tests->name, tests->name, PROCESSES);
    add_list(manifest, "file", tests->student_files, ", ");
    add_list(manifest, "provided", tests->provided, ", ");
    add_list(manifest, "flags", tests->flags, " ");
    write_suite(tests, folder, &batch, manifest, checks);
    write_suite(tests, folder, &commands, manifest, checks);
    g_string_append_printf(
        manifest,
        "%s\n[check clean-run]\nkind = clean-run\n"
        "title = No crash, memory error or endless loop\npoints = 0\nneeds = %s\n",
        checks->str, batch.weight >= commands.weight && plain->len > 0 ? batch.id : commands.id);
    put_all(folder, "/given", tests->given);
    put_all(folder, "/hidden-given", tests->hidden_given);
    share_headers(tests, folder);
    put_all(folder, "", tests->own);
    g_autoptr(GString) handout = g_string_new(NULL);
    g_string_printf(handout, "# %s %s\n\nWrite `%s`.\n", id, tests->name,
                    (char *)tests->student_files->pdata[0]);
    bool compares_errors = false;
    bool compares_status = false;
    EACH (import_case, trial, tests->cases) {
        compares_errors |= trial->errors != NULL;
        compares_status |= trial->status >= 0;
    }
    g_string_append_printf(handout, "\n## How it is tested\n\nA run may take a few seconds.%s%s\n",
                           compares_errors ? " What it prints on standard error is graded too."
                                           : "",
                           compares_status ? " Its exit status counts." : "");
    put(folder, "README.md", handout);
    put(folder, "manifest.ini", manifest);
    write_starter(tests, starter);
    GPtrArray *paths = strings_new();
    strings_add(paths, "%s/manifest.ini", folder);
    strings_add(paths, "%s/README.md", folder);
    strings_add(paths, "%s/%s", starter, (char *)tests->student_files->pdata[0]);
    return paths;
}
