#include "build/toolchain.h"

#include "model/course.h"
#include "model/fatal.h"
#include "model/files.h"
#include "model/result.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

enum { TOOL_CPU_SECONDS = 20 };

static char *compiler;
static char *version;
static int major_version;
static char *include_folder;
static char *path_setting;
static char *runtime, *plain_host, *sanitized_host, *bots;
static GHashTable *drivers;

static bool try_compiler(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    g_autofree char *printed = NULL;
    if (!path || !g_spawn_sync(NULL, (char *[]){path, "-dumpfullversion", NULL}, NULL,
                               G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &printed, NULL, NULL, NULL))
        return false;
    int major = (int)g_ascii_strtoll(printed, NULL, 10);
    if (major <= major_version)
        return false;
    g_free(compiler);
    g_free(version);
    compiler = g_canonicalize_filename(path, NULL);
    version = g_strconcat("gcc ", g_strstrip(printed), NULL);
    major_version = major;
    return toolchain_fills_variables();
}

/* Confined tools cannot read the kit, so they get a copy of its headers. The folders are named as
 * the kit's are, so that "../../assignments/include/x.h" finds them too. */
static void share_headers(void)
{
    g_autofree char *parent = files_join(sandbox_shared_folder(), "assignments");
    include_folder = files_join(parent, "include");
    files_make_folder(include_folder);
    must(g_chmod(parent, 0755) == 0 && g_chmod(include_folder, 0755) == 0, "share", parent);
    EACH (char, course, course_folders()) {
        g_autofree char *folder = files_join(course, "assignments/include");
        g_autoptr(GPtrArray) names = files_list(folder);
        EACH (char, name, names) {
            g_autofree char *from = files_join(folder, name);
            g_autofree char *to = files_join(include_folder, name);
            if (g_str_has_suffix(name, ".h") && !files_exist(to))
                must(files_try_copy(from, to), "copy", from);
        }
    }
}

const char *toolchain_version(void)
{
    return version;
}

bool toolchain_fills_variables(void)
{
    return major_version >= 12;
}

void command_add(GPtrArray *command, ...)
{
    va_list words;
    va_start(words, command);
    for (const char *word; (word = va_arg(words, const char *));)
        g_ptr_array_add(command, g_strdup(word));
    va_end(words);
}

void command_add_words(GPtrArray *command, const char *options)
{
    g_auto(GStrv) words = g_strsplit(options, " ", -1);
    for (char **word = words; *word; word++)
        command_add(command, *word, NULL);
}

GPtrArray *toolchain_command(void)
{
    GPtrArray *command = strings_new();
    command_add(command, compiler, "-std=gnu17", "-pipe", "-I", include_folder, "-U_FORTIFY_SOURCE",
                "-fno-stack-protector", "-fwrapv", "-fgnu89-inline", "-fno-strict-aliasing",
                "-ffunction-sections", "-fdata-sections", NULL);
    if (toolchain_fills_variables())
        command_add(command, "-ftrivial-auto-var-init=pattern", NULL);
    /* gcc 14 turns several warnings into errors, and warnings cost nothing. */
    if (major_version >= 14)
        command_add(command, "-fpermissive", NULL);
    return command;
}

sandbox_outcome *toolchain_run(GPtrArray *command, const char *folder)
{
    const char *environment[] = {path_setting, "LC_ALL=C", "TMPDIR=.", "CCACHE_DISABLE=1", NULL};
    g_ptr_array_add(command, NULL);
    return sandbox_run(&(sandbox_spec){.role = SANDBOX_TOOL,
                                       .argv = (const char *const *)command->pdata,
                                       .environment = environment,
                                       .folder = folder,
                                       .cpu_seconds = TOOL_CPU_SECONDS,
                                       .memory = 1024 * MEGABYTE,
                                       .keep_output = true,
                                       .output_limit = 32 * MEGABYTE});
}

static char *cache_key(const char *options, GPtrArray *sources)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_autofree char *runtime_folder = kit_path("grader/runtime");
    g_autofree char *kernel = kit_path("grader/sandbox/kernel.h");
    g_autofree char *descriptors = kit_path("grader/sandbox/descriptors.h");
    const char *inputs[] = {runtime_folder, kernel, descriptors, include_folder};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
        files_digest(checksum, inputs[i]);
    EACH (char, source, sources) {
        files_digest(checksum, source);
        g_autofree char *folder = g_path_get_dirname(source);
        g_autoptr(GPtrArray) names = files_list(folder);
        EACH (char, name, names) {
            g_autofree char *header = files_join(folder, name);
            if (g_str_has_suffix(name, ".h") && strcmp(folder, runtime_folder) != 0)
                files_digest(checksum, header);
        }
    }
    g_autofree char *settings = g_strjoin(" ", RPSKIT_VERSION, compiler, version, options, NULL);
    g_checksum_update(checksum, (const guchar *)settings, -1);
    return g_strdup(g_checksum_get_string(checksum));
}

/* Returns why it failed, or NULL. */
static char *compile_support(const char *options, GPtrArray *sources, const char *output)
{
    g_autoptr(GPtrArray) command = toolchain_command();
    g_autofree char *grader = kit_path("grader");
    command_add(command, "-O2", "-D_GNU_SOURCE", "-I", grader, "-o", output, NULL);
    EACH (char, source, sources)
        command_add(command, source, NULL);
    command_add_words(command, options);
    g_ptr_array_add(command, NULL);
    g_autofree char *errors = NULL;
    int status = 1;
    g_spawn_sync(NULL, (char **)command->pdata, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, &errors,
                 &status, NULL);
    g_auto(GStrv) first = errors ? text_match(".*(error|cannot|undefined).*", errors) : NULL;
    if (status != 0)
        return g_strdup_printf("cannot compile %s: %s", (char *)sources->pdata[0],
                               first ? first[0] : version);
    must(g_chmod(output, 0755) == 0, "share", output);
    return NULL;
}

/* Takes `sources`. What is built is kept in the user's cache folder, which is safe to delete. A
 * failure becomes the problem of `task`, or is fatal if that is NULL. */
static char *build_for(assignment *task, const char *options, GPtrArray *sources)
{
    g_autoptr(GPtrArray) owned = sources;
    g_autofree char *key = cache_key(options, owned);
    g_autofree char *name = g_strconcat(key, ".o", NULL);
    g_autofree char *cache = files_join(g_get_user_cache_dir(), "rpskit");
    g_autofree char *cached = files_join(cache, name);
    char *built = files_join(sandbox_shared_folder(), name);
    if (!files_try_copy(cached, built)) {
        g_autofree char *failure = compile_support(options, owned, built);
        if (failure && !task)
            fatal("%s", failure);
        if (failure)
            assignment_reject(task, "%s", failure);
        g_mkdir_with_parents(cache, 0700);
        files_try_copy(built, cached);
    }
    return built;
}

static char *build_support(const char *options, GPtrArray *sources)
{
    return build_for(NULL, options, sources);
}

static GPtrArray *runtime_sources(const char *names)
{
    GPtrArray *sources = strings_new();
    g_autofree char *folder = kit_path("grader/runtime");
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++)
        g_ptr_array_add(sources, files_join(folder, *name));
    return sources;
}

void toolchain_init(void)
{
    const char *chosen = g_getenv("RPSKIT_CC");
    if (chosen)
        try_compiler(chosen);
    else if (!try_compiler("gcc"))
        try_compiler("gcc-12");
    if (!compiler)
        fatal("cannot run %s: install gcc, or name one in RPSKIT_CC", chosen ? chosen : "gcc");
    g_autofree char *real = realpath(compiler, NULL);
    g_autofree char *bin = g_path_get_dirname(real);
    g_autofree char *prefix = g_path_get_dirname(bin);
    path_setting = g_strdup_printf("PATH=%s:/usr/bin:/bin", bin);
    sandbox_init(prefix);
    share_headers();
    drivers = g_hash_table_new(NULL, NULL);
    runtime = build_support("-r", runtime_sources("report.c console.c scan.c chance.c"));
}

static void prepare_hosts(void)
{
    GPtrArray *sources = runtime_sources("host.c image.c");
    /* The bots too, since a main left in a strategy may have a table of them. */
    g_autofree char *bots_source = kit_path("assignments/include/bots.c");
    command_add(sources, bots_source, runtime, NULL);
    plain_host = build_support("-no-pie -rdynamic -Wl,-z,now", g_ptr_array_ref(sources));
    /* Linked with the sanitizer, for the strategy's sake, but not itself instrumented. */
    g_autofree char *object = build_support("-r", sources);
    sources = strings_new();
    command_add(sources, object, NULL);
    sanitized_host = build_support("-no-pie -rdynamic " SANITIZE, sources);
    sources = strings_new();
    command_add(sources, bots_source, NULL);
    bots = build_support("-fPIC " LIBRARY_OPTIONS, sources);
}

bool toolchain_try_prepare(assignment *task)
{
    assignment_load_cases(task);
    EACH (test_suite, suite, task->suites) {
        if (task->problem)
            break;
        if (suite->kind == SUITE_STRATEGY && !plain_host)
            prepare_hosts();
        if (suite->kind != SUITE_DRIVER || toolchain_driver(suite))
            continue;
        GPtrArray *sources = runtime_sources("driver.c");
        for (int i = 0; suite->drivers[i]; i++)
            g_ptr_array_insert(sources, i, g_strdup(suite->drivers[i]));
        g_hash_table_insert(drivers, suite,
                            build_for(task, "-r -fsanitize-recover=address " SANITIZE, sources));
    }
    return !task->problem;
}

void toolchain_prepare(assignment *task)
{
    toolchain_try_prepare(task);
    assignment_require_sound(task);
}

char *toolchain_build_companion(const assignment *task)
{
    GPtrArray *sources = runtime_sources("report.c scan.c");
    for (int i = 0; task->run_with[i]; i++)
        g_ptr_array_insert(sources, i, g_strdup(task->run_with[i]));
    return build_support("-r", sources);
}

char *toolchain_gcov(void)
{
    g_auto(GStrv) parts = text_match("^(.*)gcc([^/]*)$", compiler);
    return parts ? g_strconcat(parts[1], "gcov", parts[2], NULL) : g_strdup("/usr/bin/gcov");
}

const char *toolchain_runtime(void)
{
    return runtime;
}

const char *toolchain_driver(const test_suite *suite)
{
    return g_hash_table_lookup(drivers, suite);
}

const char *toolchain_host(bool sanitized)
{
    return sanitized ? sanitized_host : plain_host;
}

const char *toolchain_bots(void)
{
    return bots;
}
