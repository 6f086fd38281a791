/* Grades functions by a test file that is written for Check or Unity. Each test has a process. */
#include "suites/suites.h"

#include "base/files.h"
#include "compile/support.h"
#include "compile/tokens.h"
#include "compile/toolchain.h"
#include "course/cases.h"
#include "course/course.h"
#include "explain/build.h"
#include "explain/explain.h"

#include <stdint.h>
#include <string.h>

#define TESTS_OBJECT "tests.o"
#define TOKEN(index) (&g_array_index(tokens, token, index))

static void read_keys(ini *file, assignment *task, test_suite *suite)
{
    g_autofree char *name = ini_take(file, "tests", true);
    suite->tests = files_join(task->folder, name);
    suite_read_limits(file, suite);
    if (!g_file_test(suite->tests, G_FILE_TEST_IS_REGULAR) && !cases_are_handed_out(task))
        ini_reject(file, "tests", "there is no file %s", name);
}

static void load(assignment *task, test_suite *suite)
{
    g_autoptr(GString) text = files_try_read(suite->tests, SIZE_MAX);
    g_autoptr(GArray) tokens = tokens_scan(text ? text->str : "");
    bool has_main = text && tokens_contain(text->str, "main (");
    g_autoptr(GPtrArray) names = strings_new();
    for (guint at = 0; at + 3 < tokens->len; at++) {
        bool is_checks = tokens_at(tokens, at, "START_TEST (");
        bool is_unrun = !has_main && tokens_at(tokens, at, "void") &&
                        g_str_has_prefix(TOKEN(at + 1)->start, "test") &&
                        tokens_at(tokens, at + 2, "(");
        const token *word = TOKEN(at + 2 - is_unrun);
        if (!is_checks && !is_unrun && !tokens_at(tokens, at, "RUN_TEST ("))
            continue;
        g_autofree char *name = g_strndup(word->start, word->length);
        guint uses = 0;
        for (guint other = 0; is_checks && other < tokens->len; other++)
            uses += tokens_at(tokens, other, name);
        /* One that main never adds is not run by Check either. */
        if (!strings_contain(names, name) && !(is_checks && has_main && uses < 2))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    EACH (char, name, names)
        text_set(
            &cases_add(suite, suite->tests, assignment_hides(task, files_base(suite->tests)), "")
                 ->name,
            name);
    if (text && names->len == 0)
        assignment_reject(task, "%s: it has no START_TEST or RUN_TEST", suite->tests);
}

/* The course's unity.c: beside the header that the tests include. NULL if it needs no building. */
static char *find_unity(assignment *task, const test_suite *suite, const char *text)
{
    g_auto(GStrv) header = text_match("#\\s*include\\s*[\"<](.*unity)\\.h", text);
    for (char **path = task->provided; header && *path; path++)
        if (strcmp(files_base(*path), "unity.c") == 0)
            return NULL;
    if (!header)
        return NULL;
    g_autoptr(GPtrArray) paths = strings_new();
    strings_add(paths, "%s/%s.c", task->folder, header[1]);
    EACH (char, course, course_folders())
        strings_add(paths, "%s/assignments/include/%s.c", course, header[1]);
    EACH (char, path, paths)
        if (files_exist(path))
            return g_strdup(path);
    assignment_reject(task,
                      "%s: put Unity's unity.c, unity.h and unity_internals.h in the assignment's "
                      "folder, or in assignments/include",
                      suite->tests);
    return NULL;
}

static void prepare(assignment *task, test_suite *suite)
{
    g_autoptr(GString) text = files_try_read(suite->tests, SIZE_MAX);
    g_autofree char *unity = find_unity(task, suite, text ? text->str : "");
    suite->support = support_build(task, "-r -w", PATHS(unity), "runtime/unit.c");
}

/* The test file, with a main if it has none. */
static GString *read_tests(const test_suite *suite)
{
    GString *text = files_read(suite->tests);
    bool is_checks = tokens_contain(text->str, "START_TEST (");
    if (tokens_contain(text->str, "main ("))
        return text;
    g_string_append(text, is_checks ? "\nint main(void) { TCase *all = tcase_create(\"\");"
                                    : "\nint main(void) { UNITY_BEGIN();");
    EACH (test_case, trial, suite->cases)
        g_string_append_printf(text, is_checks ? "tcase_add_test(all, %s);" : "RUN_TEST(%s);",
                               trial->name);
    return g_string_append(text, is_checks ? "srunner_run_all(0, 0); }\n" : "}\n");
}

/* A function that the student has not written costs only the tests that call it. */
static bool stand_in_for_missing(const workspace *space, GPtrArray *first, const char *messages,
                                 const char *tests)
{
    g_autoptr(GString) stubs = g_string_new("void rpskit_stop(const char *, const char *);\n");
    g_auto(GStrv) lines = text_lines(messages);
    bool any = false;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) missing =
            text_match("(?:([^/:\\s]+):\\d+:.*)?undefined reference to `(\\w+)'", *line);
        g_autofree char *stub =
            missing ? g_strdup_printf("void %s(void) { rpskit_stop(\"missing\", \"%s\"); }\n",
                                      missing[2], missing[2])
                    : NULL;
        g_autofree char *call = missing ? g_strconcat(missing[2], " (", NULL) : NULL;
        if (missing && (workspace_source(space, missing[1]) || !tokens_contain(tests, call)))
            return false;
        if (stub && !strstr(stubs->str, stub))
            g_string_append(stubs, stub);
        any |= stub != NULL;
    }
    workspace_put(space, "missing.c", stubs->str, -1);
    command_add(first, "-w", "-fno-builtin", "missing.c", NULL);
    return any;
}

static finding *link_tests(const workspace *space, const test_suite *suite)
{
    g_autofree char *program = suite_program(suite);
    g_autofree char *path = files_join(space->folder, program);
    if (files_exist(path))
        return NULL;
    g_autoptr(GString) text = read_tests(suite);
    finding *problem = explain_course_file(
        space, workspace_compile_course_file(space, text->str, TESTS_OBJECT), "The tests do");
    if (problem)
        return problem;
    g_autoptr(GPtrArray) first = strings_new();
    /* The first definition wins: the tests' main, and their copy of a .c file that they include. */
    command_add(
        first, TESTS_OBJECT, support_runtime(), suite->support,
        "-Wl,--allow-multiple-definition,--wrap=main,--wrap=exit,--wrap=UnityDefaultTestRun", NULL);
    sandbox_outcome *failure = workspace_link_program(space, first, program);
    if (failure && stand_in_for_missing(space, first, failure->report->str, text->str)) {
        sandbox_outcome_free(failure);
        failure = workspace_link_program(space, first, program);
    }
    return explain_build(space, failure);
}

/* What the test said, and its line. NULL if it passed. */
static finding *explain_verdict(const test_case *trial, const char *text, const char *verdict,
                                const GString *output)
{
    g_autofree char *unitys_line = g_strdup_printf(
        "(?s).*:(\\d{1,9}):%s:(?:\\e\\[\\d+m)?(FAIL|IGNORE)(?:\\e\\[\\d+m)?:? ?([^\\n]*)",
        trial->name);
    g_auto(GStrv) unity =
        text_match(unitys_line, output->str + (output->len > 5000 ? output->len - 5000 : 0));
    g_auto(GStrv) check = text_match("^failed (\\d{1,9}) ()(.*)", verdict);
    char **said = check ? check : unity;
    bool was_run = !g_str_has_prefix(verdict, "absent") && !(unity && *unity[2] == 'I');
    if (!was_run)
        return finding_new(
            CAUSE_WRONG_RESULT,
            "The test %s was not run. Tell your instructor: it is ignored, or left out of main.",
            trial->name);
    if (g_str_has_prefix(verdict, "passed"))
        return NULL;
    finding *found = finding_new(CAUSE_WRONG_RESULT, "The test %s fails:", trial->name);
    g_auto(GStrv) lines = text_lines(text);
    guint line = said ? (guint)g_ascii_strtoull(said[1], NULL, 10) : 0;
    if (line >= 1 && line <= g_strv_length(lines)) {
        g_autofree char *code =
            text_brief(g_strstrip(g_strdelimit(lines[line - 1], "\t", ' ')), 120);
        g_string_append_printf(found->message, "\n  %s", code);
    }
    /* Check repeats the condition, which has just been quoted, and adds that 3 == 3. */
    g_auto(GStrv) values =
        said ? text_match("^(?:Assertion '.*' failed(?:: |$))?(.*?)(?:, (.+) == \\2)?$", said[3])
             : NULL;
    g_autofree char *words = values ? text_brief(g_strdelimit(values[1], "\r", '\n'), 400) : NULL;
    if (words && *words)
        g_string_append_printf(found->message, "\n%s%s",
                               !g_str_has_prefix(values[0], values[1]) ? "It found that " : "",
                               words);
    return found;
}

static void run_test(ledger *marks, const test_suite *suite, const test_case *trial,
                     const char *text, const char *program)
{
    const char *argv[] = {"./tests", trial->name, NULL};
    sandbox_spec spec = suite_spec(marks->space, suite, program, argv);
    spec.output_limit = 16 * MEGABYTE;
    workspace_set(&spec, RUN_READS_FILE);
    g_autoptr(sandbox_outcome) outcome = ledger_run(marks, spec);
    tally *owner = ledger_owner(marks, suite, trial->name);
    tally *clean = ledger_of_kind(marks, &clean_run_check);
    const char *verdict = g_strrstr(outcome->report->str, "\n@test ");
    g_autofree char *command = suite_command(marks->task, trial);
    g_autofree char *where =
        g_strdup_printf("This was in the test %s.\nTo see it:\n  %s", trial->name, command);

    finding *found = explain_run(marks->space, NULL, outcome->report->str, outcome);
    marks->tainted = found && found->why == CAUSE_MEMORY_ERROR;
    /* A crash or a hang costs this test alone. */
    tally *payer = marks->tainted ? clean : owner;
    if (found && ledger_wants_finding(marks, payer, trial->hidden)) {
        finding_free(found);
        found = explain_run(marks->space, program, outcome->report->str, outcome);
    }
    if (!found && !verdict)
        found = finding_new(CAUSE_INTERFACE,
                            "Your function ended the whole program. It must return instead.");
    tally_mark(clean, found ? MARK_UNREACHED : MARK_RIGHT);
    tally_mark(owner, verdict ? MARK_RIGHT : MARK_UNREACHED);
    if (found) {
        g_string_append_printf(found->message, "\n%s", where);
        ledger_charge(marks, payer, found, trial->hidden);
    }
    finding *failure =
        verdict ? explain_verdict(trial, text, verdict + strlen("\n@test "), outcome->output)
                : NULL;
    if (failure) {
        g_string_append_printf(failure->message, "\nTo see it:\n  %s", command);
        ledger_charge(marks, owner, failure, trial->hidden);
    } else if (verdict) {
        /* A test that fails stops before it frees anything. */
        suite_mark_leaks(marks, program, outcome, where, trial->hidden);
    }
}

static finding *run_suite(ledger *marks, const test_suite *suite)
{
    if (suite->cases->len == 0)
        return NULL;
    g_autofree char *program = suite_program(suite);
    g_autoptr(GString) text = read_tests(suite);
    finding *problem = link_tests(marks->space, suite);
    if (problem && problem->why == CAUSE_INTERFACE) {
        ledger_charge_suite(marks, suite, problem, ((test_case *)suite->cases->pdata[0])->hidden);
        return NULL;
    }
    EACH (test_case, trial, suite->cases)
        if (!problem && ledger_begin_case(marks, trial)) {
            run_test(marks, suite, trial, text->str, program);
            ledger_end_case(marks);
        }
    return problem;
}

const suite_kind unit_suite = {.name = "unit",
                               .has_lines = true,
                               .is_patient = true,
                               .names_cases = true,
                               .read = read_keys,
                               .load = load,
                               .prepare = prepare,
                               .link = link_tests,
                               .run = run_suite};
