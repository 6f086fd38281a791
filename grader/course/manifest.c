#include "course/manifest.h"

#include "base/files.h"
#include "course/compiler_flags.h"
#include "course/kinds.h"

#include <string.h>

enum { MOST_PROCESSES = 256 };

/* Reads the key `kind`. It serves suite_kind and check_kind alike, since both start with a name. */
static const void *take_kind(ini *file, const void *const *kinds)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const void *const *kind = kinds; *kind; kind++)
        g_ptr_array_add(names, *(char *const *)*kind);
    g_ptr_array_add(names, NULL);
    return kinds[ini_take_word(file, "kind", (const char *const *)names->pdata, true)];
}

static void read_files(ini *file, assignment *task)
{
    g_auto(GStrv) names = ini_take_list(file, "file", true);
    bool has_free_headers = false;
    for (char **name = names; *name; name++)
        if (strcmp(*name, "*.h") == 0)
            has_free_headers = true;
        else if (!task->file && text_matches("^[^/]+\\.c$", *name) &&
                 !text_matches("\\.[ch] ", *name))
            task->file = g_strdup(*name);
        else if (text_matches("^\\w[\\w.-]*\\.[ch]$", *name))
            strings_add(task->other_files, "%s", *name);
        else if (!task->target || g_ascii_strcasecmp(*name, "Makefile") != 0)
            ini_reject(file, "file",
                       "give names of .c and .h files, with commas between, and without a folder");
    /* A header may be all that there is to write. */
    if (!task->file && task->other_files->len > 0)
        task->file = g_ptr_array_steal_index(task->other_files, 0);
    if (!task->file) {
        ini_reject(file, "file", "give the name of a .c file");
        task->file = g_strdup("");
    }
    task->has_free_names = has_free_headers && strcmp(task->file, "*.c") == 0;
    if (task->has_free_names && task->other_files->len > 0)
        ini_reject(file, "file", "*.c, *.h takes every file, so name no others");
    task->provided = kinds_take_files(file, task, "provided", false);
    for (char **path = task->provided; *path; path++)
        if (!g_str_has_suffix(*path, ".c"))
            ini_reject(file, "provided", "list only .c files: their headers are found beside them");
}

static void read_build(ini *file, assignment *task)
{
    bool uses_make = ini_take_word(file, "build", (const char *[]){"gcc", "make", NULL}, false);
    task->target = ini_take(file, "target", uses_make);
    if (task->target && !uses_make)
        ini_reject(file, "target", "it needs build = make");
    else if (task->target && (!text_matches("^\\w[\\w+.-]*(/\\w[\\w+.-]*)*$", task->target) ||
                              strcmp(task->target, "all") == 0))
        ini_reject(file, "target", "name the one program or library that make is to build");
}

static void read_assignment(ini *file, assignment *task)
{
    g_autofree char *format = ini_take(file, "format", true);
    if (strcmp(format, "1") != 0)
        ini_reject(
            file, "format", "%s",
            text_matches("^\\d+$", format)
                ? "this version of rpskit reads format 1"
                : "write just 1: values take no quotes, and a comment needs a line of its own");
    task->name = ini_take(file, "name", true);
    task->title = ini_take(file, "title", true);
    read_build(file, task);
    read_files(file, task);
    flags_read(file, task);
    task->processes = ini_take_count(file, "processes", 0, MOST_PROCESSES);
    task->finds_suspects = ini_take_flag(file, "suspects", true);
    task->defines = ini_take(file, "defines", false);
    task->hidden = ini_take_list(file, "hidden", false);
    task->choices = ini_take_list(file, "choices", false);
    task->run_with = kinds_take_files(file, task, "run_with", false);
}

static void read_suite(ini *file, assignment *task, const char *id, const kind_table *kinds)
{
    test_suite *suite = g_new0(test_suite, 1);
    g_ptr_array_add(task->suites, suite);
    suite->id = g_strdup(id);
    suite->kind = take_kind(file, (const void *const *)kinds->suites);
    suite->processes = task->processes;
    suite->kind->read(file, task, suite);
}

static void read_check(ini *file, assignment *task, const char *id, const kind_table *kinds)
{
    rubric_check *check = g_new0(rubric_check, 1);
    check->id = g_strdup(id);
    check->files = strings_new();
    check->shown_files = strings_new();
    check->items = g_ptr_array_new();
    check->kind = take_kind(file, (const void *const *)kinds->checks);
    check->title = ini_take(file, "title", true);
    g_autofree char *points = ini_take(file, "points", true);
    if (!text_matches("^\\d{1,4}(\\.\\d+)?$", points))
        ini_reject(file, "points", "give a number, such as 2 or 1.5");
    check->points = g_ascii_strtod(points, NULL);
    check->is_all_or_nothing =
        check->kind != &manual_check && ini_take_flag(file, "all_or_nothing", false);
    check->needs = ini_take_list(file, "needs", false);
    if (*check->needs && check->kind == &manual_check)
        ini_reject(file, "needs", "it has no effect on a manual check");
    for (char **needed = check->needs; *needed; needed++)
        if (!assignment_check_named(task, *needed))
            ini_reject(file, "needs", "no check above this one is named %s", *needed);

    if (check->kind->read)
        check->kind->read(file, task, check);
    if (!check->kind->repeats && assignment_check(task, check->kind))
        ini_reject(file, "kind", "only one check may be of this kind");
    if (check->kind->needs_suite && !assignment_suite(task, check->kind->needs_suite))
        ini_reject(file, "kind", "it needs a %s suite above it", check->kind->needs_suite->name);
    g_ptr_array_add(task->checks, check);
}

static void read_section(ini *file, assignment *task, const kind_table *kinds)
{
    g_auto(GStrv) heading = text_match("^(suite|check) +([\\w.-]+)$", file->section);
    if (strcmp(file->section, "assignment") == 0)
        read_assignment(file, task);
    else if (!heading)
        ini_reject(file, "heading", "use [assignment], [suite NAME] or [check NAME]");
    else if (strcmp(heading[1], "suite") == 0)
        read_suite(file, task, heading[2], kinds);
    else
        read_check(file, task, heading[2], kinds);
    ini_end_section(file);
}

/* Whatever a program does wrong, some check must be there to lose points for it. */
static char *find_missing_part(const char *path, const assignment *task)
{
    if (task->name && task->is_tests_only)
        return NULL;
    if (!task->name || task->suites->len == 0)
        return g_strdup_printf("%s: it needs an [assignment] and a [suite NAME]", path);
    if (!assignment_check(task, &clean_run_check))
        return g_strdup_printf("%s: it needs a check with kind = clean-run", path);
    double points = 0;
    EACH (rubric_check, check, task->checks)
        points += check->kind == &manual_check ? 0 : check->points;
    if (points == 0)
        return g_strdup_printf("%s: points: some automatic check must be worth more than 0", path);
    EACH (test_suite, suite, task->suites) {
        if (suite->kind->needs_check && !assignment_check(task, suite->kind->needs_check))
            return g_strdup_printf("%s: [suite %s] needs a check with kind = %s", path, suite->id,
                                   suite->kind->needs_check->name);
        int owners = 0;
        EACH (rubric_check, check, task->checks)
            owners += check->suite == suite && !check->lines;
        if (suite->kind->has_lines && owners == 0)
            return g_strdup_printf(
                "%s: [suite %s] lines: it needs an output check that leaves this key out", path,
                suite->id);
        if (suite->kind->has_lines && owners > 1)
            return g_strdup_printf(
                "%s: [suite %s] lines: exactly one of its output checks must leave this key out",
                path, suite->id);
    }
    return NULL;
}

static char *find_idle_key(const char *path, const assignment *task)
{
    bool has_spacing = false;
    bool has_sessions = false;
    bool has_program = false;
    EACH (test_suite, suite, task->suites) {
        has_spacing |= suite->case_files && !suite->settings.checker &&
                       leniency_has_spacing(&suite->settings.rules);
        has_sessions |= suite->kind->has_choices;
        has_program |= suite->kind->has_lines;
    }
    const rubric_check *spacing = assignment_check(task, &spacing_check);
    if (spacing && !has_spacing)
        return g_strdup_printf("%s: [check %s] kind: no suite compares white space", path,
                               spacing->id);
    const char *idle = task->choices && *task->choices && !has_sessions    ? "choices"
                       : task->provided && *task->provided && !has_program ? "provided"
                       : task->target && !has_program                      ? "build"
                       : task->processes && !has_program                   ? "processes"
                                                                           : NULL;
    return idle ? g_strdup_printf("%s: [assignment] %s: it has no effect on these suites", path,
                                  idle)
                : NULL;
}

assignment *manifest_load(const char *course, const char *id, const kind_table *kinds)
{
    assignment *task = g_new0(assignment, 1);
    task->id = g_strdup(id);
    task->course = g_strdup(course);
    task->folder = assignment_area(task, "assignments");
    task->suites = g_ptr_array_new();
    task->checks = g_ptr_array_new();
    task->other_files = strings_new();
    task->test_files = strings_new();
    task->language_flags = strings_new();
    task->warning_flags = strings_new();
    task->link_flags = strings_new();

    g_autofree char *path = files_join(task->folder, "manifest.ini");
    g_autoptr(ini) file = ini_open(path, NULL);
    for (char **section = file->sections; *section; section++) {
        file->section = *section;
        read_section(file, task, kinds);
    }
    task->is_tests_only = task->suites->len == 0 && task->test_files->len > 0;
    EACH (rubric_check, check, task->checks)
        task->is_tests_only &= check->tests || check->kind == &manual_check;
    task->problem = file->problem ? g_strdup(file->problem) : find_missing_part(path, task);
    task->problem = task->problem ? task->problem : find_idle_key(path, task);
    return task;
}
