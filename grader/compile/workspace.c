#include "compile/workspace.h"

#include "base/fatal.h"
#include "base/files.h"
#include "syntax/expanded_source.h"
#include "toolchain/toolchain.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

void workspace_put(const workspace *space, const char *name, const char *bytes, gssize size)
{
    g_autofree char *path = files_join(space->folder, name);
    files_write(path, bytes, size < 0 ? strlen(bytes) : (size_t)size);
    must(g_chmod(path, 0644) == 0, "share", path);
}

void workspace_keep(const workspace *space, const char *name, const char *path)
{
    g_autofree char *built = files_join(space->folder, name);
    if (files_exist(built))
        must(files_try_copy(built, path), "write", path);
}

bool workspace_has(const workspace *space, const char *name)
{
    g_autofree char *path = files_join(space->folder, name);
    return files_exist(path);
}

GString *workspace_read(const workspace *space, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, space->folder);
    GString *bytes = files_try_read(path, SIZE_MAX);
    return bytes ? bytes : g_string_new(NULL);
}

/* A name that is a file for one #include, and a folder for another, is left to the compiler. */
static void put_in_folders(const workspace *space, const char *name, const char *bytes, size_t size)
{
    g_autofree char *path = g_canonicalize_filename(name, space->folder);
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0755) != 0 || files_is_folder(path))
        return;
    workspace_put(space, name, bytes, (gssize)size);
    for (; strlen(parent) > strlen(space->top); *strrchr(parent, '/') = '\0')
        g_chmod(parent, 0755);
}

static void put_source(const workspace *space, const char *name, const GString *bytes)
{
    /* To gcc, a NUL is a space. */
    g_autofree char *text = g_memdup2(bytes->str, bytes->len + 1);
    for (char *nul = text; (nul += strlen(nul)) < text + bytes->len;)
        *nul = ' ';
    g_autofree char *anchored = expanded_anchor_lines(text);
    put_in_folders(space, name, anchored ? anchored : bytes->str,
                   anchored ? strlen(anchored) : bytes->len);
}

/* Writes a file at `sought` that only includes `name`, or the course's header if `name` is NULL. */
static void put_detour(const workspace *space, const char *sought, const char *name)
{
    g_autofree char *way = name ? submission_way(sought, name) : NULL;
    g_autofree char *line = way ? g_strdup_printf("#include \"%s\"\n", way)
                                : g_strdup_printf("#include <%s>\n", files_base(sought));
    if (!workspace_has(space, sought))
        put_in_folders(space, sought, line, strlen(line));
}

static guint levels_above(GHashTable *names)
{
    guint most = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (char *name; g_hash_table_iter_next(&each, (void **)&name, NULL);)
        most = MAX(most, strspn(name, "./") / strlen("../"));
    return most;
}

/* Makes the main file's folder, deep enough that every name with ../ stays under `top`. */
static char *make_folder(const submission *work, const char *top)
{
    GString *folder = g_string_new(top);
    guint depth = MAX(levels_above(work->includes), levels_above(work->detours));
    for (guint i = 0; i < depth; i++)
        g_string_append(folder, "/" OUTER_FOLDER);
    files_make_folder(folder->str);
    /* A program finds the runtime in a folder beside its own. */
    g_autofree char *link = files_join(folder->str, "../kit");
    must(depth == 0 || symlink(sandbox_shared_folder(), link) == 0, "make", link);
    return g_string_free(folder, FALSE);
}

workspace *workspace_new(const submission *work, machine_trouble *shared)
{
    workspace *space = g_new(workspace, 1);
    char *top = sandbox_new_folder();
    *space = (workspace){work, make_folder(work, top), top,
                         shared ? g_rc_box_acquire(shared) : g_rc_box_new0(machine_trouble)};
    put_source(space, SOURCE_NAME, work->source);
    GHashTableIter each;
    g_hash_table_iter_init(&each, work->includes);
    for (void *name, *bytes; g_hash_table_iter_next(&each, &name, &bytes);)
        put_source(space, name, bytes);
    g_hash_table_iter_init(&each, work->detours);
    for (void *sought, *name; g_hash_table_iter_next(&each, &sought, &name);)
        put_detour(space, sought, name);
    /* The course's files are compiled beside the main file, and include the student's files by name
     * alone, with no folders. So each gets a file of that name which leads to it. The course's main
     * takes the place of the student's. */
    if (work->name && !workspace_has(space, work->name))
        workspace_put(
            space, work->name,
            "#define main __rpskit_students_main\n#include \"" SOURCE_NAME "\"\n#undef main\n", -1);
    g_hash_table_iter_init(&each, work->includes);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        put_detour(space, files_base(name), name);
    return space;
}

static void clear_trouble(void *met)
{
    g_free(((machine_trouble *)met)->what);
}

void workspace_free(workspace *space)
{
    g_clear_pointer(&space->pool, sandbox_pool_free);
    files_remove(space->top);
    g_free(space->top);
    g_free(space->folder);
    g_rc_box_release_full(space->trouble, clear_trouble);
    g_free(space);
}

static bool succeeded(const sandbox_outcome *outcome)
{
    return outcome->end == SANDBOX_EXITED && outcome->code == 0;
}

static sandbox_outcome *run_tool(const workspace *space, GPtrArray *command)
{
    sandbox_outcome *outcome = toolchain_run(command, space->folder);
    if (outcome->trouble)
        machine_trouble_note(space->trouble, true, "%s %s", files_base(command->pdata[0]),
                             outcome->trouble);
    return outcome;
}

sandbox_outcome *workspace_run_tool(const workspace *space, GPtrArray *command)
{
    sandbox_outcome *outcome = run_tool(space, command);
    if (!succeeded(outcome))
        machine_trouble_note(space->trouble, false, "%s failed: %.200s",
                             files_base(command->pdata[0]), outcome->errors->str);
    return outcome;
}

sandbox_outcome *workspace_try_tool(const workspace *space, GPtrArray *command, GString *printed)
{
    g_autoptr(sandbox_outcome) outcome = run_tool(space, command);
    if (printed)
        g_string_append(printed, outcome->output->str);
    return succeeded(outcome) ? NULL : g_steal_pointer(&outcome);
}

sandbox_outcome *workspace_make(const workspace *space, GPtrArray *command, const char *output,
                                GString *warnings)
{
    command_add(command, "-o", output, NULL);
    g_autoptr(sandbox_outcome) outcome = run_tool(space, command);
    if (!succeeded(outcome))
        return g_steal_pointer(&outcome);
    if (warnings)
        g_string_append(warnings, outcome->errors->str);
    /* The linker cannot make its output executable. Landlock does not confine chmod, so the filter
     * refuses that call. */
    g_autofree char *path = files_join(space->folder, output);
    must(g_chmod(path, 0755) == 0, "find", path);
    return NULL;
}

const char *workspace_source(const workspace *space, const char *as_given)
{
    g_autofree char *name = submission_follow("", as_given);
    const GString *bytes = strcmp(name, SOURCE_NAME) == 0
                               ? space->work->source
                               : g_hash_table_lookup(space->work->includes, name);
    return bytes ? bytes->str : NULL;
}

char *workspace_shown_name(const workspace *space, const char *as_given)
{
    g_autofree char *name = submission_follow("", as_given);
    const submitted_file *file = strcmp(name, SOURCE_NAME) == 0
                                     ? space->work->file
                                     : g_hash_table_lookup(space->work->placed, name);
    return text_safe(file ? file->shown : name);
}

void workspace_quote(const workspace *space, finding *found)
{
    g_autofree char *name = g_steal_pointer(&found->file);
    const char *source = name ? workspace_source(space, name) : NULL;
    if (!source) {
        found->line = 0;
        return;
    }
    found->file = workspace_shown_name(space, name);
    g_auto(GStrv) lines = text_lines(source);
    if (found->line >= 1 && (guint)found->line <= g_strv_length(lines))
        found->code = text_brief(g_strstrip(g_strdelimit(lines[found->line - 1], "\t", ' ')), 120);
}

finding *workspace_place(const workspace *space, const char *file, int line)
{
    finding *place = finding_new(NULL, "%s", "");
    place->file = g_strdup(file);
    place->line = line;
    workspace_quote(space, place);
    return place;
}
