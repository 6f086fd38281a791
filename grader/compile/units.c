/* Compiles each of a workspace's C files. */
#include "compile/workspace.h"

#include "base/files.h"
#include "compile/provided.h"
#include "compile/rewrite.h"
#include "compile/scrub.h"
#include "compile/tokens.h"
#include "compile/toolchain.h"

#include <string.h>

#define SCRUBBED_NAME "scrubbed.i"
#define LOCATED_ERROR ":\\d+:\\d+: error: "

static bool makes_errors(const char *flag)
{
    return g_str_has_prefix(flag, "-Werror") || strcmp(flag, "-pedantic-errors") == 0;
}

/* A course's -Werror is for its own warnings, and not for those that the grader adds. */
static sandbox_outcome *hold_to_course_warnings(const workspace *space, const char *source)
{
    bool any = false;
    EACH (char, flag, space->work->task->warning_flags)
        any |= makes_errors(flag);
    if (!any)
        return NULL;
    g_autoptr(GPtrArray) command = workspace_command(space);
    strings_extend(command, space->work->task->warning_flags);
    command_add(command, "-S", "-o", "held.s", "-fmax-errors=1", source, NULL);
    return workspace_try_tool(space, command, NULL);
}

/* Whether any of the student's text could, once it is expanded, switch a check off. */
static bool may_hide_switch(const workspace *space)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, space->work->includes);
    const GString *text = space->work->source;
    do {
        if (strlen(text->str) != text->len ||
            text_matches("##|%:|\\\\\\s*[\\r\\n]|\\?\\?|ragma|__|\\[\\s*\\[|<:|no_(san|addr)|"
                         "optimize|uninitialized|CONCAT",
                         text->str))
            return true;
    } while (g_hash_table_iter_next(&each, NULL, (void **)&text));
    return false;
}

static sandbox_outcome *compile_file(const workspace *space, GPtrArray *command, const char *name,
                                     const char *object, GString *warnings)
{
    command_add(command, "-c", name, space->coverage ? "--coverage" : NULL, NULL);
    return workspace_build(space, command, object, warnings);
}

/* Builds it again with guards, if it needs any. Should that fail, the first object stands. */
static void add_guards(workspace *space, const char *source, const char *object,
                       const char *warnings)
{
    g_autofree char *text = rewrite_with_guards(source, workspace_source(space, source), warnings);
    g_autofree char *name = g_strconcat("guarded-", source, NULL);
    g_autofree char *other = g_strconcat("guarded-", object, NULL);
    if (!text || space->coverage)
        return;
    workspace_put(space, name, text, -1);
    g_autoptr(GPtrArray) command = workspace_checked_command(space);
    command_add(command, "-w", NULL);
    g_autoptr(sandbox_outcome) failure = compile_file(space, command, name, other, NULL);
    if (failure && !text_matches(LOCATED_ERROR, failure->report->str))
        trouble_note(space->trouble, true, "the compiler failed on its second pass: %.200s",
                     failure->report->str);
    if (failure)
        return;
    space->has_own_fill |= strstr(text, UNSET_MARK) != NULL;
    text_set((char **)&space->built->pdata[space->built->len - 1], name);
    text_set((char **)&space->objects->pdata[space->objects->len - 1], other);
}

static sandbox_outcome *compile_own(workspace *space, const char *source, const char *object,
                                    const char *warning_options)
{
    g_autoptr(GPtrArray) expand = workspace_checked_command(space);
    command_add_words(expand, warning_options);
    command_add(expand, "-E", "-w", source, NULL);
    g_autoptr(GString) expanded = g_string_new(NULL);
    sandbox_outcome *failure =
        may_hide_switch(space) ? workspace_try_tool(space, expand, expanded) : NULL;
    if (failure)
        return failure;
    /* The source itself gives better warnings, so it is used whenever it can be. */
    bool scrubbed = scrub_switches(expanded->str);
    if (scrubbed)
        workspace_put(space, SCRUBBED_NAME, expanded->str, -1);
    g_autoptr(GPtrArray) command = workspace_checked_command(space);
    command_add_words(command, warning_options);
    EACH (char, flag, space->work->task->warning_flags)
        command_add(command, makes_errors(flag) ? NULL : flag, NULL);
    command_add(command, scrubbed ? "-Wno-attributes" : NULL, NULL);
    size_t earlier = space->warnings->len;
    failure =
        compile_file(space, command, scrubbed ? SCRUBBED_NAME : source, object, space->warnings);
    command_add(space->built, source, NULL);
    if (!failure && !scrubbed)
        add_guards(space, source, object, space->warnings->str + earlier);
    return failure ? failure : hold_to_course_warnings(space, source);
}

static sandbox_outcome *compile_all(workspace *space, const char *warning_options)
{
    g_ptr_array_set_size(space->objects, 0);
    g_string_truncate(space->warnings, 0);
    g_ptr_array_set_size(space->built, 0);
    EACH (char, source, space->sources) {
        char *object = space->objects->len ? g_strdup_printf("part-%u.o", space->objects->len)
                                           : g_strdup("main.o");
        g_ptr_array_add(space->objects, object);
        sandbox_outcome *failure = compile_own(space, source, object, warning_options);
        if (failure)
            return failure;
    }
    return NULL;
}

static bool is_included(const workspace *space, const char *name)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, space->work->includes);
    for (const GString *text = space->work->source; text;) {
        g_autoptr(GPtrArray) names = tokens_local_includes(text->str);
        if (strings_contain(names, name))
            return true;
        if (!g_hash_table_iter_next(&each, NULL, (void **)&text))
            break;
    }
    return false;
}

sandbox_outcome *workspace_compile_course_file(const workspace *space, const char *text,
                                               const char *object)
{
    g_autofree char *path = files_join(space->folder, COURSE_FILE_NAME);
    workspace_put(space, COURSE_FILE_NAME, text, -1);
    g_autoptr(GPtrArray) command = workspace_checked_command(space);
    command_add(command, "-w", "-fmax-errors=1", "-c", COURSE_FILE_NAME,
                space->coverage ? "--coverage" : NULL, NULL);
    sandbox_outcome *failure = workspace_build(space, command, object, NULL);
    /* It may be hidden, and a program can read this folder. */
    files_remove(path);
    return failure;
}

sandbox_outcome *workspace_compile_provided(workspace *space)
{
    const assignment *task = space->work->task;
    /* What was built ahead is sanitized, which only a search among edits can put up with. */
    bool uses_built = !space->is_plain || space->kind == BUILD_EDITED;
    command_add(space->provided, uses_built ? task->provided_object : NULL, NULL);
    for (char **path = task->provided; *path; path++) {
        if (uses_built && !provided_needs_students(task, *path))
            continue;
        g_autoptr(GString) text = files_read(*path);
        strings_add(space->provided, "provided-%u.o", space->provided->len);
        sandbox_outcome *failure = workspace_compile_course_file(
            space, text->str, space->provided->pdata[space->provided->len - 1]);
        if (failure)
            return failure;
    }
    return NULL;
}

sandbox_outcome *workspace_compile(workspace *space, const char *warning_options)
{
    command_add(space->sources, SOURCE_NAME, NULL);
    /* One that another includes is compiled there. */
    EACH (char, name, space->work->task->other_files)
        if (g_str_has_suffix(name, ".c") && !is_included(space, name))
            command_add(space->sources, name, NULL);
    sandbox_outcome *failure = compile_all(space, warning_options);
    bool has_standard = false;
    EACH (char, flag, space->work->task->language_flags)
        has_standard |= text_matches("^-(std|ansi)", flag);
    if (failure && !has_standard && !space->strict &&
        text_matches(LOCATED_ERROR, failure->report->str)) {
        /* Standard C leaves names such as getline, index and linux free for a student's own use. */
        space->strict = true;
        g_autoptr(sandbox_outcome) still = compile_all(space, warning_options);
        if (!still)
            g_clear_pointer(&failure, sandbox_outcome_free);
        else if (!text_matches(LOCATED_ERROR, still->report->str))
            trouble_note(space->trouble, false, "the compiler failed in two ways");
    }
    return failure ? failure : workspace_compile_provided(space);
}
