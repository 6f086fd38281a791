#include "author/import/import.h"

#include "base/embedded.h"
#include "base/files.h"

#include <string.h>

enum { MOST_CASES = 5000, MOST_FILES = 1000, MOST_DEPTH = 8, LARGEST_FILE = 64 << 20 };

static void free_bytes(void *bytes)
{
    if (bytes)
        g_string_free(bytes, TRUE);
}

static GHashTable *files_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_bytes);
}

static void free_case(void *item)
{
    import_case *trial = item;
    GString *texts[] = {trial->script, trial->input, trial->output, trial->errors, trial->keys};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        free_bytes(texts[i]);
    g_hash_table_unref(trial->given);
    g_hash_table_unref(trial->after);
    g_free(trial->name);
    g_free(trial->title);
    g_free(trial);
}

test_import *import_new(const char *path, const char *name)
{
    test_import tests = {g_strdup(path),
                         files_is_folder(path) ? g_strdup(path) : g_path_get_dirname(path),
                         g_strdup(name),
                         g_strdup(name),
                         g_ptr_array_new_with_free_func(free_case),
                         strings_new(),
                         strings_new(),
                         strings_new(),
                         files_new(),
                         files_new(),
                         files_new(),
                         .left_out = strings_new()};
    return g_memdup2(&tests, sizeof tests);
}

void import_free(test_import *tests)
{
    GPtrArray *lists[] = {tests->cases, tests->student_files, tests->provided, tests->flags,
                          tests->left_out};
    char *texts[] = {tests->path, tests->folder, tests->name, tests->program, tests->problem};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_hash_table_unref(tests->given);
    g_hash_table_unref(tests->hidden_given);
    g_hash_table_unref(tests->own);
    g_free(tests);
}

static bool has_case(const test_import *tests, const char *name)
{
    EACH (import_case, trial, tests->cases)
        if (strcmp(trial->name, name) == 0)
            return true;
    return false;
}

import_case *import_add_case(test_import *tests, const char *label, int line)
{
    g_autofree char *lower = g_ascii_strdown(label, (gssize)MIN(strlen(label), 40));
    g_auto(GStrv) words =
        g_strsplit(g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS "_", ' '), " ", 0);
    g_autoptr(GString) name = g_string_new(NULL);
    for (char **word = words; *word; word++)
        g_string_append_printf(name, "%s%s", name->len && **word ? "-" : "", *word);
    g_string_append(name, name->len ? "" : "case");
    if (tests->cases->len >= MOST_CASES)
        import_reject(tests, line, "there are more than %d tests, which is the limit", MOST_CASES);
    while (!tests->problem && has_case(tests, name->str))
        g_string_append_printf(name, "-%u", tests->cases->len + 1);
    import_case trial = {g_strdup(name->str), line,         NULL,        1,
                         g_string_new(NULL),  .status = -1, files_new(), files_new(),
                         g_string_new(NULL)};
    g_ptr_array_add(tests->cases, g_memdup2(&trial, sizeof trial));
    return tests->cases->pdata[tests->cases->len - 1];
}

static char *G_GNUC_PRINTF(3, 0)
    placed(const test_import *tests, int line, const char *format, va_list arguments)
{
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    g_autofree char *safe = text_brief(words, 400);
    return line ? g_strdup_printf("%s:%d: %s", tests->path, line, safe)
                : g_strdup_printf("%s: %s", tests->path, safe);
}

void import_reject(test_import *tests, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tests->problem = tests->problem ? tests->problem : placed(tests, line, format, arguments);
    va_end(arguments);
}

void import_leave_out(test_import *tests, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = placed(tests, line, format, arguments);
    va_end(arguments);
    if (!strings_contain(tests->left_out, sentence))
        strings_add(tests->left_out, "%s", sentence);
}

bool import_is_safe(const char *name)
{
    return strlen(name) < 200 && !text_matches("^$|^/|/$|(^|/)\\.\\.?(/|$)|[\\x00-\\x1f]", name);
}

GString *import_file(test_import *tests, const char *name)
{
    g_autofree char *path = files_join(tests->folder, name);
    GString *bytes = import_is_safe(name) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                             !g_file_test(path, G_FILE_TEST_IS_SYMLINK)
                         ? files_try_read(path, LARGEST_FILE + 1)
                         : NULL;
    if (bytes && bytes->len > LARGEST_FILE)
        import_reject(tests, 0, "%s is larger than the limit of 64 MB", name);
    return bytes;
}

/* Whether a file may be the solution in another form: a program or library that was built, or a
 * copy, backup or translation of a file that students write. */
static bool may_be_solution(const test_import *tests, const char *name, const GString *bytes)
{
    static const char *const built[] = {"\177ELF", "!<arch>\n", "\317\372\355\376",
                                        "\312\376\272\276", "MZ\220"};
    for (size_t i = 0; i < G_N_ELEMENTS(built); i++)
        if (g_str_has_prefix(bytes->str, built[i]))
            return true;
    g_auto(GStrv) parts = text_match("([^/#]+)\\.[csi]\\b[^/]*$", name);
    g_autofree char *source = parts ? g_strconcat(parts[1], ".c", NULL) : NULL;
    EACH (char, own, tests->student_files)
        if (g_strcmp0(files_base(own), source) == 0)
            return true;
    return false;
}

static void give_below(test_import *tests, const char *name, const char *but_not, int depth)
{
    if (tests->problem || text_matches("(^|/)\\.", name) || text_matches(but_not, name) ||
        strings_contain(tests->student_files, name) || (*name && !import_is_safe(name)) ||
        g_hash_table_contains(tests->given, name))
        return;
    g_autofree char *path = files_join(tests->folder, name);
    g_autoptr(GString) bytes = import_file(tests, name);
    if (bytes && may_be_solution(tests, name, bytes))
        import_leave_out(
            tests, 0, "%s, which may be a solution. If students may have it, copy it into given/",
            name);
    else if (bytes)
        g_hash_table_insert(tests->given, g_strdup(name), g_steal_pointer(&bytes));
    if (g_hash_table_size(tests->given) > MOST_FILES)
        import_reject(tests, 0, "the tests have more than %d files, which is the limit",
                      MOST_FILES);
    g_autoptr(GPtrArray) children = files_list(path);
    EACH (char, child, children) {
        g_autofree char *below = *name ? files_join(name, child) : g_strdup(child);
        if (depth < MOST_DEPTH)
            give_below(tests, below, but_not, depth + 1);
    }
}

void import_give(test_import *tests, const char *name, const char *but_not)
{
    give_below(tests, name, but_not, 0);
}

void import_give_named(test_import *tests, const char *script, const char *but_not)
{
    g_auto(GStrv) words = g_strsplit_set(script, " \t\n;|&<>()'\"=", -1);
    for (char **word = words; *word; word++) {
        char *name = *word + (g_str_has_prefix(*word, "./") ? strlen("./") : 0);
        /* For data/ and data/x*.txt alike. */
        name[strcspn(name, "*?$")] = '\0';
        if (g_str_has_suffix(name, "/"))
            name[strlen(name) - 1] = '\0';
        if (*name && strcmp(name, tests->program) != 0)
            import_give(tests, name, but_not);
    }
}

static void provide(test_import *tests, const char *name, int line)
{
    GString *bytes = import_file(tests, name);
    if (!bytes) {
        import_reject(tests, line, "%s is compiled, but is not there", name);
        return;
    }
    g_hash_table_insert(tests->own, g_strdup(files_base(name)), bytes);
    if (!strings_contain(tests->provided, files_base(name)))
        strings_add(tests->provided, "%s", files_base(name));
}

void import_take_compile(test_import *tests, char **words, int line)
{
    for (char **word = words; *word; word++) {
        if (strcmp(*word, "-o") == 0 && word[1])
            word++;
        else if (g_str_has_suffix(*word, ".c") && !strings_contain(tests->student_files, *word))
            provide(tests, *word, line);
        else if (text_matches(
                     "^-(std=[\\w:]+|ansi|fcommon|pthread|D(?!main=)\\w[\\w=.]*|l[\\w.+-]+|"
                     "W[\\w=+-]+|pedantic(-errors)?)$",
                     *word) &&
                 !strings_contain(tests->flags, *word))
            strings_add(tests->flags, "%s", *word);
    }
}

void import_use_checker(test_import *tests, import_case *trial, const char *checker,
                        const char *definitions)
{
    g_autofree char *template = g_strdup_printf("templates/checkers/%s.c", checker);
    g_autofree char *name =
        *definitions ? g_strdup_printf("%s-%04x.c", checker, g_str_hash(definitions) % 0xffff)
                     : g_strdup(files_base(template));
    GString *text = g_string_new(definitions);
    g_hash_table_insert(tests->own, g_strdup(name), g_string_append(text, embedded_text(template)));
    g_hash_table_insert(tests->own, g_strdup("checker.h"),
                        g_string_new(embedded_text("templates/checkers/checker.h")));
    g_string_append_printf(trial->keys, "checker = %s\n", name);
}
