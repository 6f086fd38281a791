#include "rps/player_build.h"

#include "base/files.h"
#include "compile/link.h"
#include "compile/run_built_program.h"
#include "course/course.h"
#include "explain/build_failure.h"
#include "toolchain/support_code.h"
#include "toolchain/toolchain.h"

/* A strategy is linked in the shape that runtime/strategy_copies.c copies: two segments, bound at
 * once. */
#define LIBRARY_OPTIONS "-shared -nostartfiles -Wl,-z,now,-z,relro,-z,noseparate-code,-Bsymbolic"
#define EXPORTS_NAME "exports.map"

static char *plain_host, *sanitized_host, *bots;

static void build_hosts(void)
{
    /* The host includes the bots, since a main left in a strategy may have a table of them. */
    g_autofree char *source = kit_path("assignments/include/bots.c");
    /* Linked with the sanitizer, for the strategy's sake, but not itself instrumented. */
    g_autofree char *object = support_build(
        NULL, "-r", PATHS(source),
        "rps/runtime/player_host.c rps/runtime/strategy_copies.c rps/runtime/random.c "
        "rps/runtime/clock.c rps/runtime/dev_urandom_and_null.c");
    plain_host = support_build_program(object, false);
    sanitized_host = support_build_program(object, true);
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

static finding *build_library(const build *made, GPtrArray *command, const char *name)
{
    workspace_put(made->space, EXPORTS_NAME,
                  "{ global: student_player; __rpskit_moat; __gcov_dump; local: *; };\n", -1);
    workspace_put(made->space, "moat.ld",
                  "SECTIONS { .moat : { __rpskit_moat = .; " LINK_MOAT " } } INSERT AFTER .bss;\n",
                  -1);
    /* Unused functions are dropped, so whatever a leftover main calls need not exist. */
    command_add_words(command, LIBRARY_OPTIONS
                      " -Wl,--gc-sections,-T,moat.ld,--version-script=" EXPORTS_NAME);
    return explain_build(made->space, link_command(made, command, name));
}

static finding *build_plain(const build *made)
{
    g_autoptr(GPtrArray) command = build_command(made);
    command_add_words(
        command,
        "-O2 -fwrapv -fno-aggressive-loop-optimizations -g1 -w -Wl,-z,defs " PLAYER_OPTIONS);
    g_ptr_array_extend_and_steal(command, build_write_plain(made));
    return build_library(made, command, PLAIN_LIBRARY);
}

finding *player_link(const build *made, G_GNUC_UNUSED const test_suite *suite)
{
    g_autoptr(GPtrArray) command = toolchain_command();
    strings_extend(command, made->objects);
    finding *problem = build_plain(made);
    return problem ? problem : build_library(made, command, CHECKED_LIBRARY);
}

finding *player_build(submission *work, const char *library_path)
{
    if (work->problem)
        return finding_copy(work->problem);
    g_autoptr(build) made = build_new(work, (build_options){0});
    finding *problem = build_compile(made) ? build_plain(made) : explain_compile(made);
    run_require_no_trouble(made);
    workspace_keep(made->space, PLAIN_LIBRARY, library_path);
    return problem;
}
