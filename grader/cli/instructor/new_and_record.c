/* rpskit new and rpskit record: writing an assignment. */
#include "cli/cli.h"

#include "author/case_generator.h"
#include "author/import/import.h"
#include "base/embedded.h"
#include "base/fatal.h"
#include "base/files.h"
#include "cli/own_work.h"
#include "course/course.h"
#include "explain/build_failure.h"
#include "score/machine_proof.h"
#include "submission/choose_files.h"
#include "suites/suites.h"
#include "toolchain/support_code.h"
#include "toolchain/toolchain.h"

#include <stdio.h>
#include <string.h>

static char *kind, *source;

static const GOptionEntry new_options[] = {
    TEXT_OPTION("kind", &kind, "console (the default), batch, driver or unit", "KIND"),
    TEXT_OPTION("from", &source, "Take another grader's tests, such as GitHub Classroom's",
                "SOURCE"),
    {0},
};

/* Where one of a kind's templates goes. */
static char *place_of(const char *template, const char *id, const char *name)
{
    const char *course = course_folders()->pdata[0];
    if (text_matches("^(starter|reference)\\.c$", template))
        return g_strdup_printf("%s/%.*s/%s/%s.c", course, (int)strcspn(template, "."), template, id,
                               name);
    return g_build_filename(course, "assignments", id, template, NULL);
}

static void fill_in(GString *text, const char *id, const char *name)
{
    g_string_replace(text, "@ID@", id, 0);
    g_string_replace(text, "@NAME@", name, 0);
}

static void tell_of_files(const char *sentence, GHashTable *files)
{
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(files), (GCompareFunc)strcmp);
    for (GList *each = keys; each; each = each->next)
        strings_add(names, "%s", (char *)each->data);
    g_autofree char *joined = strings_join(names, ", ");
    g_autofree char *brief = text_brief(joined, 2000);
    if (*joined)
        printf("%s: %s\n", sentence, brief);
}

static int import_tests(const char *course, const char *id, const char *name)
{
    g_autoptr(test_import) tests = import_read(source, name);
    if (tests->problem)
        fatal("%s", tests->problem);
    g_autoptr(GPtrArray) paths = import_write(tests, course, id);
    EACH (char, path, paths)
        puts(path);
    g_autofree char *files = strings_join(tests->student_files, ", ");
    printf("\nStudents hand in %s. To change that, edit `file` in the manifest.\n", files);
    tell_of_files(
        "Students will be able to read what is in given/, unless only hidden cases name it",
        tests->given);
    tell_of_files("No test names what is in hidden-given/, so students will not get it, and "
                  "neither will the cases once there is a reference. Move any "
                  "that the program opens into given/",
                  tests->hidden_given);
    printf("%s has %u case%s, and can be graded now. Write its handout, starter and reference.\n",
           id, tests->cases->len, plural(tests->cases->len));
    printf("%s", tests->left_out->len > 0 ? "\nNot carried over:\n" : "");
    EACH (char, sentence, tests->left_out)
        printf("  %s\n", sentence);
    return 0;
}

static int command_new(const command *self, char **words)
{
    char **operands = cli_parse(self, words);
    const char *course = course_folders()->pdata[0];
    if (!text_matches("^\\w[\\w.-]*$", operands[0]) || strcmp(operands[0], "include") == 0 ||
        !text_matches("^[a-z][a-z0-9_-]*$", operands[1]))
        fatal("give an id such as 15.1, and a name in lower case such as greeter");
    g_autofree char *assignments = files_join(course, "assignments");
    if (source && kind)
        fatal("--from chooses the kind for each test, so leave --kind out");
    if (source && !files_exist(assignments))
        return import_tests(course, operands[0], operands[1]);
    files_make_folder(assignments);
    if (course_find(operands[0]) || course_find(operands[1]))
        fatal("there is already an assignment with that id or name. Choose another: imported tests "
              "will still find their program");
    if (source)
        return import_tests(course, operands[0], operands[1]);

    g_autofree char *prefix = g_strdup_printf("templates/%s/", kind ? kind : "console");
    g_autoptr(GPtrArray) templates = g_ptr_array_new();
    for (const embedded_file *file = embedded_files; file->name; file++)
        if (g_str_has_prefix(file->name, prefix))
            g_ptr_array_add(templates, (void *)file);
    if (templates->len == 0 || g_strcmp0(kind, "checkers") == 0)
        fatal("--kind: use console, batch, driver or unit");
    EACH (embedded_file, file, templates) {
        g_autofree char *path = place_of(file->name + strlen(prefix), operands[0], operands[1]);
        if (files_exist(path))
            fatal("%s is already there", path);
    }
    EACH (embedded_file, file, templates) {
        g_autofree char *path = place_of(file->name + strlen(prefix), operands[0], operands[1]);
        g_autofree char *folder = g_path_get_dirname(path);
        g_autoptr(GString) text = g_string_new(file->text);
        fill_in(text, operands[0], operands[1]);
        files_make_folder(folder);
        files_write_text(path, text->str);
        puts(path);
    }
    printf("\nEdit these, and then %sverify %s.\n", g_strcmp0(kind, "unit") ? "record and " : "",
           operands[0]);
    return 0;
}

const command new_command = {
    .name = "new",
    .run = command_new,
    .operands = "ID NAME",
    .least = 2,
    .most = 2,
    .summary = "Start a new assignment, from a working example or another grader's tests.",
    .example = "new 15.1 sum --kind batch",
    .options = {new_options}};

static char **kept_seeds;

static const GOptionEntry record_options[] = {
    {"keep", 0, 0, G_OPTION_ARG_STRING_ARRAY, &kept_seeds,
     "Add the generator's input for this seed as a case", "[SUITE:]SEED"},
    {0},
};

static void keep_seed(assignment *task, const char *asked)
{
    g_auto(GStrv) parts = text_match("^(?:(.+):)?(\\d{1,9})$", asked);
    const test_suite *chosen = NULL;
    int fitting = 0;
    EACH (test_suite, suite, task->suites)
        if (parts && suite->generator && (!*parts[1] || strcmp(parts[1], suite->id) == 0)) {
            chosen = suite;
            fitting++;
        }
    if (fitting != 1)
        fatal(
            "--keep needs a suite with a generator: give a seed, as in --keep 17, or with several "
            "such suites --keep SUITE:17");
    generator_keep_seed(task, chosen, (guint)g_ascii_strtoull(parts[2], NULL, 10));
}

static int command_record(const command *self, char **words)
{
    assignment *task = course_require(cli_parse(self, words)[0]);
    g_autofree char *reference = assignment_area(task, "reference");
    g_autoptr(GPtrArray) files = submitted_list_new();
    g_autoptr(submission) work = submission_at(task, reference, files);
    if (own_work_tell(work->problem))
        fatal("%s holds no reference to record", reference);
    support_prepare_code(task);
    machine_proof_require();
    assignment_require_sound(task);
    g_autoptr(build) made = build_new(work, (build_options){0});
    if (!build_compile(made) && own_work_tell(explain_compile(made)))
        fatal("the reference does not compile");
    g_autoptr(GPtrArray) told = strings_new();
    for (char **seed = kept_seeds; seed && *seed; seed++)
        keep_seed(task, *seed);
    EACH (test_suite, suite, task->suites) {
        if (suite->kind->record)
            suite->kind->record(made, suite, told);
        if (suite->generator)
            generator_renew_cases(made, suite, told);
    }
    EACH (char, line, told)
        puts(line);
    if (told->len == 0)
        fatal("%s has nothing to record: no .in or .args file, and no scenario", task->folder);
    return 0;
}

const command record_command = {.name = "record",
                                .run = command_record,
                                .operands = "ASSIGN",
                                .least = 1,
                                .most = 1,
                                .summary = "Write what the reference does as the expected results.",
                                .example = "record 15.1",
                                .options = {record_options}};
