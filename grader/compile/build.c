#include "compile/build.h"

#include "base/files.h"
#include "compile/provided.h"
#include "compile/rewrite.h"
#include "compile/scrub.h"
#include "compile/tokens.h"
#include "compile/toolchain.h"
#include "course/kinds.h"

#include <string.h>

#define SCRUBBED_NAME "scrubbed.i"
#define LOCATED_ERROR ":\\d+:\\d+: error: "

/* Only checks that find memory errors: an overflow in a student's hash function is not one.
 * Division by zero is checked because only some processors stop at it. */
static const char checked_options[] =
    SANITIZE ",bounds,integer-divide-by-zero -fsanitize-recover=all "
             "-U__SANITIZE_ADDRESS__ -fsanitize-coverage=trace-cmp";

static build *build_in(workspace *space, build_options options)
{
    build *made = g_new(build, 1);
    *made = (build){space,         options,       strings_new(),     strings_new(),
                    strings_new(), strings_new(), g_string_new(NULL)};
    return made;
}

build *build_new(const submission *work, build_options options)
{
    return build_in(workspace_new(work, NULL), options);
}

build *build_like(const build *other, build_options options)
{
    options.is_strict = other->options.is_strict;
    return build_in(workspace_new(other->space->work, other->space->trouble), options);
}

void build_free(build *made)
{
    workspace_free(made->space);
    g_ptr_array_unref(made->sources);
    g_ptr_array_unref(made->compiled);
    g_ptr_array_unref(made->objects);
    g_ptr_array_unref(made->provided);
    g_string_free(made->warnings, TRUE);
    g_free(made);
}

GPtrArray *build_command(const build *made)
{
    const submission *work = made->space->work;
    bool is_zeroed = made->options.is_zeroed;
    GPtrArray *command = toolchain_command();
    provided_add_options(command, work->task);
    command_add(command, is_zeroed ? "-D" UNSET_MARK "=0" : "-D" UNSET_MARK "=0x3e3e3e3f",
                is_zeroed ? toolchain_fill_option("zero") : NULL, NULL);
    command_add(command, made->options.is_strict ? "-std=c17" : NULL, NULL);
    /* For __FILE__. */
    if (!strchr(work->task->file, '*'))
        strings_add(command, "-fmacro-prefix-map=" SOURCE_NAME "=%s", work->task->file);
    return command;
}

GPtrArray *build_checked_command(const build *made)
{
    GPtrArray *command = build_command(made);
    /* With newer debugging data, addr2line names the wrong file for an included one. */
    command_add(command, "-DRPSKIT_CHECKED", made->options.is_edited ? NULL : "-gdwarf-4", NULL);
    if (!made->options.is_plain)
        command_add_words(command, checked_options);
    EACH (test_suite, suite, made->space->work->task->suites)
        if (suite->kind->compile_options)
            command_add_words(command, suite->kind->compile_options);
    return command;
}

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
    strings_extend(command, made->space->work->task->warning_flags);
    command_add(command, "-S", "-o", "held.s", "-fmax-errors=1", source, NULL);
    return workspace_try_tool(made->space, command, NULL);
}

/* Whether any of the student's text could, once it is expanded, switch a check off. */
static bool may_hide_switch(const build *made)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, made->space->work->includes);
    const GString *text = made->space->work->source;
    do {
        if (strlen(text->str) != text->len ||
            text_matches("##|%:|\\\\\\s*[\\r\\n]|\\?\\?|ragma|__|\\[\\s*\\[|<:|no_(san|addr)|"
                         "optimize|uninitialized|CONCAT",
                         text->str))
            return true;
    } while (g_hash_table_iter_next(&each, NULL, (void **)&text));
    return false;
}

static sandbox_outcome *compile_file(const build *made, GPtrArray *command, const char *name,
                                     const char *object, GString *warnings)
{
    command_add(command, "-c", name, made->options.counts_lines ? "--coverage" : NULL, NULL);
    return workspace_make(made->space, command, object, warnings);
}

/* Builds it again with guards, if it needs any. Should that fail, the first object stands. */
static void add_guards(build *made, const char *source, const char *object, const char *warnings)
{
    g_autofree char *text =
        rewrite_with_guards(source, workspace_source(made->space, source), warnings);
    g_autofree char *name = g_strconcat("guarded-", source, NULL);
    g_autofree char *other = g_strconcat("guarded-", object, NULL);
    if (!text || made->options.counts_lines)
        return;
    workspace_put(made->space, name, text, -1);
    g_autoptr(GPtrArray) command = build_checked_command(made);
    command_add(command, "-w", NULL);
    g_autoptr(sandbox_outcome) failure = compile_file(made, command, name, other, NULL);
    if (failure && !text_matches(LOCATED_ERROR, failure->errors->str))
        trouble_note(made->space->trouble, true, "the compiler failed on its second pass: %.200s",
                     failure->errors->str);
    if (failure)
        return;
    made->has_own_fill |= strstr(text, UNSET_MARK) != NULL;
    text_set((char **)&made->compiled->pdata[made->compiled->len - 1], name);
    text_set((char **)&made->objects->pdata[made->objects->len - 1], other);
}

static sandbox_outcome *compile_own(build *made, const char *source, const char *object,
                                    const char *warning_options)
{
    g_autoptr(GPtrArray) expand = build_checked_command(made);
    command_add_words(expand, warning_options);
    command_add(expand, "-E", "-w", source, NULL);
    g_autoptr(GString) expanded = g_string_new(NULL);
    sandbox_outcome *failure =
        may_hide_switch(made) ? workspace_try_tool(made->space, expand, expanded) : NULL;
    if (failure)
        return failure;
    /* The source itself gives better warnings, so it is used whenever it can be. */
    bool scrubbed = scrub_switches(expanded->str);
    if (scrubbed)
        workspace_put(made->space, SCRUBBED_NAME, expanded->str, -1);
    g_autoptr(GPtrArray) command = build_checked_command(made);
    command_add_words(command, warning_options);
    EACH (char, flag, made->space->work->task->warning_flags)
        command_add(command, makes_errors(flag) ? NULL : flag, NULL);
    command_add(command, scrubbed ? "-Wno-attributes" : NULL, NULL);
    size_t earlier = made->warnings->len;
    failure =
        compile_file(made, command, scrubbed ? SCRUBBED_NAME : source, object, made->warnings);
    command_add(made->compiled, source, NULL);
    if (!failure && !scrubbed)
        add_guards(made, source, object, made->warnings->str + earlier);
    return failure ? failure : hold_to_course_warnings(made, source);
}

static sandbox_outcome *compile_all(build *made, const char *warning_options)
{
    g_ptr_array_set_size(made->objects, 0);
    g_string_truncate(made->warnings, 0);
    g_ptr_array_set_size(made->compiled, 0);
    EACH (char, source, made->sources) {
        char *object = g_strdup_printf("own-%u.o", made->objects->len);
        g_ptr_array_add(made->objects, object);
        sandbox_outcome *failure = compile_own(made, source, object, warning_options);
        if (failure)
            return failure;
    }
    return NULL;
}

static bool is_included(const build *made, const char *name)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, made->space->work->includes);
    for (const GString *text = made->space->work->source; text;) {
        g_autoptr(GPtrArray) names = tokens_local_includes(text->str);
        if (strings_contain(names, name))
            return true;
        if (!g_hash_table_iter_next(&each, NULL, (void **)&text))
            break;
    }
    return false;
}

sandbox_outcome *build_course_file(const build *made, const char *text, const char *object,
                                   const char *options)
{
    g_autofree char *path = files_join(made->space->folder, COURSE_FILE_NAME);
    workspace_put(made->space, COURSE_FILE_NAME, text, -1);
    g_autoptr(GPtrArray) command = build_checked_command(made);
    command_add(command, "-w", "-fmax-errors=1", "-c", COURSE_FILE_NAME,
                made->options.counts_lines ? "--coverage" : NULL, NULL);
    command_add_words(command, options ? options : "");
    sandbox_outcome *failure = workspace_make(made->space, command, object, NULL);
    /* It may be hidden, and a program can read this folder. */
    files_remove(path);
    return failure;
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
            made, text->str, made->provided->pdata[made->provided->len - 1], NULL);
        if (failure)
            return failure;
    }
    return NULL;
}

sandbox_outcome *build_compile(build *made, const char *warning_options)
{
    command_add(made->sources, SOURCE_NAME, NULL);
    /* One that another includes is compiled there. */
    EACH (char, name, made->space->work->task->other_files)
        if (g_str_has_suffix(name, ".c") && !is_included(made, name))
            command_add(made->sources, name, NULL);
    sandbox_outcome *failure = compile_all(made, warning_options);
    bool has_standard = false;
    EACH (char, flag, made->space->work->task->language_flags)
        has_standard |= text_matches("^-(std|ansi)", flag);
    if (failure && !has_standard && !made->options.is_strict &&
        text_matches(LOCATED_ERROR, failure->errors->str)) {
        /* Standard C leaves names such as getline, index and linux free for a student's own use. */
        made->options.is_strict = true;
        g_autoptr(sandbox_outcome) still = compile_all(made, warning_options);
        if (!still)
            g_clear_pointer(&failure, sandbox_outcome_free);
        else if (!text_matches(LOCATED_ERROR, still->errors->str))
            trouble_note(made->space->trouble, false, "the compiler failed in two ways");
    }
    return failure ? failure : build_provided(made);
}
