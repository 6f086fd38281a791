/* An autograding.json of GitHub Classroom's. */
#include "author/import/import.h"

#include "base/files.h"

#include <jansson.h>
#include <string.h>

#define USUAL_PLACE "/.github/classroom"
#define NOT_FOR_CASES                                                                              \
    "(?i)(^|/)(readme|license|solution|answer|reference)[^/]*$|\\.(o|exe|pdf)$|^a\\.out$"

#define BUILD "(^|[\\s;&(])(c?make|gcc|cc|clang)($|\\s)"

/* A command of the compiler's that stands alone, or between && and ;. */
#define COMPILE "(?<=^|[;&\\n]) *(?:gcc|cc|clang)(?: +[\\w./=+-]+)+ *(?=$|&&|[;\\n])"

static const char *text_of(const json_t *test, const char *key)
{
    const char *text = json_string_value(json_object_get(test, key));
    return text ? text : "";
}

static double number_of(const json_t *test, const char *key)
{
    const json_t *value = json_object_get(test, key);
    double number = json_is_string(value) ? g_ascii_strtod(json_string_value(value), NULL)
                                          : json_number_value(value);
    return number > 0 ? MIN(number, 9999) : 0;
}

static bool is_courses(test_import *tests, const char *name)
{
    g_autoptr(GString) bytes = import_file(tests, name);
    g_autofree char *own = g_strconcat(tests->name, ".c", NULL);
    return bytes && strcmp(files_base(name), own) != 0 &&
           text_matches("(?i)test|(^|[/_-])check[._/-]|unity|grader|grading|driver", name);
}

/* Adds the student's files that a compile command names to `student_files`. Returns whether the
 * kit's own build can take the command's place. */
static bool builds_program(test_import *tests, char **words)
{
    guint sources = 0, own = 0;
    const char *output = "a.out";
    bool is_plain = true;
    for (char **word = words + 1; *word; word++)
        sources += g_str_has_suffix(*word, ".c");
    for (char **word = words + 1; *word; word++) {
        if (g_str_has_prefix(*word, "./"))
            memmove(*word, *word + 2, strlen(*word) - 1);
        if (strcmp(word[-1], "-o") == 0) {
            output = *word;
        } else if (text_matches("^(\\w[\\w.-]*/)*\\w[\\w.-]*\\.c$", *word) &&
                   (!is_courses(tests, *word) ||
                    (sources == 1 && tests->student_files->len == 0))) {
            own++;
            if (!strings_contain(tests->student_files, *word))
                strings_add(tests->student_files, "%s", *word);
        } else {
            is_plain &= text_matches(
                "^-(o|g|O.?|W(?!error|l,).*|std=.*|l.+|pedantic|ansi|pthread)$", *word);
        }
    }
    if (!is_plain || own == 0 || own != tests->student_files->len ||
        !text_matches("^\\w[\\w.-]*$", output) ||
        (tests->has_program && strcmp(output, tests->program) != 0))
        return false;
    tests->has_program = true;
    text_set(&tests->program, output);
    import_take_compile(tests, words, 0);
    return true;
}

static gboolean note_compile(const GMatchInfo *match, GString *result, void *tests)
{
    g_autofree char *command = g_match_info_fetch(match, 0);
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(command, NULL, &words, NULL);
    g_string_append(result, builds_program(tests, words) ? "true" : command);
    return FALSE;
}

/* The command as it is to run here, where the program has been built with its checks. */
static char *adapt(test_import *tests, const char *command, int line)
{
    g_autoptr(GRegex) compile = g_regex_new(COMPILE, 0, 0, NULL);
    g_autoptr(GRegex) unneeded = g_regex_new(
        "(?<=^|[;&\\n]) *(?:(?:sudo +(?:-\\w+ +)*)?(?:apt(?:-get)?|pip3?) [^;&\\n]*(?:&& *|; *|$)|"
        "valgrind(?: +-[^ ]*)* +)",
        0, 0, NULL);
    g_autoptr(GRegex) idle = g_regex_new("^\\s*(true *(&&|;|$)\\s*)+", 0, 0, NULL);
    g_autofree char *shorter = g_regex_replace_literal(unneeded, command, -1, 0, "", 0, NULL);
    if (strcmp(shorter, command) != 0)
        import_leave_out(
            tests, line, "%s",
            strstr(command, "valgrind")
                ? "valgrind. Give the clean run points, and add a check with kind = leaks"
                : "installing packages. Install them on each machine that grades");
    g_autofree char *built =
        g_regex_replace_eval(compile, shorter, -1, 0, 0, note_compile, tests, NULL);
    return g_strstrip(g_regex_replace_literal(idle, built, -1, 0, "", 0, NULL));
}

static void expect_output(test_import *tests, import_case *trial, const json_t *test)
{
    const char *comparison = text_of(test, "comparison");
    g_autofree char *expected = text_plain(text_of(test, "output"));
    g_autofree char *error = NULL;
    trial->output = g_string_new(expected);
    if (strcmp(comparison, "regex") != 0) {
        import_use_checker(tests, trial, strcmp(comparison, "exact") ? "included" : "trimmed", "");
        return;
    }
    /* Classroom matches the pattern against the whole output, less the white space at its ends. */
    g_string_replace(trial->output, "\n", "\\n", 0);
    if (g_str_has_prefix(expected, "^"))
        g_string_insert(g_string_erase(trial->output, 0, 1), 0, "\\A\\s*");
    if (text_matches("[^\\\\]\\$\\z", expected))
        g_string_append(g_string_truncate(trial->output, trial->output->len - 1), "\\s*\\z");
    g_autoptr(pattern) compiled = pattern_new(trial->output->str, false, &error);
    if (!compiled)
        import_reject(tests, trial->line, "its regular expression: %s", error);
    g_string_append(trial->keys, "compare = patterns\n");
}

/* Classroom runs the tests in one folder, so one may use what an earlier one built. */
static void carry_builds(const test_import *tests, import_case *trial, const char *set_up,
                         const char *command, GPtrArray *builds)
{
    bool is_own_build = text_matches(BUILD, set_up) || text_matches(BUILD, command);
    EACH (char, earlier, builds)
        if (!is_own_build && !(tests->has_program && strstr(command, tests->program)))
            g_string_append_printf(trial->script, "(%s\n) </dev/null >/dev/null 2>&1\n", earlier);
    for (int i = 0; i < 2; i++)
        if (text_matches(BUILD, i ? command : set_up) && !strstr(i ? command : set_up, "clean") &&
            !strings_contain(builds, i ? command : set_up))
            strings_add(builds, "%s", i ? command : set_up);
}

static void read_test(test_import *tests, const json_t *test, int line, GPtrArray *builds)
{
    static const char *const known[] = {"name",       "setup",   "run",    "input", "output",
                                        "comparison", "timeout", "points", NULL};
    if (!*text_of(test, "run"))
        import_reject(tests, line, "this test has no \"run\"");
    for (void *at = json_object_iter((json_t *)test); at;
         at = json_object_iter_next((json_t *)test, at))
        if (words_find(known, json_object_iter_key(at)) < 0)
            import_leave_out(tests, line, "the key %s", json_object_iter_key(at));
    import_case *trial = import_add_case(tests, text_of(test, "name"), line);
    g_autofree char *set_up = adapt(tests, text_of(test, "setup"), line);
    g_autofree char *command = adapt(tests, text_of(test, "run"), line);
    carry_builds(tests, trial, set_up, command, builds);
    if (*set_up)
        g_string_append_printf(trial->script, "(%s\n) </dev/null >&2 || exit\n", set_up);
    /* A test that only compiled the program has no command left. It passes if the program's file is
     * a real executable, and not a stand-in. */
    g_autofree char *is_built = g_strdup_printf("grep -q ELF %s", tests->name);
    g_string_append(trial->script, *command ? command : is_built);
    trial->title = g_strdup(text_of(test, "name"));
    trial->weight = number_of(test, "points");
    trial->input = g_string_new(text_of(test, "input"));
    trial->status = 0;
    if (*text_of(test, "output") || trial->input->len > 0)
        expect_output(tests, trial, test);
}

static bool makefile_names(const GString *makefile, const char *name)
{
    g_autofree char *stem = g_strndup(files_base(name), strlen(files_base(name)) - strlen(".c"));
    g_autofree char *escaped = g_regex_escape_string(stem, -1);
    g_autofree char *word = g_strdup_printf("\\b%s\\b|\\*\\.c", escaped);
    return text_matches(word, makefile->str);
}

/* Takes out of `student_files` each program that the Makefile passes over while it builds another.
 */
static GPtrArray *take_stray_programs(test_import *tests)
{
    GPtrArray *strays = strings_new();
    g_autoptr(GString) makefile = import_file(tests, "Makefile");
    makefile = makefile ? makefile : import_file(tests, "makefile");
    bool builds_any = false;
    EACH (char, name, tests->student_files)
        builds_any |= makefile && makefile_names(makefile, name);
    for (guint i = tests->student_files->len; builds_any && i-- > 0;) {
        const char *name = tests->student_files->pdata[i];
        g_autoptr(GString) source = import_file(tests, name);
        if (source && !makefile_names(makefile, name) &&
            text_matches("\\bmain\\s*\\(", source->str))
            g_ptr_array_add(strays, g_ptr_array_steal_index(tests->student_files, i));
    }
    return strays;
}

/* If no compile command named the student's files, as when make builds the program, they are taken
 * from the repository's top folder or its src. */
static void find_students_files(test_import *tests)
{
    for (int i = 0; i < 2 && tests->student_files->len == 0; i++) {
        g_autofree char *folder = files_join(tests->folder, i ? "src" : "");
        g_autoptr(GPtrArray) names = files_list(folder);
        EACH (char, name, names) {
            g_autofree char *own = g_strconcat(i ? "src/" : "", name, NULL);
            if (text_matches("^\\w[\\w.-]*\\.c$", name) && !is_courses(tests, own))
                strings_add(tests->student_files, "%s", own);
        }
    }
}

/* The grader puts the student's files at the top of a case's folder. A script that expects them in
 * subfolders must first copy them there. */
static void put_back_in_folders(const test_import *tests, import_case *trial)
{
    EACH (char, name, tests->student_files) {
        g_autofree char *move =
            g_strdup_printf("test -e %s || install -D %s %s\n", name, files_base(name), name);
        if (strchr(name, '/') &&
            (strstr(trial->script->str, name) || strstr(trial->script->str, "make")))
            g_string_prepend(trial->script, move);
    }
}

/* Collects the student's files from every test first, since builds_program needs the full list to
 * tell whether a command builds the whole program. */
static void find_named_files(test_import *tests, const json_t *list)
{
    g_autoptr(test_import) first_look = import_new(tests->folder, tests->name);
    for (size_t i = 0; i < 2 * json_array_size(list); i++)
        g_free(adapt(first_look, text_of(json_array_get(list, i / 2), i % 2 ? "run" : "setup"), 0));
    strings_extend(tests->student_files, first_look->student_files);
}

static void read_json(test_import *tests, const char *text)
{
    g_autofree char *folder = g_canonicalize_filename(tests->folder, NULL);
    bool is_in_repository = g_str_has_suffix(folder, USUAL_PLACE);
    folder[strlen(folder) - (is_in_repository ? strlen(USUAL_PLACE) : 0)] = '\0';
    text_set(&tests->folder, folder);
    json_error_t error;
    json_t *root = json_loads(text, 0, &error);
    const json_t *list = json_object_get(root, "tests");
    if (!json_is_array(list))
        import_reject(tests, root ? 1 : error.line, "%s",
                      root ? "it has no list of \"tests\"" : error.text);
    /* Jansson keeps no places, so a test's line is that of its "run". */
    const char *at = text;
    double points = 0;
    g_autoptr(GPtrArray) builds = strings_new();
    find_named_files(tests, list);
    for (int i = 0, line = 1; (size_t)i < json_array_size(list) && !tests->problem; i++) {
        for (const char *next = *at ? strstr(at + 1, "\"run\"") : NULL; next && at < next; at++)
            line += *at == '\n';
        read_test(tests, json_array_get(list, (size_t)i), line, builds);
        points += number_of(json_array_get(list, (size_t)i), "points");
    }
    json_decref(root);
    bool are_guessed = is_in_repository && tests->student_files->len == 0;
    if (are_guessed)
        find_students_files(tests);
    g_autoptr(GPtrArray) strays = are_guessed ? take_stray_programs(tests) : strings_new();
    if (tests->student_files->len == 0)
        strings_add(tests->student_files, "%s.c", tests->name);
    EACH (import_case, trial, tests->cases) {
        trial->weight = points > 0 ? trial->weight : 1;
        import_give_named(tests, trial->script->str, NOT_FOR_CASES);
        if (is_in_repository &&
            text_matches("\\b(make|bash|sh|python3?|pytest)\\b|\\.(sh|py)\\b", trial->script->str))
            import_give(tests, "", NOT_FOR_CASES);
        put_back_in_folders(tests, trial);
    }
    EACH (char, name, strays) {
        g_hash_table_remove(tests->given, name);
        import_leave_out(tests, 0, "%s, which the Makefile does not build, and may be a solution",
                         name);
    }
    EACH (char, name, tests->student_files) {
        g_autofree char *header = g_strdup(name);
        header[strlen(header) - 1] = 'h';
        import_give(tests, header, NOT_FOR_CASES);
    }
}

static const import_format classroom_format = {"autograding.json", "(?i)\\.json$", read_json};
ADD_IMPORT_FORMAT(classroom_format)
