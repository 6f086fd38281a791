#include "toolchain/support_code.h"

#include "base/embedded.h"
#include "base/fatal.h"
#include "base/files.h"
#include "course/kinds.h"
#include "course/result.h"
#include "toolchain/environment_variables.h"
#include "toolchain/provided_files.h"
#include "toolchain/toolchain.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { SEAL_LENGTH = 32 };

/* Programs and the kit's own files are in folders side by side. */
#define RUNTIME_NAME "librpskit.so"
#define RUNTIME_OPTIONS                                                                            \
    "-shared -fPIC -fvisibility=hidden -fno-builtin -static-libgcc "                               \
    "-Wl,-soname,$ORIGIN/../kit/" RUNTIME_NAME

static bool is_runtime_file(const embedded_file *file)
{
    return text_matches("(^|/)(runtime|sandbox)/", file->name);
}

/* The folder in which the embedded runtime is laid out, as it is in the kit. */
static char *unpack_runtime(void)
{
    char *folder = files_join(files_temp_root(), "source");
    for (const embedded_file *file = embedded_files; file->name; file++) {
        g_autofree char *path = files_join(folder, file->name);
        g_autofree char *parent = g_path_get_dirname(path);
        files_make_folder(parent);
        if (is_runtime_file(file))
            files_write_text(path, file->text);
    }
    return folder;
}

static GPtrArray *command_for(const assignment *task)
{
    GPtrArray *command = toolchain_command();
    if (task)
        provided_add_options(command, task);
    /* The standard in a course's flags is for its students. */
    command_add(command, "-std=gnu17", NULL);
    return command;
}

static char *cache_key(const assignment *task, GPtrArray *options, const char *const *sources,
                       const char *embedded)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    for (const embedded_file *file = embedded_files; file->name; file++)
        if (is_runtime_file(file))
            g_checksum_update(checksum, (const guchar *)file->text, -1);
    files_digest(checksum, toolchain_include_folder());
    for (; *sources; sources++) {
        files_digest(checksum, *sources);
        g_autofree char *folder = g_path_get_dirname(*sources);
        g_autoptr(GPtrArray) names = files_list(folder);
        EACH (char, name, names) {
            g_autofree char *neighbour = files_join(folder, name);
            if (text_matches("\\.[ch]$", name))
                files_digest(checksum, neighbour);
        }
    }
    g_autoptr(GPtrArray) command = command_for(task);
    g_autofree char *headers = task ? provided_folder(task) : NULL;
    if (headers)
        files_digest(checksum, headers);
    strings_extend(command, options);
    EACH (char, word, command)
        if (!strstr(word, files_temp_root()))
            g_checksum_update(checksum, (const guchar *)word, -1);
    g_autofree char *settings = g_strjoin(" ", toolchain_identity(), embedded, NULL);
    g_checksum_update(checksum, (const guchar *)settings, -1);
    return g_strconcat(g_checksum_get_string(checksum), ".o", NULL);
}

static void run_and_free(void *command, void *folder)
{
    g_free(command_run(command, folder, NULL));
    g_ptr_array_unref(command);
}

/* The kit's own files are compiled on every core, since a student's first grade waits for them.
 * Returns their objects. A file that failed is returned as its source, so that the link compiles it
 * again and shows the error. */
static GPtrArray *compile_parts(GPtrArray *start, GPtrArray *options, char *folder, char **names)
{
    GThreadPool *pool =
        g_thread_pool_new(run_and_free, folder, (int)g_get_num_processors(), FALSE, NULL);
    GPtrArray *parts = strings_new();
    for (char **name = names; *name; name++) {
        GPtrArray *command = strings_new();
        strings_add(parts, "%s/%s.o", folder, *name);
        files_remove(parts->pdata[parts->len - 1]);
        strings_extend(command, start);
        strings_extend(command, options);
        command_add(command, "-c", *name, "-o", parts->pdata[parts->len - 1], NULL);
        g_thread_pool_push(pool, command, NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    EACH (char, path, parts)
        if (!files_exist(path))
            path[strlen(path) - strlen(".o")] = '\0';
    return parts;
}

/* Returns why it failed, or NULL. */
static char *compile(const assignment *task, GPtrArray *options, const char *const *sources,
                     const char *embedded, const char *output)
{
    g_autoptr(GPtrArray) command = command_for(task);
    g_autofree char *folder = unpack_runtime();
    g_auto(GStrv) names = g_strsplit(embedded, " ", -1);
    command_add(command, "-O2", "-fwrapv", "-D_GNU_SOURCE", "-I", folder,
                toolchain_fill_option("uninitialized"), NULL);
    g_autoptr(GPtrArray) parts = compile_parts(command, options, folder, names);
    command_add(command, "-o", output, NULL);
    for (const char *const *source = sources; *source; source++)
        command_add(command, *source, NULL);
    strings_extend(command, parts);
    strings_extend(command, options);
    g_autofree char *errors = NULL;
    g_autofree char *printed = command_run(command, folder, &errors);
    g_auto(GStrv) first = text_match(".*(rror|cannot|undefined|multiple definition).*", errors);
    if (!printed)
        return g_strdup_printf("cannot compile %s: %s", *sources ? *sources : "the runtime",
                               first     ? first[0]
                               : *errors ? errors
                                         : "the compiler stopped without a word");
    must(g_chmod(output, 0755) == 0, "share", output);
    return NULL;
}

/* A cached file ends with a seal, a hash of the rest, since the linker would accept a file that a
 * crash had emptied. This checks the seal of `from` if `is_sealed`, and otherwise adds one. */
static bool copy_sealed(const char *from, const char *to, bool is_sealed)
{
    g_autoptr(GString) bytes = files_try_read(from, SIZE_MAX);
    if (!bytes || bytes->len <= SEAL_LENGTH)
        return false;
    size_t size = bytes->len - (is_sealed ? SEAL_LENGTH : 0);
    g_autofree char *seal = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)bytes->str, size);
    if (!is_sealed)
        g_string_append(bytes, seal);
    return strcmp(bytes->str + size, seal) == 0 && files_try_write_program(to, bytes);
}

static char *build_with(assignment *task, GPtrArray *options, const char *const *sources,
                        const char *embedded)
{
    toolchain_init();
    g_autofree char *name = cache_key(task, options, sources, embedded);
    g_autofree char *cached = files_cache_path(name);
    char *built = files_join(sandbox_shared_folder(), name);
    if (files_exist(built) || copy_sealed(cached, built, true))
        return built;
    g_autofree char *failure = compile(task, options, sources, embedded, built);
    if (failure && !task)
        fatal("%s", failure);
    if (failure)
        assignment_reject(task, "%s", failure);
    else
        copy_sealed(built, cached, false);
    return built;
}

char *support_build(assignment *task, const char *options, const char *const *sources,
                    const char *embedded)
{
    g_autoptr(GPtrArray) words = strings_new();
    command_add_words(words, options);
    return build_with(task, words, sources, embedded);
}

/* Builds the embedded files that match into a library, which programs find by its name. */
static char *build_library(const char *name, const char *options, const char *files)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (const embedded_file *file = embedded_files; file->name; file++)
        if (text_matches(files, file->name))
            strings_add(names, "%s", file->name);
    g_autofree char *all = strings_join(names, " ");
    g_autofree char *built = support_build(NULL, options, PATHS(NULL), all);
    char *path = files_join(sandbox_shared_folder(), name);
    must(rename(built, path) == 0, "make", path);
    return path;
}

static const char *runtime(void)
{
    static char *path;
    if (!path)
        path = build_library(RUNTIME_NAME, RUNTIME_OPTIONS, "^runtime/(?!driver)\\w+\\.c$");
    return path;
}

static void prepare_for_commands(void)
{
    static char *path;
    if (!path)
        path = build_library(ENVIRONMENT_LIBRARY, "-shared -fPIC",
                             "^runtime/(users_and_groups|sanitizer_options|commands/\\w+)\\.c$");
}

void support_prepare_runtime(void)
{
    runtime();
}

void support_add_runtime(GPtrArray *command, bool is_sanitized)
{
    command_add(command, "-Wl,--push-state,--no-as-needed", runtime(),
                is_sanitized ? "-lasan" : NULL, NULL);
    command_add(command, "-Wl,--pop-state", NULL);
}

char *support_build_program(const char *object, bool is_sanitized)
{
    g_autoptr(GPtrArray) options = strings_new();
    command_add_words(options, "-no-pie -rdynamic -Wl,-z,now");
    support_add_runtime(options, is_sanitized);
    return build_with(NULL, options, PATHS(object), "");
}

void support_build_both(assignment *task, const char *options, const char *const *sources,
                        const char *embedded, char **objects)
{
    g_autofree char *checked = g_strconcat(options, " -fsanitize-recover=address " SANITIZE, NULL);
    objects[0] = support_build(task, checked, sources, embedded);
    objects[1] = support_build(task, options, sources, embedded);
}

static void build_provided(assignment *task)
{
    g_autoptr(GPtrArray) ahead = g_ptr_array_new();
    for (char **path = task->provided; *path; path++)
        if (!provided_needs_students(task, *path))
            g_ptr_array_add(ahead, *path);
    g_ptr_array_add(ahead, NULL);
    if (ahead->len > 1)
        support_build_both(task, "-r -w -g -O0", (const char *const *)ahead->pdata, "",
                           task->provided_objects);
}

void support_prepare_code(assignment *task)
{
    support_prepare_runtime();
    if (task->problem || task->is_prepared)
        return;
    task->is_prepared = true;
    if (task->target || assignment_has_processes(task))
        prepare_for_commands();
    g_ptr_array_unref(command_for(task));
    build_provided(task);
    EACH (test_suite, suite, task->suites)
        if (!task->problem && suite->kind->prepare)
            suite->kind->prepare(task, suite);
    EACH (rubric_check, check, task->checks)
        if (!task->problem && check->kind->prepare)
            check->kind->prepare(task, check);
}

bool support_try_prepare(assignment *task)
{
    assignment_load_cases(task);
    support_prepare_code(task);
    return !task->problem;
}

void support_prepare(assignment *task)
{
    support_try_prepare(task);
    assignment_require_sound(task);
}

char *support_build_companion(const assignment *task)
{
    return !*task->run_with ? NULL
                            : support_build(NULL, "-r", (const char *const *)task->run_with, "");
}
