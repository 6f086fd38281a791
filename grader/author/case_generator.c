#include "author/case_generator.h"

#include "base/fatal.h"
#include "base/files.h"
#include "course/cases.h"
#include "course/kinds.h"
#include "score/judging.h"
#include "toolchain/support_code.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_SECONDS = 30, MOST_BYTES = 16 << 20, MOST_REPEATS_IN_A_ROW = 300 };

static void set_up_child(void *output_path)
{
    dup2(open(output_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), STDOUT_FILENO);
    signal(SIGXFSZ, SIG_DFL);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MOST_BYTES, MOST_BYTES});
    alarm(MOST_SECONDS);
}

/* The command without its seed. A C file is built first. */
static GPtrArray *command_of(assignment *task, const test_suite *suite)
{
    GPtrArray *command = strings_new();
    g_autofree char *own = g_canonicalize_filename(*suite->generator, task->folder);
    if (g_str_has_suffix(own, ".c") && files_exist(own))
        g_ptr_array_add(command, support_build(task, "-w -lm", PATHS(own), ""));
    else
        strings_add(command, "%s",
                    g_file_test(own, G_FILE_TEST_IS_REGULAR) ? own : *suite->generator);
    assignment_require_sound(task);
    for (char **word = suite->generator + 1; *word; word++)
        strings_add(command, "%s", *word);
    return command;
}

static const char *describe_end(int status)
{
    return !WIFSIGNALED(status)          ? "failed"
           : WTERMSIG(status) == SIGALRM ? "took more than 30 seconds"
           : WTERMSIG(status) == SIGXFSZ ? "printed more than 16 MB"
                                         : "crashed";
}

static GString *input_for(const assignment *task, const test_suite *suite, GPtrArray *command,
                          guint seed)
{
    g_autoptr(GPtrArray) words = strings_new();
    strings_extend(words, command);
    strings_add(words, "%u", seed);
    g_ptr_array_add(words, NULL);
    g_autofree char *output = files_join(files_temp_root(), "generated");
    g_autofree char *errors = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(task->folder, (char **)words->pdata, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, set_up_child, output,
                      NULL, &errors, &status, &error))
        fatal("%s/manifest.ini: [suite %s] generator: %s. Name a C file, or a command such as sh "
              "generate.sh",
              task->folder, suite->id, error->message);
    g_autofree char *said = g_strchomp(g_strdup(errors + MAX((int)strlen(errors) - 300, 0)));
    if (status != 0)
        fatal("the generator of %s %s with the seed %u%s%s", task->id, describe_end(status), seed,
              *said ? ": " : "", g_strdelimit(said, "\n", ' '));
    return files_read(output);
}

static void free_input(void *item)
{
    g_string_free(((generated_input *)item)->bytes, TRUE);
    g_free(item);
}

static int smallest_first(const void *left, const void *right)
{
    return (int)(*(generated_input *const *)left)->bytes->len -
           (int)(*(generated_input *const *)right)->bytes->len;
}

GPtrArray *generator_run(assignment *task, const test_suite *suite, guint skipped, guint count)
{
    g_autoptr(GPtrArray) command = command_of(task, suite);
    g_autoptr(GHashTable) seen =
        g_hash_table_new((GHashFunc)g_string_hash, (GEqualFunc)g_string_equal);
    GPtrArray *inputs = g_ptr_array_new_with_free_func(free_input);
    for (guint seed = 1, repeats = 0;
         inputs->len < skipped + count && repeats < MOST_REPEATS_IN_A_ROW; seed++) {
        g_autoptr(GString) bytes = input_for(task, suite, command, seed);
        g_autoptr(GString) again = seed == 1 ? input_for(task, suite, command, seed) : NULL;
        if (again && !g_string_equal(again, bytes))
            fatal("the generator of %s gives two inputs for one seed, so its cases would change "
                  "at every recording. Seed it with its last argument",
                  task->id);
        repeats = g_hash_table_contains(seen, bytes) ? repeats + 1 : 0;
        if (repeats > 0)
            continue;
        g_hash_table_add(seen, bytes);
        g_ptr_array_add(inputs, g_memdup2(&(generated_input){seed, g_steal_pointer(&bytes)},
                                          sizeof(generated_input)));
    }
    g_ptr_array_remove_range(inputs, 0, MIN(skipped, inputs->len));
    g_ptr_array_sort(inputs, smallest_first);
    return inputs;
}

char *generator_quote(const generated_input *input)
{
    g_autoptr(GString) start =
        g_string_new_len(input->bytes->str, (gssize)MIN(input->bytes->len, 1000));
    g_string_replace(start, "\n", "\\n", 0);
    g_autofree char *brief = text_brief(start->str, 300);
    return g_strdup_printf("\"%s\"", brief);
}

static void blame(const generated_input *input)
{
    g_autofree char *quoted = generator_quote(input);
    g_autofree char *words =
        g_strdup_printf("(The generator's seed %u gave the input %s.)", input->seed, quoted);
    fatal_adds(words);
}

/* `path` is the case's own file. A driver suite's input goes in that file, and a whole program's in
 * a .in file beside it. */
static void write_input(const test_suite *suite, const char *path, const generated_input *input)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *beside = cases_companion(&(test_case){.path = (char *)path}, ".in");
    g_autofree char *lines = cases_tidy(input->bytes);
    g_autofree char *scenario = g_strconcat(*lines == '>' ? "" : "> ", lines, NULL);
    files_make_folder(folder);
    if (suite->kind->has_main)
        files_write(beside, input->bytes->str, input->bytes->len);
    else if (text_matches("\\A> *\\S.*\\n([|=].*\\n|\\n)*\\z", scenario))
        files_write_text(path, scenario);
    else
        fatal("a driver suite's generator must print one scenario, on one line. Any lines after it "
              "start with | or =.");
}

/* Recording finds a crash or a memory error. It takes a grading to find a value that was never set,
 * a leak, or a result that changes from run to run. */
static void require_full_marks(build *reference, test_suite *suite, GPtrArray *inputs)
{
    g_autoptr(runner) checked = runner_new(reference);
    g_autoptr(scoresheet) marks = judging_run(checked, (case_choice){.suite = suite});
    EACH (tally, entry, marks->tallies) {
        if (!entry->first)
            continue;
        EACH (generated_input, input, inputs)
            if (input->trial == entry->first_case)
                blame(input);
        fatal("the reference fails the check %s on a generated case, with the cause %s: %.*s",
              entry->check->id, entry->first->why->name,
              (int)strcspn(entry->first->message->str, "\n"), entry->first->message->str);
    }
}

/* If the suite compares exit status or error output, a new case that recorded none must expect
 * status 0 and no errors. */
static void expect_success(const assignment *task, const test_suite *real, GPtrArray *cases)
{
    bool compares_status = cases_compare_status(task, real);
    bool wants_no_errors = cases_want_no_errors(task, real);
    EACH (test_case, trial, cases)
        compares_status |= trial->status >= 0;
    EACH (test_case, trial, cases) {
        g_autofree char *status = cases_companion(trial, ".status");
        g_autofree char *errors = cases_companion(trial, ".err");
        if (compares_status && trial->status < 0)
            files_write_text(status, "0\n");
        if (wants_no_errors && !trial->errors)
            files_write_text(errors, "");
        trial->status = compares_status ? MAX(trial->status, 0) : trial->status;
        trial->errors = wants_no_errors && !trial->errors ? g_string_new(NULL) : trial->errors;
    }
}

void generator_record(build *reference, test_suite *suite, GPtrArray *inputs)
{
    assignment *task = (assignment *)reference->space->work->task;
    g_autofree char *folder = sandbox_new_folder();
    g_autoptr(GPtrArray) unread = strings_new();
    /* Checks refer to a suite by its address. So the new cases are graded in `*suite` itself, which
     * is restored from this copy afterwards. */
    test_suite real = *suite;
    suite->generator = NULL;
    suite->cases = g_ptr_array_new();
    int digits = inputs->len > 999 ? 4 : 3;
    EACH (generated_input, input, inputs) {
        g_autofree char *name = g_strdup_printf("gen-%0*u", digits, suite->cases->len + 1);
        g_autofree char *final = cases_path(task, &real, name);
        g_autofree char *path = g_build_filename(folder, name, files_base(final), NULL);
        test_suite one = *suite;
        one.case_files = path;
        one.more_case_files = NULL;
        g_autoptr(GPtrArray) loaded = one.cases = g_ptr_array_new();
        blame(input);
        write_input(suite, path, input);
        suite->kind->record(reference, &one, unread);
        suite->kind->load(task, &one);
        assignment_require_sound(task);
        test_case *trial = loaded->pdata[0];
        trial->suite = suite;
        trial->hidden = false;
        g_ptr_array_add(suite->cases, trial);
        input->trial = trial;
    }
    fatal_adds(NULL);
    if (suite->kind->has_main)
        expect_success(task, &real, suite->cases);
    require_full_marks(reference, suite, inputs);
    /* The new cases are never freed, since they last as long as the assignment. */
    real.staged = suite->cases;
    *suite = real;
}

static GPtrArray *generated_files(const assignment *task, const test_suite *suite)
{
    GPtrArray *paths = cases_list(task, suite, ".*");
    for (guint i = paths->len; i-- > 0;)
        if (!cases_is_generated(suite, paths->pdata[i]))
            g_ptr_array_remove_index(paths, i);
    return paths;
}

/* As with any case, a kind of result that the author has deleted stays deleted. */
static bool was_dropped(GPtrArray *earlier, const char *name)
{
    EACH (char, path, earlier)
        if (g_str_has_suffix(path, strrchr(name, '.')))
            return false;
    return earlier->len > 0 && text_matches("\\.(status|err|after)$", name);
}

static void copy_case(const test_case *trial, const char *into, GPtrArray *earlier)
{
    g_autofree char *folder = g_path_get_dirname(trial->path);
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *from = files_join(folder, name);
        g_autofree char *to = files_join(into, name);
        g_autoptr(GString) bytes = files_try_read(from, G_MAXSIZE);
        if (was_dropped(earlier, name))
            continue;
        if (bytes)
            files_write(to, bytes->str, bytes->len);
        else
            files_copy_folder(from, to);
    }
}

void generator_renew_cases(build *reference, test_suite *suite, GPtrArray *told)
{
    assignment *task = (assignment *)reference->space->work->task;
    g_autoptr(GPtrArray) inputs = generator_run(task, suite, 0, suite->generated);
    if (inputs->len < suite->generated)
        fatal("%s/manifest.ini: [suite %s] generated: the generator gives only %u different "
              "input%s. Its last argument is the seed",
              task->folder, suite->id, inputs->len, plural(inputs->len));
    generator_record(reference, suite, inputs);
    g_autoptr(GPtrArray) earlier = generated_files(task, suite);
    g_autofree char *pattern = cases_path(task, suite, "gen-*");
    g_autofree char *folder = g_path_get_dirname(pattern);
    files_make_folder(folder);
    EACH (char, path, earlier)
        files_remove(path);
    EACH (generated_input, input, inputs)
        copy_case(input->trial, folder, earlier);
    if (inputs->len > 0)
        strings_add(told, "%s: %u generated case%s", pattern, inputs->len, plural(inputs->len));
}

void generator_keep_seed(assignment *task, const test_suite *suite, guint seed)
{
    g_autoptr(GPtrArray) command = command_of(task, suite);
    g_autoptr(GString) bytes = input_for(task, suite, command, seed);
    g_autofree char *name = g_strdup_printf("seed-%u", seed);
    g_autofree char *path = cases_path(task, suite, name);
    if (files_exist(path))
        fatal("%s is already there: rename it, to keep both", path);
    write_input(suite, path, &(generated_input){seed, bytes});
}

void generator_require_recorded(const assignment *task, const test_suite *suite)
{
    g_autoptr(GPtrArray) paths = cases_list(task, suite, NULL);
    guint count = 0;
    EACH (char, path, paths)
        count += cases_is_generated(suite, path);
    if (count != suite->generated)
        fatal("the suite %s has %u generated case%s, and its manifest asks for %u: run rpskit "
              "record %s",
              suite->id, count, plural(count), suite->generated, task->id);
}
