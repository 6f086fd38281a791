/* rpskit list: for people, and for the scripts that build the handout and run a student's CI. */
#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "course/cases.h"
#include "course/course.h"
#include "submission/choose_files.h"
#include "submission/submission.h"
#include "suites/hidden_data.h"

#include <stdio.h>
#include <string.h>

static gboolean begun, public_files, all_files;
static GPtrArray *hidden_data; /* of the assignment that is being listed; or NULL */

static const GOptionEntry options[] = {
    FLAG_OPTION("begun", &begun, "Only the ids of those whose starter has been edited"),
    FLAG_OPTION("files", &public_files, "Their files that students may see: folder, tab, path"),
    FLAG_OPTION("all-files", &all_files, "The same, with the hidden cases"),
    {0},
};

/* A generator would print the hidden cases, and may know the answers. */
static bool is_generator(const assignment *task, const char *path)
{
    EACH (test_suite, suite, task->suites)
        for (char **word = suite->generator; word && *word; word++) {
            g_autofree char *named = g_canonicalize_filename(*word, task->folder);
            g_autofree char *own = g_canonicalize_filename(path, NULL);
            if (strcmp(named, own) == 0 && !files_is_folder(own))
                return true;
        }
    return false;
}

static bool is_left_out(const assignment *task, const char *path)
{
    /* A .in file is needed only if a case reads it as input. The rest are only for recording, and
     * may give away a hidden case. */
    bool is_needed = !g_str_has_suffix(path, ".in");
    if (is_generator(task, path))
        return true;
    EACH (test_suite, suite, task->suites)
        EACH (test_case, trial, suite->cases) {
            g_autofree char *stem = cases_companion(trial, ".");
            bool is_its = g_str_has_prefix(path, stem) && !strchr(path + strlen(stem), '.');
            if (is_its && trial->argv && trial->hidden && !all_files)
                return true;
            is_needed |= is_its && trial->input;
        }
    return !is_needed || (!all_files && assignment_hides(task, files_base(path)));
}

/* A folder whose files are copied as they are, whatever their endings. */
static bool is_for_cases(const assignment *task, const char *path)
{
    for (guint i = 0; task && i < task->suites->len; i++)
        if (g_strcmp0(((test_suite *)task->suites->pdata[i])->files, path) == 0)
            return true;
    return text_matches("\\.(files|after)$", path);
}

static void print_files(const assignment *task, const char *course, const char *relative)
{
    g_autofree char *folder = files_join(course, relative);
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *child = files_join(relative, name);
        g_autofree char *path = files_join(course, child);
        if (submitted_is_litter(name) || (task && is_left_out(task, path)) ||
            (hidden_data && strings_contain(hidden_data, path)))
            continue;
        if (files_is_folder(path))
            print_files(is_for_cases(task, path) ? NULL : task, course, child);
        else
            printf("%s\t%s\n", course, child);
    }
}

static GPtrArray *paths_kept_back(const assignment *task)
{
    GPtrArray *paths = strings_new();
    EACH (test_suite, suite, task->suites) {
        EACH (char, name, hidden_data_withheld(task, suite, all_files))
            strings_add(paths, "%s/%s", suite->files, name);
        if (!suite->set_aside)
            continue;
        if (!assignment_has_reference(task))
            fatal("%s: a right program may need a file in %s. Put your solution in reference/%s/, "
                  "which will show that. Or move what is needed into given/, and delete the folder",
                  task->id, suite->set_aside, task->id);
        strings_add(paths, "%s", suite->set_aside);
    }
    return paths;
}

/* The manifest names these, so a grading service needs them even if nothing is left in them. */
static void print_folders(const assignment *task, const char *own)
{
    EACH (test_suite, suite, task->suites)
        if (suite->set_aside)
            printf("%s\t%s/%s/\n", task->course, own,
                   files_base(suite->set_aside) + strlen("hidden-"));
        else if (suite->files && hidden_data_withheld(task, suite, true)->len > 0)
            printf("%s\t%s%s/\n", task->course, own, suite->files + strlen(task->folder));
}

static void print_assignment(assignment *task)
{
    if (public_files || all_files) {
        assignment_load_cases(task);
        assignment_require_sound(task);
        assignment_require_hidden_cases(task);
        g_autofree char *own = files_join("assignments", task->id);
        g_autofree char *starter = files_join("starter", task->id);
        hidden_data = paths_kept_back(task);
        print_files(task, task->course, own);
        g_clear_pointer(&hidden_data, g_ptr_array_unref);
        if (all_files)
            print_folders(task, own);
        print_files(NULL, task->course, starter);
        /* A service that grades for the instructor needs what the students' tests are run on. */
        for (int i = 0; all_files && task->test_files->len > 0 && i < 2; i++) {
            g_autofree char *area = files_join(i ? "reference/mistakes" : "reference", task->id);
            print_files(NULL, task->course, area);
        }
    } else if (task->problem) {
        complain("%s", task->problem);
    } else if (begun) {
        g_autofree char *path = cli_own_work(task, NULL);
        g_autoptr(GPtrArray) files = submitted_list_new();
        g_autoptr(submission) work = submission_at(task, path, files);
        if (work->handed_in)
            puts(task->id);
    } else {
        g_autoptr(GPtrArray) names = assignment_file_names(task);
        g_autofree char *files = strings_join(names, ",");
        printf("%-6s %-10s %-12s %s\n", task->id, task->name, files, task->title);
    }
}

static bool is_in_use(const char *course)
{
    bool used = course == course_folders()->pdata[0];
    EACH (assignment, task, course_assignments())
        used |= strcmp(task->course, course) == 0;
    return used;
}

static int command_list(const command *self, char **words)
{
    char **operands = cli_parse(self, words);
    for (guint i = course_folders()->len; (public_files || all_files) && i-- > 0;)
        if (is_in_use(course_folders()->pdata[i]))
            print_files(NULL, course_folders()->pdata[i], "assignments/include");
    for (char **wanted = operands; *wanted; wanted++)
        print_assignment(course_require(*wanted));
    EACH (assignment, task, course_assignments())
        if (!*operands)
            print_assignment(task);
    return 0;
}

const command list_command = {.name = "list",
                              .run = command_list,
                              .operands = "[ASSIGN...]",
                              .least = 0,
                              .most = G_MAXINT,
                              .summary = "List the assignments.",
                              .example = "list 12.1 12.2",
                              .options = {options}};
