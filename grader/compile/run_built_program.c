#include "compile/run_built_program.h"

#include "base/fatal.h"
#include "compile/link.h"
#include "toolchain/environment_variables.h"
#include "toolchain/toolchain.h"

#include <string.h>

enum { PATIENT_TIMES = 20, PATIENT_MEMORY_TIMES = 8 };

#define SANITIZER_SETTING                                                                          \
    "ASAN_OPTIONS=detect_leaks=0:halt_on_error=0:symbolize=0:print_legend=0:use_sigaltstack=0:"    \
    "verify_asan_link_order=0:disable_coredump=0:detect_odr_violation=0:"                          \
    "detect_stack_use_after_return=1:allocator_may_return_null=1:quarantine_size_mb=16:"           \
    "max_malloc_fill_size=67108864:malloc_context_size=8:malloc_fill_byte=0"

sandbox_spec run_spec(const build *made, const char *const *argv)
{
    const char *sanitizer = SANITIZER_SETTING;
    sandbox_spec spec = {.role = SANDBOX_PROGRAM,
                         .argv = argv,
                         .environment = {sanitizer, "TMPDIR=/tmp", "PATH=/usr/bin:/bin",
                                         toolchain_library_setting()},
                         .folder = made->space->folder,
                         .leaves_counts = made->options.counts_lines,
                         .cpu_seconds = 1,
                         .memory = 256 * MEGABYTE,
                         .keep_output = true,
                         .output_limit = MEGABYTE};
    environment_add(&spec);
    return spec;
}

sandbox_spec run_patiently(sandbox_spec spec)
{
    /* A nested function cannot be called through a pointer from the sanitizer's own stack. */
    g_autofree char *setting =
        g_strconcat(spec.environment[0], ":detect_stack_use_after_return=0", NULL);
    spec.environment[0] = g_intern_string(setting);
    spec.options.is_patient = true;
    spec.cpu_seconds *= PATIENT_TIMES;
    spec.memory = MAX(spec.memory, 256 * MEGABYTE) * PATIENT_MEMORY_TIMES;
    spec.stack = 512 * MEGABYTE;
    spec.pool = NULL;
    return spec;
}

sandbox_spec run_filled(sandbox_spec spec, fill_kind fill)
{
    g_autofree char *setting =
        g_strdup_printf("%s:malloc_fill_byte=%d", spec.environment[0], fill_byte(fill, true));
    if (g_str_has_prefix(setting, SANITIZER_SETTING)) {
        spec.environment[0] = g_intern_string(setting);
        spec.options.fill = fill;
    }
    return spec;
}

void run_note_trouble(const build *made, const sandbox_outcome *outcome)
{
    machine_trouble *so_far = made->space->trouble;
    const run_event *crash = events_find(outcome->events, EVENT_CRASH);
    if (outcome->trouble)
        machine_trouble_note(so_far, !outcome->is_in_doubt, "a program %s", outcome->trouble);
    if (crash && crash->other == CRASH_STACK && sandbox_shortfall(LIMIT_STACK))
        machine_trouble_note(so_far, true, "a program ran out of stack, but %s",
                             sandbox_shortfall(LIMIT_STACK));
    if (!events_find(outcome->events, EVENT_READY))
        machine_trouble_note(so_far, false, "a program did not start");
}

sandbox_outcome *run_program(const build *made, const sandbox_spec *spec)
{
    sandbox_outcome *outcome = sandbox_run(spec);
    run_note_trouble(made, outcome);
    return outcome;
}

/* Fatal unless a program that is known to be right can still be built and run. */
static void require_working_tools(void)
{
    g_autoptr(GPtrArray) none = strings_new();
    assignment task = {.file = SOURCE_NAME, .other_files = none, .link_flags = none};
    g_autoptr(submission) known = submission_new(&task);
    known->source = g_string_new("#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n");
    g_autoptr(build) made = build_new(known, (build_options){0});
    g_autoptr(GPtrArray) command = toolchain_command();
    command_add(command, SANITIZE, "-c", SOURCE_NAME, NULL);
    command_add(made->objects, "own-0.o", NULL);
    g_autoptr(sandbox_outcome) failure = workspace_make(made->space, command, "own-0.o", NULL);
    failure = failure ? failure : link_program(made, &(link_plan){0}, "proof");
    if (failure)
        fatal("%s cannot build a sanitized program here%s: %.300s", toolchain_version(),
              strstr(failure->errors->str, "asan") ? " (install its libasan)" : "",
              failure->errors->str);
    sandbox_spec spec = run_spec(made, (const char *[]){"proof", NULL});
    spec.errors = ERRORS_KEPT;
    spec.has_terminal = true;
    spec.input = "";
    g_autoptr(sandbox_outcome) ran = sandbox_run(&spec);
    if (strcmp(ran->output->str, "ok\n") != 0)
        fatal("a sanitized program cannot run here: %.300s",
              ran->trouble ? ran->trouble : ran->errors->str);
}

void run_require_no_trouble(const build *made)
{
    const submission *work = made->space->work;
    const machine_trouble *met = made->space->trouble;
    if (met->certain)
        fatal("%s was not graded, because of trouble with this machine: %s",
              work->label ? work->label : work->file->shown, met->what);
    if (met->what)
        require_working_tools();
}
