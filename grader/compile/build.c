#include "compile/build.h"

#include "compile/makefile.h"
#include "course/kinds.h"
#include "toolchain/provided_files.h"
#include "toolchain/toolchain.h"

#include <string.h>

/* Only checks that find memory errors: an overflow in a student's hash function is not one. */
#ifdef __x86_64__
#define DIVISION ""
#else
/* Not every processor stops at a division by zero. */
#define DIVISION ",integer-divide-by-zero"
#endif
static const char checked_options[] =
    SANITIZE ",bounds" DIVISION " -fsanitize-recover=all -U__SANITIZE_ADDRESS__";

static build *build_in(workspace *space, build_options options)
{
    build *made = g_new(build, 1);
    *made = (build){space,
                    options,
                    strings_new(),
                    g_ptr_array_new_with_free_func((GDestroyNotify)tree_free),
                    strings_new(),
                    strings_new(),
                    g_string_new(NULL),
                    .in_provided = strings_new(),
                    .sites = read_sites_new(),
                    .unchecked = strings_new(),
                    .traced = options.is_traced ? trace_table_new() : NULL};
    return made;
}

build *build_new(submission *work, build_options options)
{
    if (work->makefile && !work->is_made)
        makefile_run(work);
    build *made = build_in(workspace_new(work, NULL), options);
    if (work->made && work->made->trouble)
        machine_trouble_note(made->space->trouble, !work->made->is_in_doubt, "make %s",
                             work->made->trouble);
    return made;
}

build *build_within(const submission *work, const build *outer, build_options options)
{
    return build_in(workspace_new(work, outer->space->trouble), options);
}

build *build_like(const build *other, build_options options)
{
    options.is_strict = other->options.is_strict;
    build *made = build_in(
        workspace_new(other->space->work, options.is_traced ? NULL : other->space->trouble),
        options);
    strings_extend(made->sources, other->sources);
    made->is_one_process = other->is_one_process;
    g_ptr_array_unref(made->trees);
    made->trees = g_ptr_array_ref(other->trees);
    strings_extend(made->unchecked, other->unchecked);
    for (guint i = 0; options.is_plain && !options.is_edited && i < other->own_text->len; i++) {
        g_autoptr(GString) object = workspace_read(other->space, other->own_text->pdata[i]);
        strings_add(made->objects, "own-%u.o", i);
        workspace_put(made->space, made->objects->pdata[i], object->str, (gssize)object->len);
    }
    return made;
}

void build_free(build *made)
{
    workspace_free(made->space);
    g_ptr_array_unref(made->sources);
    g_ptr_array_unref(made->trees);
    g_array_unref(made->sites);
    g_clear_pointer(&made->traced, trace_table_free);
    g_ptr_array_unref(made->unchecked);
    g_ptr_array_unref(made->objects);
    g_ptr_array_unref(made->provided);
    g_ptr_array_unref(made->in_provided);
    g_string_free(made->warnings, TRUE);
    g_clear_pointer(&made->own_text, g_ptr_array_unref);
    sandbox_outcome_free(made->failure);
    g_free(made);
}

GPtrArray *build_command(const build *made)
{
    const submission *work = made->space->work;
    GPtrArray *command = toolchain_command();
    provided_add_options(command, work->task);
    command_add(command, made->options.is_strict ? "-std=c17" : NULL, NULL);
    /* For the <name> that a Makefile's -I finds. */
    command_add(command, work->makefile ? "-idirafter" : NULL, ".", NULL);
    /* So that addr2line names each file as the compiler does. */
    strings_add(command, "-fdebug-prefix-map=%s=.", made->space->folder);
    /* For __FILE__. */
    if (work->name)
        strings_add(command, "-fmacro-prefix-map=" SOURCE_NAME "=%s", work->name);
    return command;
}

static bool is_in_a_header(const submission *work, const char *definition)
{
    g_auto(GStrv) name = text_match("^-D(?!NDEBUG|_)(\\w+)", definition);
    GHashTableIter each;
    g_hash_table_iter_init(&each, work->includes);
    for (void *file, *text; name && g_hash_table_iter_next(&each, &file, &text);)
        if (g_str_has_suffix(file, ".h") && strstr(((GString *)text)->str, name[1]))
            return true;
    return false;
}

void build_add_definitions(const build *made, GPtrArray *command, const char *source)
{
    const submission *work = made->space->work;
    GPtrArray *own = g_hash_table_lookup(work->definitions, source ? source : SOURCE_NAME);
    for (guint i = 0; own && i < own->len; i++)
        command_add(command, source || is_in_a_header(work, own->pdata[i]) ? own->pdata[i] : NULL,
                    NULL);
}

GPtrArray *build_preprocessor(const build *made, const char *source)
{
    GPtrArray *command = build_command(made);
    build_add_definitions(made, command, source);
    EACH (test_suite, suite, made->space->work->task->suites)
        if (suite->kind->compile_options)
            command_add_words(command, suite->kind->compile_options);
    return command;
}

GPtrArray *build_checked_command(const build *made, const syntax_tree *tree)
{
    guint index = 0;
    bool is_own = tree && g_ptr_array_find(made->trees, tree, &index);
    GPtrArray *command = build_preprocessor(made, is_own ? made->sources->pdata[index] : NULL);
    /* With newer debugging data, addr2line names the wrong file for an included one. */
    command_add(command,
                made->options.is_edited || (made->traced && !made->options.keeps_lines)
                    ? NULL
                    : "-gdwarf-4",
                NULL);
    if (!made->options.is_plain)
        command_add_words(command, checked_options);
    return command;
}

const syntax_tree *build_tree_of(const build *made, const char *file)
{
    EACH (syntax_tree, tree, made->trees)
        EACH_NODE (item, tree->items)
            if (strcmp(item->last->file, file) == 0)
                return tree;
    return NULL;
}

const token *build_too_deep(const build *made)
{
    EACH (syntax_tree, tree, made->trees)
        if (tree->outcome == TREE_TOO_DEEP)
            return tree->stopped_at;
    return NULL;
}
