#include "compile/workspace.h"

#include "base/fatal.h"
#include "base/files.h"
#include "compile/scrub.h"
#include "compile/support.h"
#include "compile/toolchain.h"
#include "explain/diagnostics.h"

#include <glib/gstdio.h>
#include <string.h>

#define OBJECT_NAME "main.o"
#define EXPORTS_NAME "exports.map"
#define SCRUBBED_NAME "scrubbed.i"

/* Only checks that find memory errors: an overflow in a student's hash function is not one.
 * Division by zero is checked because only some processors stop at it. */
static const char checked_options[] =
    "-g -O0 " SANITIZE
    ",bounds,integer-divide-by-zero -fsanitize-recover=all -U__SANITIZE_ADDRESS__";

/* Thread-local variables would be shared by the matches in one process. */
static const char strategy_options[] = "-fPIC -D_Thread_local= -D__thread=";

/* Unused functions are dropped, so whatever a leftover main calls need not exist. */
static const char link_options[] = "-Wl,--gc-sections -lm -ldl";

static const char sanitizer_setting[] =
    "ASAN_OPTIONS=detect_leaks=0:halt_on_error=0:symbolize=0:print_legend=0:handle_abort=1:"
    "handle_sigill=1:handle_sigtrap=1:disable_coredump=0:detect_odr_violation=0:"
    "detect_stack_use_after_return=1:allocator_may_return_null=1:quarantine_size_mb=16:"
    "max_malloc_fill_size=67108864:malloc_context_size=2";

static void put_file(const char *folder, const char *name, const char *bytes, size_t size)
{
    g_autofree char *path = files_join(folder, name);
    files_write(path, bytes, size);
    must(g_chmod(path, 0644) == 0, "share", path);
}

workspace *workspace_new(const submission *work, bool coverage)
{
    workspace *space = g_new(workspace, 1);
    *space = (workspace){work, sandbox_new_folder(), coverage, .notes = strings_new(),
                         .trouble = g_new0(trouble, 1)};
    GHashTableIter each;
    g_hash_table_iter_init(&each, work->includes);
    for (void *name, *bytes; g_hash_table_iter_next(&each, &name, &bytes);)
        put_file(space->folder, name, ((GString *)bytes)->str, ((GString *)bytes)->len);
    put_file(space->folder, SOURCE_NAME, work->source->str, work->source->len);
    return space;
}

void workspace_free(workspace *space)
{
    files_remove(space->folder);
    g_free(space->folder);
    g_free(space->preprocessed);
    g_ptr_array_unref(space->notes);
    g_free(space->trouble->what);
    g_free(space->trouble);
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
        trouble_note(space->trouble, true, "%s %s", files_base(command->pdata[0]),
                     outcome->trouble);
    return outcome;
}

sandbox_outcome *workspace_run_tool(const workspace *space, GPtrArray *command)
{
    sandbox_outcome *outcome = run_tool(space, command);
    if (!succeeded(outcome))
        trouble_note(space->trouble, false, "%s failed: %.200s", files_base(command->pdata[0]),
                     outcome->report->str);
    return outcome;
}

static finding *explain_failure(const workspace *space, const sandbox_outcome *failure)
{
    finding *found = trouble_judge_build(space->trouble, failure, space->work->source->str);
    finding_set_raw(found, failure->report->str);
    workspace_quote(space, found);
    return found;
}

static finding *build(const workspace *space, GPtrArray *command, const char *output,
                      GPtrArray *notes)
{
    command_add(command, "-o", output, NULL);
    g_autoptr(sandbox_outcome) outcome = run_tool(space, command);
    if (!succeeded(outcome))
        return explain_failure(space, outcome);
    if (notes)
        diagnostics_add_warnings(outcome->report->str, notes);
    /* The linker cannot: Landlock does not confine chmod, so the filter refuses it. */
    g_autofree char *path = files_join(space->folder, output);
    must(g_chmod(path, 0755) == 0, "find", path);
    return NULL;
}

static GPtrArray *students_command(const workspace *space)
{
    GPtrArray *command = toolchain_command();
    command_add(command, space->strict ? "-std=c17" : NULL, NULL);
    return command;
}

static GPtrArray *checked_command(const workspace *space)
{
    GPtrArray *command = students_command(space);
    command_add_words(command, checked_options);
    command_add_words(command, diagnostics_options);
    if (assignment_strategy_suite(space->work->task)) {
        command_add_words(command, strategy_options);
        command_add(command, "-fsanitize-coverage=trace-pc", NULL);
    }
    return command;
}

static finding *compile(workspace *space)
{
    g_autoptr(GPtrArray) expand = checked_command(space);
    command_add(expand, "-E", "-w", SOURCE_NAME, NULL);
    g_autoptr(sandbox_outcome) expanded = run_tool(space, expand);
    if (!succeeded(expanded))
        return explain_failure(space, expanded);
    text_set(&space->preprocessed, expanded->output->str);
    /* The source itself gives better warnings, so it is used whenever it can be. */
    bool scrubbed = scrub_switches(expanded->output->str);
    if (scrubbed)
        put_file(space->folder, SCRUBBED_NAME, expanded->output->str, expanded->output->len);
    g_autoptr(GPtrArray) command = checked_command(space);
    command_add(command, scrubbed ? "-Wno-attributes" : NULL, NULL);
    command_add(command, "-c", scrubbed ? SCRUBBED_NAME : SOURCE_NAME,
                space->coverage ? "--coverage" : NULL, NULL);
    return build(space, command, OBJECT_NAME, space->notes);
}

finding *workspace_compile(workspace *space)
{
    finding *problem = compile(space);
    if (!problem || problem->line == 0)
        return problem;
    /* Standard C leaves names such as getline, index and linux free for a student's own use. */
    space->strict = true;
    g_autoptr(finding) still = compile(space);
    if (!still)
        g_clear_pointer(&problem, finding_free);
    return problem;
}

static void add_library_options(const workspace *space, GPtrArray *command)
{
    static const char exports[] = "{ global: student_player; local: *; };\n";
    put_file(space->folder, EXPORTS_NAME, exports, strlen(exports));
    command_add_words(command, LIBRARY_OPTIONS " -Wl,--version-script=" EXPORTS_NAME);
}

finding *workspace_build_plain_library(const workspace *space)
{
    g_autoptr(GPtrArray) command = students_command(space);
    command_add(command, "-O2", "-g1", "-w", "-Wl,-z,defs", SOURCE_NAME, NULL);
    command_add_words(command, strategy_options);
    add_library_options(space, command);
    command_add_words(command, link_options);
    return build(space, command, PLAIN_LIBRARY, NULL);
}

char *workspace_program(const test_suite *suite)
{
    return suite->kind == SUITE_STRATEGY ? g_strdup(CHECKED_LIBRARY)
                                         : g_strconcat("suite-", suite->id, ".out", NULL);
}

finding *workspace_link(const workspace *space, const test_suite *suite)
{
    g_autoptr(GPtrArray) command = toolchain_command();
    if (suite->kind == SUITE_STRATEGY)
        add_library_options(space, command);
    else
        command_add(command, SANITIZE, "-no-pie", support_runtime(), NULL);
    /* The first definition wins, which is how a driver stands in for a student's function. */
    if (suite->kind == SUITE_DRIVER)
        command_add(command, support_driver(suite),
                    "-Wl,--allow-multiple-definition,--wrap=main,--wrap=exit", NULL);
    command_add(command, OBJECT_NAME, NULL);
    if (space->coverage)
        command_add_words(command, "--coverage -Wl,-u,__gcov_dump");
    command_add_words(command, link_options);
    g_autofree char *program = workspace_program(suite);
    return build(space, command, program, NULL);
}

finding *workspace_link_by_hand(const workspace *space, GPtrArray *first, const char *libraries)
{
    g_autoptr(GPtrArray) command = toolchain_command();
    command_add_words(command, checked_options);
    EACH (char, file, first)
        command_add(command, file, NULL);
    command_add(command, OBJECT_NAME, "-no-pie", "-Wl,--allow-multiple-definition", NULL);
    command_add_words(command, libraries);
    command_add_words(command, link_options);
    return build(space, command, BY_HAND_PROGRAM, NULL);
}

static const char *const *environment(void)
{
    static const char *settings[4] = {sanitizer_setting, "LANG=C.UTF-8"};
    settings[2] = toolchain_library_setting();
    return settings;
}

sandbox_spec workspace_spec(const workspace *space, const char *const *argv)
{
    /* Counting lines means writing the counts to the folder, as only a tool may. */
    return (sandbox_spec){.role = space->coverage ? SANDBOX_TOOL : SANDBOX_PROGRAM,
                          .argv = argv,
                          .environment = environment(),
                          .folder = space->folder,
                          .cpu_seconds = 1,
                          .memory = space->coverage ? 0 : 256 * MEGABYTE,
                          .keep_output = true,
                          .output_limit = MEGABYTE};
}

sandbox_outcome *workspace_run(const workspace *space, const sandbox_spec *spec)
{
    sandbox_outcome *outcome = sandbox_run(spec);
    if (outcome->trouble)
        trouble_note(space->trouble, true, "a program %s", outcome->trouble);
    trouble_judge_run(space->trouble, outcome);
    return outcome;
}

void workspace_require_no_trouble(const workspace *space)
{
    const submission *work = space->work;
    if (space->trouble->certain)
        fatal("%s was not graded, because of trouble with this machine: %s",
              work->label ? work->label : work->file->shown, space->trouble->what);
    if (space->trouble->what)
        workspace_prove_machine();
}

void workspace_prove_machine(void)
{
    g_autoptr(GString) source =
        g_string_new("#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n");
    g_autoptr(GHashTable) none = g_hash_table_new(NULL, NULL);
    submission known = {.source = source, .includes = none};
    g_autoptr(workspace) space = workspace_new(&known, false);
    g_autoptr(GPtrArray) command = toolchain_command();
    command_add_words(command, checked_options);
    command_add(command, "-no-pie", SOURCE_NAME, support_runtime(), "-o", "proof", NULL);
    command_add_words(command, link_options);
    g_autoptr(sandbox_outcome) built = toolchain_run(command, space->folder);
    g_autofree char *program = files_join(space->folder, "proof");
    if (!succeeded(built) || g_chmod(program, 0755) != 0)
        fatal("%s cannot build a sanitized program here%s: %.300s", toolchain_version(),
              strstr(built->report->str, "asan") ? " (install its libasan)" : "",
              built->report->str);
    const char *argv[] = {"proof", NULL};
    sandbox_spec spec = workspace_spec(space, argv);
    spec.errors = ERRORS_TO_REPORT;
    g_autoptr(sandbox_outcome) ran = sandbox_run(&spec);
    if (strcmp(ran->output->str, "ok\n") != 0)
        fatal("a sanitized program cannot run here: %.300s",
              ran->trouble ? ran->trouble : ran->report->str);
}

const char *workspace_source(const workspace *space, const char *name)
{
    const GString *bytes = strcmp(name, SOURCE_NAME) == 0
                               ? space->work->source
                               : g_hash_table_lookup(space->work->includes, name);
    return bytes ? bytes->str : NULL;
}

void workspace_quote(const workspace *space, finding *found)
{
    g_autofree char *name = g_steal_pointer(&found->file);
    const char *source = name ? workspace_source(space, name) : NULL;
    if (!source) {
        found->line = 0;
        return;
    }
    found->file = text_safe(strcmp(name, SOURCE_NAME) == 0 ? space->work->file->shown : name);
    g_auto(GStrv) lines = text_lines(source);
    if (found->line >= 1 && (guint)found->line <= g_strv_length(lines))
        found->code = text_brief(g_strstrip(g_strdelimit(lines[found->line - 1], "\t", ' ')), 120);
}
