#include "compile/workspace.h"

#include "base/fatal.h"
#include "base/files.h"
#include "compile/provided.h"
#include "compile/rewrite.h"
#include "compile/support.h"
#include "compile/toolchain.h"
#include "course/kinds.h"

#include <glib/gstdio.h>
#include <string.h>

/* Only checks that find memory errors: an overflow in a student's hash function is not one.
 * Division by zero is checked because only some processors stop at it. With newer debugging
 * data, addr2line names the wrong file for an included one. */
static const char checked_options[] =
    "-gdwarf-4 -O0 " SANITIZE
    ",bounds,integer-divide-by-zero -fsanitize-recover=all -U__SANITIZE_ADDRESS__ "
    "-fsanitize-coverage=trace-cmp";

/* Unused functions are dropped, so whatever a leftover main calls need not exist. */
static const char link_options[] = "-Wl,--gc-sections -lm -ldl";

#define SANITIZER_SETTING                                                                          \
    "ASAN_OPTIONS=detect_leaks=0:halt_on_error=0:symbolize=0:print_legend=0:handle_abort=1:"       \
    "handle_sigill=1:handle_sigtrap=1:disable_coredump=0:detect_odr_violation=0:"                  \
    "detect_stack_use_after_return=1:allocator_may_return_null=1:quarantine_size_mb=16:"           \
    "max_malloc_fill_size=67108864:malloc_context_size=6:malloc_fill_byte=253"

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

workspace *workspace_new(const submission *work, bool coverage)
{
    workspace *space = g_new(workspace, 1);
    *space = (workspace){work,
                         sandbox_new_folder(),
                         coverage,
                         .sources = strings_new(),
                         .objects = strings_new(),
                         .provided = strings_new(),
                         .built = strings_new(),
                         .runs = g_new0(guint, 1),
                         .leads = g_new0(unset_lead, LEADS),
                         .warnings = g_string_new(NULL),
                         .notes = strings_new(),
                         .trouble = g_new0(trouble, 1)};
    GHashTableIter each;
    g_hash_table_iter_init(&each, work->includes);
    for (void *name, *bytes; g_hash_table_iter_next(&each, &name, &bytes);)
        workspace_put(space, name, ((GString *)bytes)->str, (gssize)((GString *)bytes)->len);
    workspace_put(space, SOURCE_NAME, work->source->str, (gssize)work->source->len);
    /* For a test file that includes the student's. */
    if (work->task && !strchr(work->task->file, '*') && !workspace_source(space, work->task->file))
        workspace_put(space, work->task->file,
                      "#define main students_main\n#include \"" SOURCE_NAME "\"\n#undef main\n",
                      -1);
    return space;
}

workspace *workspace_like(const workspace *other, build_kind kind)
{
    workspace *space = workspace_new(other->work, false);
    space->kind = kind;
    space->is_plain = kind == BUILD_EDITED;
    space->strict = other->strict;
    space->only_case = other->only_case;
    return space;
}

void workspace_free(workspace *space)
{
    files_remove(space->folder);
    g_free(space->folder);
    g_ptr_array_unref(space->built);
    for (int kind = 0; kind < LEADS; kind++) {
        g_free(space->leads[kind].program);
        g_free(space->leads[kind].report);
    }
    g_free(space->leads);
    g_free(space->runs);
    g_ptr_array_unref(space->provided);
    g_ptr_array_unref(space->sources);
    g_ptr_array_unref(space->objects);
    g_string_free(space->warnings, TRUE);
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

sandbox_outcome *workspace_try_tool(const workspace *space, GPtrArray *command, GString *printed)
{
    g_autoptr(sandbox_outcome) outcome = run_tool(space, command);
    if (printed)
        g_string_append(printed, outcome->output->str);
    return succeeded(outcome) ? NULL : g_steal_pointer(&outcome);
}

sandbox_outcome *workspace_build(const workspace *space, GPtrArray *command, const char *output,
                                 GString *warnings)
{
    command_add(command, "-o", output, NULL);
    g_autoptr(sandbox_outcome) outcome = run_tool(space, command);
    if (!succeeded(outcome))
        return g_steal_pointer(&outcome);
    if (warnings)
        g_string_append(warnings, outcome->report->str);
    /* The linker cannot: Landlock does not confine chmod, so the filter refuses it. */
    g_autofree char *path = files_join(space->folder, output);
    must(g_chmod(path, 0755) == 0, "find", path);
    return NULL;
}

/* In one file, the old meaning of inline lets a beginner's use of it link. These need the new. */
static bool wants_standard_inline(const submission *work)
{
    bool wants =
        strstr(work->source->str, "extern inline") || strstr(work->source->str, "inline extern");
    EACH (char, name, work->task->other_files)
        wants |= g_str_has_suffix(name, ".c") ||
                 strstr(((GString *)g_hash_table_lookup(work->includes, name))->str, "inline");
    return wants;
}

GPtrArray *workspace_command(const workspace *space)
{
    GPtrArray *command = toolchain_command();
    provided_add_options(command, space->work->task);
    command_add(command,
                space->kind == BUILD_FILLED ? "-D" UNSET_MARK "=0x3e3e3e3f" : "-D" UNSET_MARK "=0",
                NULL);
    command_add(command, space->kind == BUILD_FILLED ? NULL : toolchain_fill_option("zero"), NULL);
    command_add(command, wants_standard_inline(space->work) ? "-fno-gnu89-inline" : NULL, NULL);
    command_add(command, space->strict ? "-std=c17" : NULL, NULL);
    return command;
}

GPtrArray *workspace_checked_command(const workspace *space)
{
    GPtrArray *command = workspace_command(space);
    command_add(command, "-DRPSKIT_CHECKED", NULL);
    if (!space->is_plain)
        command_add_words(command, checked_options);
    EACH (test_suite, suite, space->work->task->suites)
        if (suite->kind->compile_options)
            command_add_words(command, suite->kind->compile_options);
    return command;
}

sandbox_outcome *workspace_link(const workspace *space, GPtrArray *command, const char *output)
{
    /* One program serves for every edit. */
    g_autofree char *path = files_join(space->folder, output);
    if (space->kind == BUILD_EDITED && files_exist(path))
        return NULL;
    if (space->coverage)
        command_add_words(command, "--coverage -Wl,-u,__gcov_dump");
    strings_extend(command, space->work->task->link_flags);
    command_add_words(command, link_options);
    return workspace_build(space, command, output, NULL);
}

bool workspace_links_sanitizer(const workspace *space)
{
    const char *built_ahead = space->work->task->provided_object;
    bool is_needed =
        !space->is_plain || (built_ahead && strings_contain(space->provided, built_ahead));
    EACH (test_suite, suite, space->work->task->suites)
        is_needed |= suite->drivers != NULL;
    return is_needed;
}

sandbox_outcome *workspace_link_program(const workspace *space, GPtrArray *first,
                                        const char *output)
{
    g_autoptr(GPtrArray) command = workspace_command(space);
    command_add(command, "-g", "-no-pie", workspace_links_sanitizer(space) ? SANITIZE : NULL,
                "-fsanitize-recover=address", NULL);
    /* The libraries must not take a student's `int free` for their function. */
    workspace_put(space, "own.map", "{ local: malloc; calloc; realloc; free; };", -1);
    command_add(command, "-Wl,--version-script=own.map", NULL);
    strings_extend(command, first);
    /* As with any library, a student's function of the same name wins. The course's main does. */
    bool course_first = space->work->task->provides_main;
    strings_extend(command, course_first ? space->provided : space->objects);
    strings_extend(command, course_first ? space->objects : space->provided);
    command_add(command, space->provided->len ? "-Wl,--allow-multiple-definition" : NULL, NULL);
    return workspace_link(space, command, output);
}

void workspace_set(sandbox_spec *spec, const char *setting)
{
    const char **next = spec->environment;
    while (*next)
        next++;
    *next = setting;
    if (strcmp(setting, RUN_BY_HAND) == 0)
        spec->environment[0] = SANITIZER_SETTING ":halt_on_error=1";
}

sandbox_spec workspace_spec(const workspace *space, const char *const *argv)
{
    /* Counting lines means writing the counts to the folder, as only a tool may. */
    return (sandbox_spec){.role = space->coverage ? SANDBOX_TOOL : SANDBOX_PROGRAM,
                          .argv = argv,
                          .environment = {space->kind == BUILD_FILLED ? SANITIZER_SETTING
                                                                      : SANITIZER_SETTING
                                              ":malloc_fill_byte=0",
                                          "LANG=C.UTF-8", toolchain_library_setting()},
                          .folder = space->folder,
                          .cpu_seconds = 1,
                          .memory = space->coverage ? 0 : 256 * MEGABYTE,
                          .keep_output = true,
                          .output_limit = MEGABYTE};
}

static void keep_leads(const workspace *space, const sandbox_spec *spec, const char *report)
{
    static const char *const signs[] = {"\n@unset byte", "\n@unset wide",
                                        "ERROR: AddressSanitizer: SEGV"};
    for (int kind = 0; kind < LEADS; kind++) {
        const char *lead = strstr(report, signs[kind]);
        const char *program = spec->library   ? spec->library
                              : spec->program ? spec->program
                                              : spec->argv[0];
        if (lead && !space->leads[kind].report)
            space->leads[kind] =
                (unset_lead){g_strdup(files_base(program)), g_strndup(lead, 10000)};
    }
}

sandbox_outcome *workspace_run(const workspace *space, const sandbox_spec *spec)
{
    sandbox_spec whole = *spec;
    if (space->kind == BUILD_EDITED)
        workspace_set(&whole, space->edit);
    if (space->is_bounded)
        workspace_set(&whole, RUN_BOUNDED);
    return workspace_note_run(space, spec, sandbox_run(&whole));
}

sandbox_outcome *workspace_note_run(const workspace *space, const sandbox_spec *spec,
                                    sandbox_outcome *outcome)
{
    ++*space->runs;
    keep_leads(space, spec, outcome->report->str);
    if (space->reports)
        g_string_append(space->reports, outcome->report->str);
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
