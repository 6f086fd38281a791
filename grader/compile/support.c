#include "compile/support.h"

#include "base/embedded.h"
#include "base/fatal.h"
#include "base/files.h"
#include "compile/toolchain.h"
#include "course/course.h"
#include "course/result.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>

enum { SEAL_LENGTH = 32 };

static char *runtime, *plain_host, *sanitized_host, *bots;
static GHashTable *drivers;

static bool is_runtime_file(const embedded_file *file)
{
    return text_matches("(^|/)(runtime|sandbox)/", file->name);
}

/* The folder in which the embedded runtime is laid out, as it is in the kit. */
static char *unpack_runtime(void)
{
    char *folder = files_join(temp_root(), "source");
    for (const embedded_file *file = embedded_files; file->name; file++) {
        g_autofree char *path = files_join(folder, file->name);
        g_autofree char *parent = g_path_get_dirname(path);
        files_make_folder(parent);
        if (is_runtime_file(file))
            files_write_text(path, file->text);
    }
    return folder;
}

static char *cache_key(const char *options, const char *const *sources, const char *runtime_names)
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
    g_autoptr(GPtrArray) command = toolchain_command();
    EACH (char, word, command)
        if (!g_str_has_prefix(word, temp_root()))
            g_checksum_update(checksum, (const guchar *)word, -1);
    g_autofree char *settings = g_strjoin(" ", toolchain_version(), options, runtime_names, NULL);
    g_checksum_update(checksum, (const guchar *)settings, -1);
    return g_strconcat(g_checksum_get_string(checksum), ".o", NULL);
}

/* Returns why it failed, or NULL. */
static char *compile(const char *options, const char *const *sources, const char *runtime_names,
                     const char *output)
{
    g_autoptr(GPtrArray) command = toolchain_command();
    g_autofree char *folder = unpack_runtime();
    g_auto(GStrv) names = g_strsplit(runtime_names, " ", -1);
    command_add(command, "-O2", "-D_GNU_SOURCE", "-I", folder, "-o", output, NULL);
    for (const char *const *source = sources; *source; source++)
        command_add(command, *source, NULL);
    for (char **name = names; *name; name++)
        strings_add(command, "%s/%s", folder, *name);
    command_add_words(command, options);
    g_autofree char *errors = NULL;
    g_autofree char *printed = command_run(command, folder, &errors);
    g_auto(GStrv) first = text_match(".*(rror|cannot|undefined).*", errors);
    if (!printed)
        return g_strdup_printf("cannot compile %s: %s", *sources ? *sources : "the runtime",
                               first     ? first[0]
                               : *errors ? errors
                                         : "the compiler stopped without a word");
    must(g_chmod(output, 0755) == 0, "share", output);
    return NULL;
}

/* A cached file ends with a hash of the rest. The linker would take one that a crash had emptied.
 */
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

/* `sources` are paths, and `runtime_names` are files of runtime/. A failure becomes the problem of
 * `task`, or is fatal if that is NULL. */
static char *build(assignment *task, const char *options, const char *const *sources,
                   const char *runtime_names)
{
    g_autofree char *name = cache_key(options, sources, runtime_names);
    g_autofree char *cache = files_join(g_get_user_cache_dir(), "rpskit");
    g_autofree char *cached = files_join(cache, name);
    char *built = files_join(sandbox_shared_folder(), name);
    if (files_exist(built) || copy_sealed(cached, built, true))
        return built;
    g_autofree char *failure = compile(options, sources, runtime_names, built);
    if (failure && !task)
        fatal("%s", failure);
    if (failure)
        assignment_reject(task, "%s", failure);
    else if (g_mkdir_with_parents(cache, 0700) == 0)
        copy_sealed(built, cached, false);
    return built;
}

#define PATHS(...) ((const char *const[]){__VA_ARGS__, NULL})

const char *support_runtime(void)
{
    if (!runtime)
        runtime = build(NULL, "-r", PATHS(NULL),
                        "runtime/report.c runtime/console.c runtime/scan.c runtime/clock.c");
    return runtime;
}

static void prepare_hosts(void)
{
    static const char own[] = "rps/runtime/host.c rps/runtime/image.c rps/runtime/dice.c "
                              "runtime/report.c runtime/console.c runtime/scan.c runtime/clock.c";
    /* The bots too, since a main left in a strategy may have a table of them. */
    g_autofree char *source = kit_path("assignments/include/bots.c");
    /* Linked with the sanitizer, for the strategy's sake, but not itself instrumented. */
    g_autofree char *object = build(NULL, "-r", PATHS(source), own);
    plain_host = build(NULL, "-no-pie -rdynamic -Wl,-z,now -ldl", PATHS(object), "");
    sanitized_host = build(NULL, "-no-pie -rdynamic -ldl " SANITIZE, PATHS(object), "");
    bots = build(NULL, "-fPIC " LIBRARY_OPTIONS, PATHS(source), "");
}

bool support_try_prepare(assignment *task)
{
    support_runtime();
    assignment_load_cases(task);
    drivers = drivers ? drivers : g_hash_table_new(NULL, NULL);
    EACH (test_suite, suite, task->suites) {
        if (!task->problem && suite->kind == SUITE_STRATEGY && !plain_host)
            prepare_hosts();
        if (!task->problem && suite->kind == SUITE_DRIVER && !support_driver(suite))
            g_hash_table_insert(drivers, suite,
                                build(task, "-r -fsanitize-recover=address " SANITIZE,
                                      (const char *const *)suite->drivers, "runtime/driver.c"));
    }
    return !task->problem;
}

void support_prepare(assignment *task)
{
    support_try_prepare(task);
    assignment_require_sound(task);
}

char *support_build_companion(const assignment *task)
{
    return build(NULL, "-r", (const char *const *)task->run_with,
                 "runtime/report.c runtime/scan.c");
}

const char *support_driver(const test_suite *suite)
{
    return g_hash_table_lookup(drivers, suite);
}

const char *support_host(bool sanitized)
{
    return sanitized ? sanitized_host : plain_host;
}

const char *support_bots(void)
{
    return bots;
}
