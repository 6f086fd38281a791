/* Makes a build's objects.
 *
 * Each of the student's files is preprocessed and parsed once. Then two compilers run side by side:
 * one on the tree with the checks put in, for the object, and one that only reads the student's own
 * text, for its errors and warnings. That text is compiled to the end only if something fails. */
#include "compile/build.h"

#include "base/files.h"
#include "compile/preprocess.h"
#include "toolchain/provided_files.h"
#include "toolchain/symbols.h"
#include "toolchain/toolchain.h"

#include <string.h>

#define LOCATED_ERROR ":\\d+:\\d+: error: "

const char build_warning_options[] =
    "-Wall -Wno-unused -Wunused-value -Wno-char-subscripts -Wno-comment -Wno-unknown-pragmas "
    "-Wno-pointer-sign -Wempty-body -Wtype-limits -Wimplicit-fallthrough -Wlogical-op -Wshadow "
    "-Wfloat-conversion "
    "-fmax-errors=1 -fdiagnostics-color=never -fno-diagnostics-show-caret";

static bool makes_errors(const char *flag)
{
    return g_str_has_prefix(flag, "-Werror") || strcmp(flag, "-pedantic-errors") == 0;
}

/* A course's -Werror is for its own warnings, and not for those that the grader adds. */
static sandbox_outcome *hold_to_course_warnings(const build *made, const char *source)
{
    bool any = false;
    EACH (char, flag, made->space->work->task->warning_flags)
        any |= makes_errors(flag);
    if (!any)
        return NULL;
    g_autoptr(GPtrArray) command = build_command(made);
    build_add_definitions(made, command, source);
    strings_extend(command, made->space->work->task->warning_flags);
    command_add(command, "-S", "-o", "held.s", "-fmax-errors=1", source, NULL);
    return workspace_try_tool(made->space, command, NULL);
}

static char *without_checks(const build *made, const syntax_tree *tree)
{
    g_autoptr(rewrite) text = rewrite_new(tree->tokens);
    if (!made->options.counts_lines && made->unchecked->len == 0)
        checks_zero_results(tree, text);
    return rewrite_finish(text, "");
}

GPtrArray *build_write_plain(const build *made)
{
    GPtrArray *names = strings_new();
    EACH (syntax_tree, tree, made->trees) {
        g_autofree char *text = without_checks(made, tree);
        strings_add(names, "plain-%u.i", names->len);
        workspace_put(made->space, names->pdata[names->len - 1], text, -1);
    }
    return names;
}

/* Takes `text`. The file does not stay, since a course's may be hidden, and a program can read this
 * folder. */
static sandbox_outcome *compile_text(const build *made, const syntax_tree *tree, char *text,
                                     const char *name, const char *object, const char *options)
{
    g_autofree char *path = files_join(made->space->folder, name);
    workspace_put(made->space, name, text, -1);
    g_free(text);
    g_autoptr(GPtrArray) command = build_checked_command(made, tree);
    command_add(command, "-w", "-fmax-errors=1", "-c", name,
                made->options.counts_lines ? "--coverage" : NULL, NULL);
    command_add_words(command, options);
    sandbox_outcome *failure = workspace_make(made->space, command, object, NULL);
    files_remove(path);
    return failure;
}

static bool takes_checks(const build *made)
{
    return !made->options.is_plain && !made->options.counts_lines;
}

/* Compiles the tree with the checks in, and returns whether the object was made. If not, the place
 * of the failure is added to `unchecked`. */
static bool try_with_checks(const build *made, const syntax_tree *tree, const char *object)
{
    bool is_read = tree->outcome == TREE_READ;
    g_autoptr(sandbox_outcome) failure =
        is_read ? compile_text(made, tree,
                               checks_insert(tree, made->sites, made->traced,
                                             made->space->work->task->denies_allocations),
                               "checked.i", object, "")
                : NULL;
    g_auto(GStrv) place =
        failure ? text_match(":(\\d{1,9}):\\d+: error: ", failure->errors->str) : NULL;
    if (failure && !place)
        machine_trouble_note(made->space->trouble, false,
                             "the compiler failed with the checks in: %.200s",
                             failure->errors->str);
    if (failure)
        strings_add(made->unchecked, "%s%s", place ? "line " : "this file", place ? place[1] : "");
    if (!is_read)
        strings_add(made->unchecked, "line %d", tree->stopped_at->line);
    return is_read && !failure;
}

static GPtrArray *own_text_command(const build *made, const char *source)
{
    GPtrArray *command = build_preprocessor(made, source);
    command_add_words(command, made->is_spared_warnings
                                   ? "-w -fmax-errors=1 -fno-diagnostics-show-caret"
                                   : build_warning_options);
    EACH (char, flag, made->space->work->task->warning_flags)
        command_add(command, makes_errors(flag) ? NULL : flag, NULL);
    command_add(command, source, NULL);
    return command;
}

static sandbox_outcome *compile_own_text(const build *made, const char *source, const char *object,
                                         GString *warnings)
{
    g_autoptr(GPtrArray) command = own_text_command(made, source);
    command_add(command, "-gdwarf-4", "-c", NULL);
    return workspace_make(made->space, command, object, warnings);
}

typedef struct {
    const build *made;
    const char *source;
} review;

static void *read_own_text(void *job)
{
    const review *own = job;
    g_autoptr(GPtrArray) command = own_text_command(own->made, own->source);
    command_add(command, "-Wp,-fsyntax-only", "-S", NULL);
    return workspace_make(own->made->space, command, "reviewed.s", own->made->warnings);
}

/* For a file that gcc accepts, but that does not build with the added checks. The file is built
 * with the sanitizer alone or, failing that, as it is. */
static sandbox_outcome *compile_unchecked(build *made, const syntax_tree *tree, const char *source,
                                          const char *object)
{
    sandbox_outcome *failure = compile_own_text(made, source, object, NULL);
    if (failure)
        return failure;
    g_autoptr(GString) as_it_is = workspace_read(made->space, object);
    g_autoptr(sandbox_outcome) unsanitized =
        compile_text(made, tree, without_checks(made, tree), "plain.i", object, "");
    if (unsanitized)
        workspace_put(made->space, object, as_it_is->str, (gssize)as_it_is->len);
    return NULL;
}

static sandbox_outcome *compile_own(build *made, const char *source, const char *object)
{
    g_autoptr(GPtrArray) command = build_preprocessor(made, source);
    syntax_tree *tree = NULL;
    g_autoptr(sandbox_outcome) unexpanded = preprocess_file(made->space, command, source, &tree);
    if (tree)
        g_ptr_array_add(made->trees, tree);
    if (build_too_deep(made))
        return NULL;
    if (unexpanded && !text_matches(LOCATED_ERROR, unexpanded->errors->str) &&
        !strstr(unexpanded->errors->str, "fatal error"))
        return g_steal_pointer(&unexpanded);
    review job = {made, source};
    GThread *thread = g_thread_try_new("review", read_own_text, &job, NULL);
    bool is_made = tree && takes_checks(made) && try_with_checks(made, tree, object);
    sandbox_outcome *failure = thread ? g_thread_join(thread) : read_own_text(&job);
    /* Some of the warnings take gcc far more time and memory than the compiling does. */
    if (failure && !text_matches("(?i)error:", failure->errors->str) && !made->is_spared_warnings) {
        made->is_spared_warnings = true;
        sandbox_outcome_free(failure);
        failure = read_own_text(&job);
    }
    failure = failure ? failure : g_steal_pointer(&unexpanded);
    if (!failure && !is_made && tree)
        failure = compile_unchecked(made, tree, source, object);
    return failure ? failure : hold_to_course_warnings(made, source);
}

static sandbox_outcome *compile_all(build *made)
{
    g_ptr_array_set_size(made->objects, 0);
    g_ptr_array_set_size(made->trees, 0);
    g_ptr_array_set_size(made->unchecked, 0);
    g_string_truncate(made->warnings, 0);
    EACH (char, source, made->sources) {
        char *object = g_strdup_printf("own-%u.o", made->objects->len);
        g_ptr_array_add(made->objects, object);
        sandbox_outcome *failure = compile_own(made, source, object);
        if (failure || build_too_deep(made))
            return failure;
    }
    return NULL;
}

/* For a traced build_like, whose files have been read already. */
static sandbox_outcome *compile_again(build *made)
{
    EACH (syntax_tree, tree, made->trees) {
        strings_add(made->objects, "own-%u.o", made->objects->len);
        const char *object = made->objects->pdata[made->objects->len - 1];
        sandbox_outcome *failure =
            try_with_checks(made, tree, object)
                ? NULL
                : compile_text(made, tree, without_checks(made, tree), "plain.i", object, "");
        if (failure)
            return failure;
    }
    return NULL;
}

/* Compiles a course's file that includes the student's code, with checks in the student's
 * functions. Returns whether the object was made. */
static bool try_course_file_with_checks(const build *made, const char *text, const char *object,
                                        const char *options)
{
    g_autoptr(GPtrArray) names = tokens_local_includes(text);
    bool has_students_code = false;
    EACH (char, name, names)
        has_students_code |=
            g_str_has_suffix(name, ".c") || g_strcmp0(name, made->space->work->name) == 0;
    if (!has_students_code || !takes_checks(made))
        return false;
    g_autofree char *path = files_join(made->space->folder, COURSE_FILE_NAME);
    g_autoptr(GPtrArray) command = build_preprocessor(made, NULL);
    g_autoptr(syntax_tree) tree = NULL;
    command_add_words(command, options);
    workspace_put(made->space, COURSE_FILE_NAME, text, -1);
    g_autoptr(sandbox_outcome) failure =
        preprocess_file(made->space, command, COURSE_FILE_NAME, &tree);
    files_remove(path);
    bool is_made = !failure && try_with_checks(made, tree, object);
    if (is_made && made->traced)
        g_ptr_array_add(made->traced->trees, g_steal_pointer(&tree));
    return is_made;
}

sandbox_outcome *build_course_file(const build *made, const char *text, const char *object,
                                   const char *options)
{
    guint unchecked = made->unchecked->len;
    if (try_course_file_with_checks(made, text, object, options))
        return NULL;
    sandbox_outcome *failure =
        compile_text(made, NULL, g_strdup(text), COURSE_FILE_NAME, object, options);
    if (failure)
        g_ptr_array_set_size(made->unchecked, (int)unchecked);
    return failure;
}

GPtrArray *build_sources_named_in(const build *made, const char *dependencies)
{
    g_autoptr(GString) needs = workspace_read(made->space, dependencies);
    g_auto(GStrv) words = g_strsplit_set(needs->str, " \n", -1);
    GPtrArray *included = strings_new();
    for (char **word = words; *word; word++) {
        g_autofree char *name = submission_follow("", *word);
        if (strings_contain(made->sources, name))
            command_add(included, name, NULL);
    }
    return included;
}

sandbox_outcome *build_provided(build *made)
{
    const assignment *task = made->space->work->task;
    command_add(made->provided, task->provided_objects[made->options.is_plain], NULL);
    for (char **path = task->provided; *path; path++) {
        if (!provided_needs_students(task, *path))
            continue;
        g_autoptr(GString) text = files_read(*path);
        strings_add(made->provided, "provided-%u.o", made->provided->len);
        sandbox_outcome *failure = build_course_file(
            made, text->str, made->provided->pdata[made->provided->len - 1], "-MMD -MF provided.d");
        if (failure)
            return failure;
        g_ptr_array_extend_and_steal(made->in_provided, build_sources_named_in(made, "provided.d"));
    }
    return NULL;
}

static sandbox_outcome *compile_first(build *made)
{
    command_add(made->sources, SOURCE_NAME, NULL);
    /* A .c file that another file includes is compiled as part of that file. */
    EACH (char, name, made->space->work->other_files)
        if (g_str_has_suffix(name, ".c") &&
            (made->space->work->makefile || !strings_contain(made->space->work->included, name)))
            command_add(made->sources, name, NULL);
    sandbox_outcome *failure = compile_all(made);
    bool has_standard = false;
    EACH (char, flag, made->space->work->task->language_flags)
        has_standard |= text_matches("^-(std|ansi)", flag);
    has_standard |= made->space->work->makefile != NULL;
    if (failure && !has_standard && !made->options.is_strict &&
        text_matches(LOCATED_ERROR, failure->errors->str)) {
        /* Standard C leaves names such as getline, index and linux free for a student's own use. */
        made->options.is_strict = true;
        g_autoptr(sandbox_outcome) still = compile_all(made);
        if (!still)
            g_clear_pointer(&failure, sandbox_outcome_free);
        else if (!text_matches(LOCATED_ERROR, still->errors->str))
            machine_trouble_note(made->space->trouble, false, "the compiler failed in two ways");
    }
    return failure;
}

static bool is_one_process(const build *made)
{
    bool is_one = made->space->work->libraries->len == 0;
    EACH (char, flag, made->space->work->task->link_flags)
        is_one &= strcmp(flag, "-lm") == 0;
    for (int is_provided = 0; is_provided < 2; is_provided++)
        EACH (char, name, is_provided ? made->provided : made->objects) {
            g_autoptr(GString) object = workspace_read(made->space, name);
            g_autoptr(GPtrArray) used = symbols_list(object, SYMBOLS_USED);
            EACH (char, symbol, used)
                is_one &=
                    !text_matches("(?i)fork|exec|spawn|clone|daemon|system|popen|wordexp|thre?a?d_|"
                                  "wait|syscall|dlsym|aio_|timer_create|setpg|tcsetpgrp",
                                  symbol);
        }
    return is_one;
}

bool build_compile(build *made)
{
    if (made->space->work->made)
        return false;
    if (made->objects->len == 0)
        made->failure = made->trees->len > 0 ? compile_again(made) : compile_first(made);
    if (build_too_deep(made))
        return false;
    made->failure = made->failure ? made->failure : build_provided(made);
    /* A warning above the error is often its cause. */
    if (made->failure)
        g_string_append(made->warnings, made->failure->errors->str);
    made->is_one_process =
        !made->failure && assignment_has_processes(made->space->work->task) && is_one_process(made);
    return !made->failure;
}

bool build_compile_own_text(build *made)
{
    if (made->own_text)
        return made->own_text->len == made->sources->len;
    made->own_text = strings_new();
    g_autoptr(GString) warnings = g_string_new(NULL);
    EACH (char, source, made->sources) {
        g_autofree char *object = g_strdup_printf("as-it-is-%u.o", made->own_text->len);
        g_autoptr(sandbox_outcome) failure = compile_own_text(made, source, object, warnings);
        if (failure) {
            machine_trouble_note(made->space->trouble, false,
                                 "the compiler failed on a second try");
            return false;
        }
        g_ptr_array_add(made->own_text, g_steal_pointer(&object));
    }
    g_string_assign(made->warnings, warnings->str);
    return true;
}
