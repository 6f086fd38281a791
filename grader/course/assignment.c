#include "course/assignment.h"

#include "base/fatal.h"
#include "base/files.h"

void assignment_reject(assignment *task, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!task->problem)
        task->problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

void assignment_require_sound(const assignment *task)
{
    if (task->problem)
        fatal("%s", task->problem);
}

GPtrArray *assignment_file_names(const assignment *task)
{
    GPtrArray *names = strings_new();
    if (task->is_tests_only) {
        strings_extend(names, task->test_files);
        return names;
    }
    strings_add(names, "%s", task->file);
    if (task->has_free_names)
        strings_add(names, "*.h");
    strings_extend(names, task->other_files);
    strings_extend(names, task->test_files);
    if (task->target)
        strings_add(names, "Makefile");
    return names;
}

bool assignment_has_processes(const assignment *task)
{
    EACH (test_suite, suite, task->suites)
        if (suite->processes > 0)
            return true;
    return false;
}

char *assignment_program_name(const assignment *task)
{
    return g_strconcat("./", task->name, NULL);
}

char *assignment_area(const assignment *task, const char *area)
{
    return g_build_filename(task->course, area, task->id, NULL);
}

const rubric_check *assignment_check(const assignment *task, const check_kind *kind)
{
    EACH (rubric_check, check, task->checks)
        if (check->kind == kind)
            return check;
    return NULL;
}

const rubric_check *assignment_check_named(const assignment *task, const char *id)
{
    EACH (rubric_check, check, task->checks)
        if (g_ascii_strcasecmp(check->id, id) == 0)
            return check;
    return NULL;
}

const test_suite *assignment_suite(const assignment *task, const suite_kind *kind)
{
    EACH (test_suite, suite, task->suites)
        if (suite->kind == kind)
            return suite;
    return NULL;
}

const rubric_check *assignment_owner(const assignment *task, const test_suite *suite,
                                     const char *lines)
{
    g_auto(GStrv) each = *lines ? text_lines(lines) : NULL;
    const rubric_check *otherwise = NULL;
    EACH (rubric_check, check, task->checks) {
        if (check->suite == suite && !check->lines)
            otherwise = check;
        else if (check->suite == suite)
            for (char **line = each; line && *line; line++)
                if (pattern_matches(check->lines, *line))
                    return check;
    }
    return otherwise;
}

bool assignment_has_reference(const assignment *task)
{
    g_autofree char *folder = assignment_area(task, "reference");
    return files_exist(folder);
}
