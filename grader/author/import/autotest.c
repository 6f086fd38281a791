/* A tests.txt of UNSW's autotest. */
#include "author/import/autotest_syntax.h"

#include "base/files.h"

#include <string.h>

#define NOT_FOR_CASES "^tests\\.txt$|(?i)solution|expected|\\.(stdin|stdout|stderr)$"

/* The parameters that change no verdict here. */
#define IDLE_PARAMETER                                                                             \
    "^(_|label$|show_|colori|max_(line|real|std|core|stack|file|proc|open|rss)|unicode_|dcc_|"     \
    "use_dcc|debug|upload_|sandbox|no_replace|check_hash|compilers$|default_|timeout$|max_wall)"

/* A test's parameters, with a mark in "_lines" for each that has been read. */
typedef struct {
    test_import *tests;
    json_t *left;
    const char *label;
    int line;
} test;

static json_t *take(const test *each, const char *name)
{
    json_t *value = json_object_get(each->left, name);
    json_t *taken = json_object_get(each->left, "_lines");
    g_autofree char *mark = g_strconcat("taken ", name, NULL);
    json_object_set_new(taken, mark, json_true());
    return value;
}

static const char *take_text(const test *each, const char *name)
{
    return json_string_value(take(each, name));
}

static bool take_flag(const test *each, const char *name, bool otherwise)
{
    const char *value = take_text(each, name);
    return value ? !strchr("0fF", *value) : otherwise;
}

static char **words_of(const json_t *value)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (json_is_string(value))
        g_strv_builder_add(words, json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        if (json_is_string(json_array_get(value, i)))
            g_strv_builder_add(words, json_string_value(json_array_get(value, i)));
    return g_strv_builder_end(words);
}

static void append_quoted(GString *script, const json_t *value)
{
    g_auto(GStrv) words = words_of(value);
    for (char **word = words; *word; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        g_string_append_printf(script, " %s",
                               text_matches("^[\\w./=:,+-]+\\z", *word) ? *word : quoted);
    }
}

/* A string is for a shell, and a list is a command's words. */
static void append_command(GString *script, const json_t *value, bool is_for_shell)
{
    g_auto(GStrv) words = words_of(value);
    g_autofree char *joined = g_strjoinv(" ", words);
    if (json_is_string(value) || is_for_shell)
        g_string_append(script, joined);
    else
        append_quoted(script, value);
}

/* A string is the bytes themselves, and a list names the files that hold them. */
static GString *bytes_of(const test *each, const json_t *value)
{
    GString *bytes = g_string_new_len(json_string_value(value), (gssize)json_string_length(value));
    g_auto(GStrv) names = words_of(json_is_array(value) ? value : NULL);
    for (char **name = names; *name; name++) {
        g_autoptr(GString) part = import_file(each->tests, *name);
        if (part)
            g_string_append_len(bytes, part->str, (gssize)part->len);
        else
            import_reject(each->tests, each->line, "there is no file %s beside this one", *name);
    }
    return bytes;
}

static GString *take_stream(const test *each, const char *name, const char *ending)
{
    g_autofree char *key = g_strconcat(name, "_file", NULL);
    g_autofree char *by_label = g_strconcat(each->label, ending, NULL);
    g_autofree char *by_name = g_strconcat(each->label, ".", name, NULL);
    const char *file = take_text(each, key);
    const json_t *value = take(each, name);
    GString *stored = value ? NULL : import_file(each->tests, file ? file : by_label);
    stored = value || stored ? stored : import_file(each->tests, by_name);
    return stored ? stored : bytes_of(each, value);
}

static void take_expected_files(const test *each, import_case *trial)
{
    json_t *files = take(each, "expected_files");
    const char *one = take_text(each, "expected_file_name");
    if (one && import_is_safe(one))
        g_hash_table_insert(trial->after, g_strdup(one),
                            take_stream(each, "expected_file_contents", ".expected_file"));
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at))
        if (import_is_safe(json_object_iter_key(at)))
            g_hash_table_insert(trial->after, g_strdup(json_object_iter_key(at)),
                                bytes_of(each, json_object_iter_value(at)));
        else
            import_leave_out(each->tests, each->line, "a file that is outside the test's folder");
}

static void take_comparison(const test *each, import_case *trial)
{
    const char *ignored = take_text(each, "ignore_characters");
    const char *only = take_text(each, "compare_only_characters");
    bool ignores_space =
        take_flag(each, "ignore_whitespace", take_flag(each, "ignore_white_space", false));
    bool ignores_blank = take_flag(each, "ignore_blank_lines", false);
    bool ignores_case = take_flag(each, "ignore_case", false);
    bool ignores_ends = take_flag(each, "ignore_trailing_whitespace",
                                  take_flag(each, "ignore_trailing_white_space", true));
    bool is_bytes = !take_flag(each, "unicode_stdout", true);
    if (is_bytes && text_is_plain(trial->output))
        import_use_checker(each->tests, trial, "exact", "");
    if (is_bytes || !text_is_plain(trial->output))
        return;
    g_autofree char *dropped = g_strescape(ignored ? ignored : "", NULL);
    g_autofree char *kept = g_strescape(only ? only : "", NULL);
    g_autofree char *definitions =
        g_strdup_printf("#define IGNORED \"%s%s\"\n#define ONLY \"%s\"\n#define IGNORES_CASE %d\n"
                        "#define IGNORES_BLANK_LINES %d\n#define IGNORES_LINE_ENDS %d\n\n",
                        dropped, ignores_space ? " \\t\\v\\f" : "", kept, ignores_case,
                        ignores_blank, ignores_ends);
    import_use_checker(each->tests, trial, "autotest", definitions);
}

/* Returns whether the test is of the assignment's one program, which is the first test's. */
static bool take_program(const test *each)
{
    test_import *tests = each->tests;
    g_auto(GStrv) files = words_of(take(each, "files"));
    g_auto(GStrv) command = words_of(json_object_get(each->left, "command"));
    g_auto(GStrv) local = text_match("^\\./([\\w-]+)(\\s|$)", *command ? *command : "");
    const char *named = take_text(each, "program");
    named = named ? named : *files ? *files : local ? local[1] : tests->name;
    g_autofree char *program = g_strdup(files_base(named));
    program[strlen(program) - (text_matches("\\.[ch]$", program) ? 2 : 0)] = '\0';
    bool is_first = tests->student_files->len == 0;
    for (char **name = files; is_first && *name; name++)
        if (text_matches("^\\w[\\w.-]*\\.[ch]\\z", *name))
            strings_add(tests->student_files, "%s", *name);
        else
            import_reject(tests, each->line, "%s is not a file of C", *name);
    if (!text_matches("^\\w[\\w-]*\\z", program))
        import_reject(tests, each->line, "%s is not a program of C", program);
    if (tests->student_files->len == 0)
        strings_add(tests->student_files, "%s.c", program);
    if (is_first)
        text_set(&tests->program, program);
    g_auto(GStrv) options = words_of(take(each, "compiler_args"));
    if (strcmp(program, tests->program) == 0)
        import_take_compile(tests, options, each->line);
    return strcmp(program, tests->program) == 0;
}

static void write_script(const test *each, GString *script)
{
    json_t *settings = take(each, "environment_set");
    for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at)) {
        const char *value = json_string_value(json_object_iter_value(at));
        g_autofree char *setting = g_strconcat(json_object_iter_key(at), "=", value, NULL);
        g_autofree char *quoted = g_shell_quote(setting);
        g_string_append_printf(script, "export %s\n", quoted);
    }
    if (take(each, "setup_command")) {
        append_command(g_string_append(script, "("), take(each, "setup_command"), false);
        g_string_append(script, "\n) </dev/null >/dev/null 2>&1\n");
    }
    if (take(each, "command"))
        append_command(script, take(each, "command"), take_flag(each, "shell", false));
    else
        g_string_append_printf(script, "./%s", each->tests->program);
    append_quoted(script, take(each, "command") ? NULL : take(each, "arguments"));
    take(each, "arguments");
}

static void read_test(const test *each)
{
    test_import *tests = each->tests;
    if (!take_program(each)) {
        import_leave_out(tests, each->line, "the test %s, which is of another program",
                         each->label);
        return;
    }
    if (take(each, "optional_files") || take(each, "postprocess_output_command")) {
        import_leave_out(tests, each->line,
                         "the test %s, which needs optional_files or postprocess_output_command",
                         each->label);
        return;
    }
    import_case *trial = import_add_case(tests, each->label, each->line);
    trial->title = g_strdup(take_text(each, "description"));
    write_script(each, trial->script);
    import_give_named(tests, trial->script->str, NOT_FOR_CASES);
    trial->input = take_stream(each, "stdin", ".stdin");
    trial->output = take_stream(each, "expected_stdout", ".stdout");
    if (!take_flag(each, "allow_unexpected_stderr", false))
        trial->errors = take_stream(each, "expected_stderr", ".stderr");
    take_expected_files(each, trial);
    take_comparison(each, trial);
    const char *limit = take_text(each, "max_cpu_seconds");
    limit = limit ? limit : take_text(each, "max_cpu");
    if (limit && g_ascii_strtod(limit, NULL) >= 0.1)
        g_string_append_printf(trial->keys, "time = %g\n", MIN(g_ascii_strtod(limit, NULL), 600));
    json_t *lines = json_object_get(each->left, "_lines");
    for (void *at = json_object_iter(each->left); at; at = json_object_iter_next(each->left, at)) {
        const char *name = json_object_iter_key(at);
        g_autofree char *mark = g_strconcat("taken ", name, NULL);
        if (!json_object_get(lines, mark) && !text_matches(IDLE_PARAMETER, name))
            import_leave_out(tests, (int)json_integer_value(json_object_get(lines, name)),
                             "%s, which has no counterpart here", name);
    }
}

static bool is_code(const char *name, const GString *bytes)
{
    return text_matches("\\.([ch]|sh|py|pl|mk)$|[Mm]akefile$", name) ||
           g_str_has_prefix(bytes->str, "#!");
}

/* Moves the hidden files that a text uses to those that students get. */
static void show_files_used_by(test_import *tests, const char *text)
{
    bool runs_make = text_matches("\\bmake\\b", text);
    g_autoptr(GPtrArray) scripts = strings_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, tests->hidden_given);
    for (void *name, *bytes; g_hash_table_iter_next(&each, &name, &bytes);)
        if (files_named_in(text, name) || (runs_make && text_matches("^[Mm]akefile$", name))) {
            g_hash_table_iter_steal(&each);
            g_hash_table_insert(tests->given, name, bytes);
            if (is_code(name, bytes))
                strings_add(scripts, "%s", ((GString *)bytes)->str);
        }
    EACH (char, script, scripts)
        show_files_used_by(tests, script);
}

/* autotest gives a test every file beside tests.txt, and a program may open any. But they may be
 * notes, marks or backups, so students get only the headers and what the tests use. C files are
 * left out, as they may be solutions. */
static void give_the_rest(test_import *tests)
{
    g_autofree char **named = (char **)g_hash_table_get_keys_as_array(tests->given, NULL);
    g_autofree char *names = g_strjoinv(" ", named);
    import_give(tests, "", NOT_FOR_CASES "|\\.c$");
    GHashTable *all = tests->given;
    tests->given = tests->hidden_given;
    tests->hidden_given = all;
    show_files_used_by(tests, names);
    show_files_used_by(tests, "*.h");
    EACH (import_case, trial, tests->cases) {
        show_files_used_by(tests, trial->script->str);
        show_files_used_by(tests, trial->input ? trial->input->str : "");
    }
}

static void read_tests(test_import *tests, const char *text)
{
    json_t *all = autotest_syntax_read(tests, text);
    for (void *at = json_object_iter(all); at && !tests->problem;
         at = json_object_iter_next(all, at)) {
        json_t *own = json_object_iter_value(at);
        const json_t *line = json_object_get(json_object_get(own, "_lines"), "label");
        read_test(&(test){tests, own, json_object_iter_key(at), (int)json_integer_value(line)});
    }
    json_decref(all);
    if (strcmp(files_base(tests->path), "tests.txt") == 0)
        give_the_rest(tests);
}

static const import_format autotest_format = {"tests.txt", "(?i)(?<!\\.cases)\\.txt$", read_tests};
ADD_IMPORT_FORMAT(autotest_format)
