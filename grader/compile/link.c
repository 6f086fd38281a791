#include "compile/link.h"

#include "base/files.h"
#include "toolchain/support_code.h"
#include "toolchain/symbols.h"
#include "toolchain/toolchain.h"

#include <string.h>

#define OWN_OBJECTS "*own-*.o"

/* No library may take a student's `int free` or `int syscall` for its own function. These few are
 * libc's variables, which a program may define in order to set them. */
static const char exports[] =
    "{ global: optarg; optind; opterr; optopt; environ; argp_*; error_*; __*; local: *; };\n";

/* The student's variables lie far from a driver's and libc's, and above the sanitizer's records. */
static const char script[] = "SECTIONS {\n"
                             ".own.data ALIGN(0x200000) + 0x200000 : { " OWN_OBJECTS
                             "(.data*..LASAN*) . += 0x1000; " OWN_OBJECTS "(.data .data.*) }\n"
                             ".own.bss : { " OWN_OBJECTS "(.bss .bss.* COMMON) " LINK_MOAT " }\n"
                             "} INSERT AFTER .bss;\n";

/* The linker's time goes on reading libraries, so it is given as few as will do. */
static sandbox_outcome *link_with(const build *made, GPtrArray *start, const char *output,
                                  bool has_maths)
{
    g_autoptr(GPtrArray) command = strings_new();
    strings_extend(command, start);
    command_add_words(command, "-fno-use-linker-plugin -static-libgcc "
                               "-Wl,--build-id=none,--allow-shlib-undefined");
    if (made->options.counts_lines)
        command_add_words(command, "--coverage -Wl,-u,__gcov_dump");
    strings_extend(command, made->space->work->task->link_flags);
    strings_extend(command, made->space->work->libraries);
    command_add(command, has_maths ? "-lm" : NULL, NULL);
    return workspace_make(made->space, command, output, NULL);
}

sandbox_outcome *link_command(const build *made, GPtrArray *command, const char *output)
{
    return workspace_has(made->space, output) ? NULL : link_with(made, command, output, true);
}

/* Adds an object, or a copy whose definitions of `replaced` give way. Returns whether it has a
 * main. */
static bool add_object(const build *made, GPtrArray *command, const char *name, GPtrArray *replaced)
{
    g_autoptr(GString) object = workspace_read(made->space, name);
    g_autofree char *copy = g_strconcat("yielding-", files_base(name), NULL);
    bool yields = symbols_weaken(object, replaced);
    if (yields)
        workspace_put(made->space, copy, object->str, (gssize)object->len);
    command_add(command, yields ? copy : name, NULL);
    return symbols_have(object, SYMBOLS_DEFINED, "main");
}

/* Returns the name of the object, or of a copy whose calls of fork skip __wrap_fork. The wrapper
 * lets a test file fork, but the student's fork must be refused as usual. */
static char *without_fork(const build *made, const char *name)
{
    g_autoptr(GString) object = workspace_read(made->space, name);
    if (!symbols_have(object, SYMBOLS_USED, "fork"))
        return g_strdup(name);
    char *copy = g_strconcat("forkless-", name, NULL);
    g_autoptr(GPtrArray) command = toolchain_tool("objcopy");
    command_add(command, "--redefine-sym", "fork=__real_fork", name, copy, NULL);
    sandbox_outcome_free(workspace_run_tool(made->space, command));
    return copy;
}

/* Whether an object uses a stand-in that only another suite's driver has. */
static bool needs_other_driver(const build *made, const char *name, const GString *driver)
{
    g_autoptr(GString) object = workspace_read(made->space, name);
    g_autoptr(GPtrArray) used = symbols_list(object, SYMBOLS_USED);
    EACH (test_suite, suite, made->space->work->task->suites) {
        g_autoptr(GString) other =
            suite->drivers ? workspace_read(made->space, *suite->support) : g_string_new(NULL);
        g_autoptr(GPtrArray) defined = symbols_list(other, SYMBOLS_DEFINED);
        EACH (char, symbol, used)
            if (strings_contain(defined, symbol) && !symbols_have(driver, SYMBOLS_DEFINED, symbol))
                return true;
    }
    return false;
}

static bool may_run_early(const build *made)
{
    bool may = made->space->work->libraries->len > 0;
    for (int is_provided = 0; is_provided < 2; is_provided++)
        EACH (char, name, is_provided ? made->provided : made->objects) {
            g_autoptr(GString) object = workspace_read(made->space, name);
            may |= symbols_may_run_early(object);
        }
    return may;
}

sandbox_outcome *link_program(const build *made, const link_plan *plan, const char *output)
{
    const workspace *space = made->space;
    if (workspace_has(space, output))
        return NULL;
    workspace_put(space, "exports.map", exports, -1);
    workspace_put(space, "layout.ld", script, -1);
    g_autoptr(GPtrArray) command = toolchain_command();
    command_add(command, "-no-pie", "-Wl,--version-script=exports.map,-T,layout.ld", NULL);
    g_autoptr(GString) driver =
        plan->driver ? workspace_read(space, plan->driver) : g_string_new(NULL);
    g_autoptr(GPtrArray) replaced = symbols_list(driver, SYMBOLS_DEFINED);
    g_autoptr(GString) tests =
        plan->tests ? workspace_read(space, plan->tests) : g_string_new(NULL);
    g_autoptr(GPtrArray) in_tests = symbols_list(tests, SYMBOLS_DEFINED);
    command_add(replaced, plan->tests ? "main" : NULL, NULL);
    command_add(command, plan->tests, NULL);
    bool has_course_main = plan->tests || strings_contain(replaced, "main") ||
                           (strings_contain(replaced, "__wrap_main") &&
                            !symbols_have(driver, SYMBOLS_USED, "__real_main"));
    if (plan->driver)
        add_object(made, command, plan->driver, in_tests);
    EACH (char, name, made->provided)
        has_course_main |= add_object(made, command, name, replaced);
    command_add(replaced, has_course_main ? "main" : NULL, NULL);
    bool ignores_some = (plan->included && plan->included->len > 0) || made->in_provided->len > 0;
    for (guint i = 0; i < made->objects->len; i++) {
        const char *source = i < made->sources->len ? made->sources->pdata[i] : "";
        if ((plan->included && strings_contain(plan->included, source)) ||
            strings_contain(made->in_provided, source))
            continue;
        const char *own = made->objects->pdata[i];
        g_autofree char *name = plan->wraps_fork ? without_fork(made, own) : g_strdup(own);
        ignores_some |= add_object(made, command, name, replaced) && has_course_main;
        ignores_some |= plan->driver && needs_other_driver(made, own, driver);
    }
    /* What is called only by an ignored main, or by another suite's functions, need not exist. */
    command_add(command, ignores_some ? "-Wl,--gc-sections" : NULL, NULL);
    support_add_runtime(command, !made->options.is_plain);
    if (plan->options)
        strings_extend(command, plan->options);
    if (!space->pool && !may_run_early(made))
        made->space->pool = sandbox_pool_new();
    if (strstr(space->work->source->str, "math.h"))
        return link_with(made, command, output, true);
    g_autoptr(sandbox_outcome) without_maths = link_with(made, command, output, false);
    return without_maths ? link_with(made, command, output, true) : NULL;
}
