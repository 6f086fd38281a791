#include "suites/test_file_build.h"

#include "base/files.h"
#include "compile/link.h"
#include "course/course.h"
#include "explain/build_failure.h"
#include "toolchain/provided_files.h"
#include "toolchain/support_code.h"
#include "toolchain/symbols.h"
#include "toolchain/toolchain.h"

#include <stdint.h>
#include <string.h>

#define TESTS_NEEDS "tests.d"
#define DECLARE_EXIT "__attribute__((noreturn)) void exit(int);\n"

typedef struct {
    const char *name;    /* of its header, of its file in runtime/frameworks, and for pkg-config */
    const char *package; /* Debian's; NULL for one that the course has its own copy of */
    const char *wrapped; /* the calls that go through that file */
} framework;

static const framework frameworks[] = {
    {"check", "check",
     "tcase_create _tcase_add_test tcase_add_checked_fixture tcase_add_unchecked_fixture "
     "srunner_run_all srunner_run srunner_run_tagged"},
    {"cmocka", "libcmocka-dev", "_cmocka_run_group_tests"},
    {"unity", NULL, "UnityDefaultTestRun"},
};

char *test_file_library(const char *name)
{
    g_autoptr(GPtrArray) query = strings_new();
    command_add(query, "pkg-config", "--libs", name, NULL);
    return command_run(query, NULL, NULL);
}

/* The course's unity.c: beside the header that the tests include. NULL if it needs no building. */
static char *find_unity(assignment *task, const test_suite *suite, const char *header)
{
    for (char **path = task->provided; *path; path++)
        if (strcmp(files_base(*path), "unity.c") == 0)
            return NULL;
    g_autoptr(GPtrArray) paths = strings_new();
    strings_add(paths, "%s/%s.c", task->folder, header);
    EACH (char, course, course_folders())
        strings_add(paths, "%s/assignments/include/%s.c", course, header);
    EACH (char, path, paths)
        if (files_exist(path))
            return g_strdup(path);
    assignment_reject(task,
                      "%s: put Unity's unity.c, unity.h and unity_internals.h in the assignment's "
                      "folder, or in assignments/include",
                      suite->tests);
    return NULL;
}

static void add_framework(assignment *task, test_suite *suite, const framework *used,
                          const char *header)
{
    g_autofree char *library = used->package ? test_file_library(used->name) : NULL;
    if (used->package && !library) {
        assignment_reject(
            task,
            "%s is written for %s, which is not installed. Run: sudo apt-get install pkg-config %s",
            suite->tests, used->name, used->package);
        return;
    }
    g_autofree char *unity = used->package ? NULL : find_unity(task, suite, header);
    g_autofree char *embedded =
        g_strdup_printf("runtime/frameworks/wrap_main.c runtime/frameworks/%s.c", used->name);
    g_auto(GStrv) wrapped = g_strsplit(used->wrapped, " ", -1);
    for (char **name = wrapped; *name; name++)
        strings_add(suite->libraries, "-Wl,--wrap=%s", *name);
    command_add_words(suite->libraries, library ? library : "");
    *suite->support = support_build(task, "-r -w", PATHS(unity), embedded);
}

void test_file_prepare(assignment *task, test_suite *suite)
{
    suite->libraries = strings_new();
    command_add(suite->libraries, "-Wl,--wrap=main,--wrap=fork", NULL);
    g_autoptr(GString) text = provided_with_headers(suite->tests);
    for (size_t i = 0; i < G_N_ELEMENTS(frameworks); i++) {
        g_autofree char *line = g_strdup_printf(
            "(?m)^\\s*#\\s*include\\s*[\"<]((?:.*/)?%s)\\.h[\">]", frameworks[i].name);
        g_auto(GStrv) header = text_match(line, text->str);
        g_autofree char *own = header ? g_strconcat(header[1], ".h", NULL) : NULL;
        /* A course may have a check.h of its own. */
        if (header && !(frameworks[i].package && provided_has_header(task, own))) {
            add_framework(task, suite, &frameworks[i], header[1]);
            return;
        }
    }
    /* A handout lacks the hidden test files. */
    if (files_exist(suite->tests) && !text_matches("\\bmain\\b", text->str))
        assignment_reject(task,
                          "%s has no main, and is not written for Check, Unity or cmocka. Give it "
                          "a main, or run its framework from a suite with kind = command",
                          suite->tests);
    *suite->support = support_build(task, "-r", PATHS(NULL), "runtime/frameworks/wrap_main.c");
}

static GPtrArray *names_like(const GString *object, symbol_kind kind, const char *expression)
{
    g_autoptr(GPtrArray) all = symbols_list(object, kind);
    GPtrArray *names = strings_new();
    EACH (char, name, all) {
        g_auto(GStrv) found = text_match(expression, name);
        command_add(names, found ? found[1] : NULL, NULL);
    }
    return names;
}

/* For a test file with no main: adds one that runs each test that the compiler found in the
 * file. */
static void add_main(GString *text, const GString *object)
{
    g_autoptr(GPtrArray) checks = names_like(object, SYMBOLS_STATIC, "^(\\w+)_ttest$");
    g_autoptr(GPtrArray) visible = names_like(object, SYMBOLS_DEFINED, "^(test\\w*)$");
    /* Beside tests that are not static, a static function is a helper. */
    g_autoptr(GPtrArray) unitys = visible->len ? g_ptr_array_ref(visible)
                                               : names_like(object, SYMBOLS_STATIC, "^(test\\w*)$");
    if (checks->len > 0) {
        g_string_append(text, "\nint main(void) { TCase *__all = tcase_create(\"all\");");
        EACH (char, name, checks)
            g_string_append_printf(text, "tcase_add_test(__all, %s);", name);
        g_string_append(text,
                        "Suite *__suite = suite_create(\"all\"); suite_add_tcase(__suite, __all);"
                        "srunner_run_all(srunner_create(__suite), CK_SILENT); return 0; }\n");
        return;
    }
    /* A variable may be named like a test too, so the added code checks each name's type. */
    g_string_append(text, "\nint main(void) { UNITY_BEGIN();");
    EACH (char, name, unitys)
        g_string_append_printf(text,
                               "if (__builtin_types_compatible_p(__typeof__(%s), void(void))) "
                               "UnityDefaultTestRun((void (*)(void))&%s, \"%s\", 0);",
                               name, name, name);
    g_string_append(text, "return UNITY_END(); }\n");
}

/* The test file's calls of exit give its verdict, and its asserts must hold. A file of the
 * student's that it includes may change neither. */
static GString *fence_students_files(const build *made, const char *path)
{
    const submission *work = made->space->work;
    g_autoptr(GString) text = files_read(path);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    GString *fenced = g_string_new("");
    for (int i = 0; lines[i]; i++) {
        g_auto(GStrv) name =
            text_match("^\\s*#\\s*include\\s*\"([^\"]+)\"(?!.*/\\*(?!.*\\*/))", lines[i]);
        bool includes_students_file =
            name && (g_strcmp0(name[1], work->name) == 0 ||
                     (g_str_has_suffix(name[1], ".c") && workspace_has(made->space, name[1])) ||
                     strings_contain(work->other_files, name[1]));
        if (includes_students_file)
            g_string_append_printf(
                fenced,
                "#undef exit\n" DECLARE_EXIT "%s\n#define exit __rpskit_exit\n" DECLARE_EXIT
                "#ifdef NDEBUG\n#undef NDEBUG\n#include <assert.h>\n#endif\n#line %d\n",
                lines[i], i + 2);
        else
            g_string_append_printf(fenced, "%s\n", lines[i]);
    }
    return fenced;
}

static sandbox_outcome *compile_tests(const build *made, const GString *text)
{
    return build_course_file(made, text->str, TESTS_OBJECT,
                             "-Dexit=__rpskit_exit -MMD -MF " TESTS_NEEDS);
}

sandbox_outcome *test_file_compile(const build *made, const test_suite *suite)
{
    g_autoptr(GString) text = fence_students_files(made, suite->tests);
    sandbox_outcome *failure = compile_tests(made, text);
    g_autoptr(GString) object = workspace_read(made->space, TESTS_OBJECT);
    if (failure || symbols_have(object, SYMBOLS_DEFINED, "main"))
        return failure;
    add_main(text, object);
    return compile_tests(made, text);
}

sandbox_outcome *test_file_link_compiled(const build *made, const test_suite *suite)
{
    g_autofree char *program = suite_program(suite);
    g_autoptr(GPtrArray) included = build_sources_named_in(made, TESTS_NEEDS);
    g_autoptr(GPtrArray) options = strings_new();
    command_add(options, *suite->support, NULL);
    strings_extend(options, suite->libraries);
    link_plan plan = {
        .tests = TESTS_OBJECT, .wraps_fork = true, .options = options, .included = included};
    return link_program(made, &plan, program);
}

finding *test_file_link(const build *made, const test_suite *suite)
{
    g_autofree char *program = suite_program(suite);
    if (workspace_has(made->space, program))
        return NULL;
    finding *problem =
        explain_course_file(made->space, test_file_compile(made, suite), "The tests do");
    return problem ? problem : explain_build(made->space, test_file_link_compiled(made, suite));
}
