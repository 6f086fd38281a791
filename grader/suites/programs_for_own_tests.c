#include "suites/programs_for_own_tests.h"

#include "base/fatal.h"
#include "base/files.h"
#include "compile/run_built_program.h"
#include "course/kinds.h"
#include "course/mistakes_to_catch.h"
#include "explain/build_failure.h"
#include "submission/choose_files.h"
#include "suites/suites.h"

/* Whether a student's tests could catch this mistake. No test can catch a broken source rule, for
 * example. */
static bool shows_in_tests(const assignment *task, const mistake_note *note)
{
    const rubric_check *check = note->check ? assignment_check_named(task, note->check) : NULL;
    return task->is_tests_only ||
           (check &&
            (check->kind == &output_check || check->kind == &clean_run_check ||
             check->kind == &leaks_check) &&
            !text_matches("^(compile-error|interface|uninitialised|.*-file)$", note->cause));
}

static void add_subject(GPtrArray *subjects, const char *path, const char *words)
{
    g_ptr_array_add(subjects,
                    g_memdup2(&(subject){g_strdup(path), g_strdup(words)}, sizeof(subject)));
}

GPtrArray *tested_programs_list(assignment *task)
{
    g_autofree char *reference = assignment_area(task, "reference");
    if (!files_exist(reference))
        return NULL;
    GPtrArray *subjects = g_ptr_array_new();
    add_subject(subjects, reference, NULL);
    g_autoptr(GPtrArray) paths = mistakes_list(task);
    EACH (char, path, paths) {
        g_autoptr(mistake_note) note = mistakes_read_note(path);
        if ((!note->check && !task->is_tests_only) || (shows_in_tests(task, note) && !*note->words))
            assignment_reject(task,
                              "%s: students' tests are run on it, so it needs a comment that says "
                              "what it does wrong, and then \"Caught by: CHECK, CAUSE\"",
                              path);
        else if (shows_in_tests(task, note))
            add_subject(subjects, path, note->words);
    }
    if (subjects->len == 1)
        assignment_reject(task,
                          "%s/manifest.ini: kind = tests needs a known mistake for the tests to "
                          "catch, in reference/mistakes/%s",
                          task->folder, task->id);
    return subjects;
}

static void free_object(void *object)
{
    g_string_free(object, TRUE);
}

GPtrArray *subject_objects_of(const build *made)
{
    GPtrArray *objects = g_ptr_array_new_with_free_func(free_object);
    EACH (char, name, made->objects)
        g_ptr_array_add(objects, workspace_read(made->space, name));
    EACH (char, name, made->provided)
        g_ptr_array_add(objects, workspace_read(made->space, name));
    return objects;
}

GPtrArray *subject_objects(const assignment *task, subject *program)
{
    static GMutex one_at_a_time;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&one_at_a_time);
    if (program->objects)
        return program->objects;
    g_autoptr(GPtrArray) files = submitted_list_new();
    assignment with_code = *task;
    with_code.is_tests_only = false;
    g_autoptr(submission) work = submission_at(&with_code, program->path, files);
    g_autoptr(build) made = work->problem ? NULL : build_new(work, (build_options){0});
    g_autoptr(finding) problem = made && !build_compile(made) ? explain_compile(made) : NULL;
    if (made)
        run_require_no_trouble(made);
    /* A student may read this, so it says nothing of the code. */
    if (!made || problem)
        fatal("%s does not compile, so no tests can be run on it: see rpskit grade %s %s",
              program->path, task->id, program->path);
    return program->objects = subject_objects_of(made);
}
