/* Gives a confined process its streams, runs it to its end, and gathers what it left. */
#include "sandbox/internal.h"

#include "base/fatal.h"
#include "base/files.h"
#include "base/text.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static int memory_file(const char *bytes, size_t size)
{
    int fd = memfd_create("stream", MFD_CLOEXEC);
    must(fd >= 0 && write(fd, bytes, size) == (ssize_t)size && lseek(fd, 0, SEEK_SET) == 0, "make",
         "a file in memory");
    return fd;
}

/* A family's input is a pipe. With a file, a child that calls exit winds it back to what the child
 * had not read, and the parent reads that again. A pipe, like a terminal, cannot be wound back.
 * Returns 0 if the bytes do not fit in a pipe. */
static int filled_pipe(const char *bytes, size_t size)
{
    enum { ROOM = 64 << 10 };
    int ends[2] = {0};
    if (size > ROOM)
        return 0;
    must(pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[1], F_SETFL, O_NONBLOCK) == 0 &&
             write(ends[1], bytes, size) == (ssize_t)size,
         "fill", "a pipe");
    close(ends[1]);
    return ends[0];
}

/* Reads up to `most` bytes of the file into `printed`. Returns the file's whole size. */
static size_t collect(int fd, size_t most, GString *printed)
{
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    g_string_set_size(printed, MIN(size, most));
    must(pread(fd, printed->str, printed->len, 0) >= 0, "read", "a program's output");
    return size;
}

static spawn_files open_streams(running *run)
{
    const sandbox_spec *spec = run->spec;
    spawn_files files = {.start = run->place ? home_path(run->place) : spec->start,
                         .temporary = run->place ? home_temporary(run->place) : NULL};
    if (spec->has_terminal) {
        run->screen = terminal_open(spec->input);
        files.input = fcntl(run->screen.slave, F_DUPFD_CLOEXEC, 1);
        files.output = run->screen.slave;
        files.shared = run->places = memory_file("", 0);
    } else if (spec->input) {
        size_t size = spec->input_size ? spec->input_size : strlen(spec->input);
        files.input = spec->role == SANDBOX_FAMILY ? filled_pipe(spec->input, size) : 0;
        files.input = files.input ? files.input : memory_file(spec->input, size);
    }
    if (spec->script && spec->options.trace.most_steps)
        files.shared = run->places = memory_file("", 0);
    if (spec->interactive) {
        files.input = files.input ? files.input : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 1);
        files.output = STDOUT_FILENO;
        files.errors = STDERR_FILENO;
        return files;
    }
    if (spec->keep_output && !spec->has_terminal)
        files.output = run->output = memory_file("", 0);
    if (spec->errors == ERRORS_KEPT)
        files.errors = run->errors = memory_file("", 0);
    files.errors = spec->errors == ERRORS_WITH_OUTPUT ? files.output : files.errors;
    /* Two processes could otherwise write at the same place. */
    if (role_runs_commands(spec->role) && run->output)
        fcntl(run->output, F_SETFL, O_APPEND);
    if (role_runs_commands(spec->role) && run->errors)
        fcntl(run->errors, F_SETFL, O_APPEND);
    return files;
}

void run_gather_streams(running *run)
{
    sandbox_outcome *outcome = run->outcome;
    size_t largest = 0;
    if (run->screen.master) {
        g_autoptr(GString) places = g_string_new(NULL);
        collect(run->places, 16 * MEGABYTE, places);
        terminal_read_screen(&run->screen, outcome->output);
        terminal_add_typing(&run->screen, places, outcome->session);
    }
    if (run->spec->steps)
        channel_end_step(run);
    if (run->output)
        largest = collect(run->output, run->spec->output_limit, outcome->output);
    if (largest > run->spec->output_limit && outcome->end <= SANDBOX_SIGNALLED)
        outcome->end = SANDBOX_FLOODED;
    if (run->spec->script && run->places)
        collect(run->places, 16 * MEGABYTE, outcome->output);
    size_t most_errors = (role_is_tool(run->spec->role) ? 1 : 16) * MEGABYTE;
    size_t errors = run->errors ? collect(run->errors, most_errors, outcome->errors) : 0;
    if (MAX(largest, errors) >= limits_file_size() && sandbox_shortfall(LIMIT_FILE_SIZE))
        outcome->trouble =
            g_strconcat("could not print, since ", sandbox_shortfall(LIMIT_FILE_SIZE), NULL);
}

void run_close(running *run)
{
    const int own[] = {run->channel,       run->output,       run->errors,     run->places,
                       run->screen.master, run->screen.slave, run->reply_to,   run->input,
                       run->control,       run->lifeline[0],  run->lifeline[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if (own[i])
            close(own[i]);
    if (run->place)
        home_close(run->place, run->outcome);
    g_hash_table_unref(run->cpu_used);
}

static bool was_ended_from_outside(const running *run)
{
    const sandbox_outcome *outcome = run->outcome;
    EACH (run_event, event, outcome->events)
        if (event->kind == EVENT_TIMER && event->value == outcome->code)
            return false;
    return outcome->end == SANDBOX_SIGNALLED && signal_comes_from_outside(outcome->code) &&
           !(run->own_signals & 1U << outcome->code);
}

void run_kill(running *run)
{
    sandbox_outcome *outcome = run->outcome;
    kill(-run->process, SIGKILL);
    run->is_ending = true;
    /* The last events are served before the process is reaped, after which its id may be reused. */
    waitid(P_PID, (id_t)run->process, &(siginfo_t){0}, WEXITED | WNOWAIT);
    while (channel_serve(run))
        continue;
    int status = 0;
    struct rusage used = {0};
    wait4(run->process, &status, 0, &used);
    /* The program's orphans have become the grader's children. */
    while (run->spec->role != SANDBOX_PROGRAM && waitpid(-run->process, NULL, 0) > 0)
        continue;
    outcome->cpu_seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    outcome->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (outcome->end == SANDBOX_EXITED && !run->spec->steps &&
        outcome->cpu_seconds > run->spec->cpu_seconds)
        outcome->end = SANDBOX_OUT_OF_TIME;
    else if (outcome->end == SANDBOX_EXITED && WIFSIGNALED(status))
        outcome->end = SANDBOX_SIGNALLED;
}

void sandbox_set(sandbox_spec *spec, const char *setting)
{
    const char **next = spec->environment;
    while (*next)
        next++;
    *next = setting;
}

sandbox_outcome *sandbox_outcome_new(void)
{
    sandbox_outcome *outcome = g_atomic_rc_box_new(sandbox_outcome);
    *outcome = (sandbox_outcome){
        .session = transcript_new(), .errors = g_string_new(NULL), .events = events_new()};
    outcome->output = outcome->session->text;
    return outcome;
}

sandbox_outcome *outcome_new(const sandbox_spec *spec)
{
    sandbox_outcome *outcome = sandbox_outcome_new();
    outcome->recording = spec->options.trace.most_steps ? g_string_new(NULL) : NULL;
    outcome->allowed_seconds = spec->cpu_seconds;
    return outcome;
}

void run_start(running *run)
{
    const sandbox_spec *spec = run->spec;
    run->cpu_used = g_hash_table_new(NULL, NULL);
    run->place = spec->has_home ? home_open(spec) : NULL;
    spawn_files files = open_streams(run);
    int channel[2];
    must(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) == 0 &&
             (spec->role == SANDBOX_PROGRAM || pipe2(run->lifeline, O_CLOEXEC) == 0),
         "make", "a socket");
    run->channel = channel[0];
    run->input = files.input;
    files.channel = channel[1];
    files.lifeline = run->lifeline[0];
    files.outlives_thread = run->control;
    if (!role_is_tool(spec->role))
        channel_greet(run, run->channel);
    if (spec->script)
        events_add(run->outcome->events, EVENT_READY, 0, "");
    run->process = spec->script ? script_spawn(spec, files) : spawn(spec, files);
    close(files.channel);
}

/* A machine that cannot be typed ahead on is gVisor, where a system call costs fifty times as much.
 * That must not use up the time of a program that reads many lines, starts many commands, or is
 * made by a unit test to ask for memory many times. */
static double seconds_for_slow_calls(const sandbox_spec *spec)
{
    static const double for_a_line = 0.005, times_over = 9;
    if (terminal_types_ahead())
        return 0;
    bool calls_often = spec->role == SANDBOX_FAMILY || spec->steps;
    double seconds = calls_often ? times_over * spec->cpu_seconds : 0;
    for (const char *at = spec->has_terminal && spec->input ? spec->input : ""; *at; at++)
        seconds += *at == '\n' ? for_a_line : 0;
    return seconds;
}

sandbox_outcome *sandbox_run(const sandbox_spec *spec)
{
    sandbox_outcome *outcome = spec->pool ? series_run(spec) : NULL;
    if (outcome)
        return outcome;
    sandbox_spec alone = *spec;
    alone.pool = NULL;
    outcome = outcome_new(spec);
    running run = {&alone, outcome, .spare_seconds = seconds_for_slow_calls(spec)};
    alone.cpu_seconds += run.spare_seconds;
    gint64 began = g_get_monotonic_time();
    run_start(&run);
    outcome->end = supervise(&run);
    run_kill(&run);
    run_gather_streams(&run);
    run_close(&run);
    outcome->clock_seconds = (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;
    outcome->is_in_doubt = role_runs_commands(spec->role) && !outcome->trouble;
    if (was_ended_from_outside(&run) && !outcome->trouble)
        outcome->trouble = g_strdup_printf(
            "was ended from outside (%s): %s", g_strsignal(outcome->code),
            sandbox_shortfall(LIMIT_CPU) ? sandbox_shortfall(LIMIT_CPU) : "is memory short?");
    return outcome;
}

sandbox_outcome *sandbox_outcome_share(sandbox_outcome *outcome)
{
    return g_atomic_rc_box_acquire(outcome);
}

static void clear_outcome(void *item)
{
    sandbox_outcome *outcome = item;
    transcript_free(outcome->session);
    g_string_free(outcome->errors, TRUE);
    g_ptr_array_unref(outcome->events);
    G_GNUC_UNUSED g_autoptr(GString) recording = outcome->recording;
    if (outcome->home)
        files_remove(outcome->home);
    g_free(outcome->home);
    g_free(outcome->trouble);
}

void sandbox_outcome_free(sandbox_outcome *outcome)
{
    if (outcome)
        g_atomic_rc_box_release_full(outcome, clear_outcome);
}
