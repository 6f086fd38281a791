#include "rps/player.h"

#include "base/files.h"
#include "compile/support.h"
#include "compile/toolchain.h"
#include "course/course.h"
#include "explain/build.h"

/* A strategy is linked in the shape that runtime/image.c copies: two segments, bound at once. */
#define LIBRARY_OPTIONS "-shared -nostartfiles -Wl,-z,now,-z,relro,-z,noseparate-code,-Bsymbolic"
#define EXPORTS_NAME "exports.map"

static char *plain_host, *sanitized_host, *bots;

static void build_hosts(void)
{
    /* The bots too, since a main left in a strategy may have a table of them. */
    g_autofree char *source = kit_path("assignments/include/bots.c");
    /* Linked with the sanitizer, for the strategy's sake, but not itself instrumented. */
    g_autofree char *object =
        support_build(NULL, "-r", PATHS(source),
                      "rps/runtime/host.c rps/runtime/image.c rps/runtime/dice.c " RUNTIME_FILES);
    plain_host = support_build(NULL, "-no-pie -rdynamic -Wl,-z,now -ldl", PATHS(object), "");
    sanitized_host = support_build(NULL, "-no-pie -rdynamic -ldl " SANITIZE, PATHS(object), "");
    bots = support_build(NULL, "-fPIC " LIBRARY_OPTIONS, PATHS(source), "");
}

const char *player_host(bool sanitized)
{
    if (!bots)
        build_hosts();
    return sanitized ? sanitized_host : plain_host;
}

const char *player_bots(void)
{
    player_host(false);
    return bots;
}

static finding *build_library(const workspace *space, GPtrArray *command, const char *name)
{
    workspace_put(space, EXPORTS_NAME, "{ global: student_player; local: *; };\n", -1);
    command_add_words(command, LIBRARY_OPTIONS " -Wl,--version-script=" EXPORTS_NAME);
    return explain_build(space, workspace_link(space, command, name));
}

static finding *build_plain(const workspace *space)
{
    g_autoptr(GPtrArray) command = workspace_command(space);
    command_add_words(command, "-O2 -g1 -w -Wl,-z,defs " PLAYER_OPTIONS);
    strings_extend(command, space->built);
    return build_library(space, command, PLAIN_LIBRARY);
}

finding *player_link(const workspace *space)
{
    g_autoptr(GPtrArray) command = toolchain_command();
    strings_extend(command, space->objects);
    finding *problem = build_plain(space);
    return problem ? problem : build_library(space, command, CHECKED_LIBRARY);
}

finding *player_build(const submission *work, const char *library_path)
{
    if (work->problem)
        return finding_copy(work->problem);
    g_autoptr(workspace) space = workspace_new(work, false);
    finding *problem = explain_compile(space);
    problem = problem ? problem : build_plain(space);
    workspace_require_no_trouble(space);
    workspace_keep(space, PLAIN_LIBRARY, library_path);
    return problem;
}
