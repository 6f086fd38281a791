/* Runs a confined process to its end, and holds it to its limits.
 *
 * Time is CPU time. The clock on the wall counts only while the process is asleep, so one that is
 * merely waiting for a core on a busy machine is never blamed. */
#include "sandbox/internal.h"

#include "base/fatal.h"
#include "base/files.h"
#include "base/text.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 10, MOST_REPORT_BYTES = 1 << 20, TOOL_SLEEP_SECONDS = 120 };

/* After its warning, a process has this long to say where it was. */
static const double grace_seconds = 0.25;

static double field_of(char **fields, guint index)
{
    return index < g_strv_length(fields) ? g_ascii_strtod(fields[index], NULL) : 0;
}

static char **proc_fields(pid_t process, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process, name);
    g_autoptr(GString) text = files_read(path);
    const char *command_end = strrchr(text->str, ')');
    return g_strsplit(command_end ? command_end + 2 : text->str, " ", 5);
}

/* The filter does not let a process send itself any of these. */
static bool comes_from_outside(int signal)
{
    return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP ||
           signal == SIGQUIT;
}

/* A tool sleeps while its children work. */
static bool family_is_asleep(pid_t process)
{
    g_autofree char *stat_path = g_strdup_printf("/proc/%d/stat", process);
    g_autofree char *list_path = g_strdup_printf("/proc/%d/task/%d/children", process, process);
    g_autoptr(GString) status = files_try_read(stat_path, 1000);
    g_autoptr(GString) list = files_try_read(list_path, 1000);
    g_auto(GStrv) children = g_strsplit(list ? g_strstrip(list->str) : "", " ", -1);
    bool asleep = status && text_matches("\\) [SZ] [^)]*$", status->str);
    for (char **child = children; *child; child++)
        asleep = asleep && family_is_asleep((pid_t)g_ascii_strtoll(*child, NULL, 10));
    return asleep;
}

sandbox_usage sandbox_measure(pid_t process)
{
    siginfo_t ending = {0};
    waitid(P_PID, (id_t)process, &ending, WEXITED | WNOHANG | WNOWAIT);
    if (ending.si_pid)
        return (sandbox_usage){.ended = true,
                               .killed = ending.si_code != CLD_EXITED &&
                                         comes_from_outside(ending.si_status)};
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &used);
    g_auto(GStrv) status = proc_fields(process, "stat");
    g_auto(GStrv) pages = proc_fields(process, "statm");
    return (sandbox_usage){
        .asleep = status[0] && *status[0] == 'S',
        .cpu_seconds = (double)used.tv_sec + (double)used.tv_nsec / 1e9,
        .memory = (size_t)MAX(field_of(pages, 1) - field_of(pages, 2), 0) * (size_t)getpagesize(),
    };
}

/* Returns whether there was anything to read. */
static bool read_report(int from, GString *report)
{
    if (poll(&(struct pollfd){.fd = from, .events = POLLIN}, 1, 0) <= 0)
        return false;
    char block[65536];
    ssize_t got = read(from, block, sizeof block);
    if (got > 0 && report->len < MOST_REPORT_BYTES)
        g_string_append_len(report, block, got);
    return got > 0;
}

/* Waits a tick at most for the process to report, or to ask for a file. Returns false at the end of
 * the report. */
static bool attend(int report_pipe, home *place, sandbox_outcome *outcome)
{
    struct pollfd waiting[] = {{report_pipe, POLLIN},
                               {place ? home_socket(place, false) : -1, POLLIN}};
    poll(waiting, G_N_ELEMENTS(waiting), TICK_MILLISECONDS);
    if (waiting[1].revents)
        home_serve(place, outcome);
    return !waiting[0].revents || read_report(report_pipe, outcome->report);
}

/* Returns once the process has ended, or must be killed. */
static sandbox_end watch(const sandbox_spec *spec, pid_t process, int report_pipe, home *place,
                         sandbox_outcome *outcome)
{
    sandbox_end verdict = SANDBOX_EXITED;
    gint64 measured = g_get_monotonic_time();
    double asleep_seconds = 0;
    double cpu_limit = spec->cpu_seconds;
    bool is_tool = spec->role == SANDBOX_TOOL;
    double sleep_limit = is_tool ? TOOL_SLEEP_SECONDS : spec->cpu_seconds;
    for (gulong nap = 50;;) {
        /* The pipe closes a moment before the process can be waited for. */
        bool open = attend(report_pipe, place, outcome);
        if (!open)
            g_usleep(nap = MIN(nap + nap / 4, TICK_MILLISECONDS * 1000UL));
        gint64 now = g_get_monotonic_time();
        if (open && now - measured < TICK_MILLISECONDS * 1000L)
            continue;
        sandbox_usage usage = sandbox_measure(process);
        if (usage.ended)
            return verdict;
        if (usage.asleep && !spec->interactive && (!is_tool || family_is_asleep(process)))
            asleep_seconds += (double)MIN(now - measured, TICK_MILLISECONDS * 2000L) / 1e6;
        measured = now;
        if (spec->memory && usage.memory > spec->memory)
            return SANDBOX_OUT_OF_MEMORY;
        if (outcome->wrote_files && home_is_overfull(place))
            return SANDBOX_OVERFILLED;
        if (usage.cpu_seconds <= cpu_limit && asleep_seconds <= sleep_limit)
            continue;
        if (verdict != SANDBOX_EXITED)
            return verdict;
        verdict = usage.cpu_seconds > cpu_limit ? SANDBOX_OUT_OF_TIME : SANDBOX_BLOCKED;
        kill(process, SIGXCPU);
        cpu_limit = usage.cpu_seconds + grace_seconds;
        sleep_limit = asleep_seconds + grace_seconds;
    }
}

static int memory_file(const char *bytes, size_t size, size_t position)
{
    int fd = memfd_create("stream", MFD_CLOEXEC);
    must(fd >= 0 && write(fd, bytes, size) == (ssize_t)size &&
             lseek(fd, (off_t)position, SEEK_SET) >= 0,
         "make", "a file in memory");
    return fd;
}

/* Closes `fd`. */
static void collect(int fd, size_t start, GString *printed, sandbox_outcome *outcome)
{
    size_t end = (size_t)lseek(fd, 0, SEEK_END);
    g_string_set_size(printed, end > start ? end - start : 0);
    must(pread(fd, printed->str, printed->len, (off_t)start) >= 0, "read", "a program's output");
    close(fd);
    if (end >= limits_file_size() && outcome->end != SANDBOX_OUT_OF_MEMORY)
        outcome->end = SANDBOX_FLOODED;
}

sandbox_outcome *sandbox_run(const sandbox_spec *spec)
{
    /* Output starts just short of the limit on a file's size, so the kernel stops the very write
     * that is one byte too many. */
    size_t room = MIN(spec->output_limit, limits_file_size() - 1);
    size_t output_start = limits_file_size() - room;
    int report[2];
    int lifeline[2];
    must(pipe2(report, O_CLOEXEC) == 0 && pipe2(lifeline, O_CLOEXEC) == 0, "make", "a pipe");
    spawn_files files = {
        .input = spec->input
                     ? memory_file(spec->input,
                                   spec->input_size ? spec->input_size : strlen(spec->input), 0)
                     : 0,
        .output = spec->keep_output ? memory_file("", 0, output_start) : 0,
        .errors = spec->role == SANDBOX_TOOL || spec->errors == ERRORS_TO_REPORT ? report[1] : 0,
        .report = report[1],
        .lifeline = spec->role == SANDBOX_TOOL ? lifeline[0] : 0};
    home *place = spec->has_home ? home_open(spec->supplied, boundary_lend(spec->folder)) : NULL;
    files.home = place ? home_socket(place, true) : 0;
    files.start = place ? home_path(place) : NULL;
    size_t errors_start = limits_file_size() - MIN(16 * MEGABYTE, limits_file_size() - 1);
    bool keeps_errors = spec->errors == ERRORS_KEPT && !spec->interactive;
    if (keeps_errors)
        files.errors = memory_file("", 0, errors_start);
    if (spec->interactive) {
        files.input = files.input ? files.input : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 1);
        files.output = STDOUT_FILENO;
        files.errors = STDERR_FILENO;
    }
    pid_t process = spawn(spec, files);
    close(report[1]);
    close(lifeline[0]);

    sandbox_outcome *outcome = g_new0(sandbox_outcome, 1);
    outcome->output = g_string_new(NULL);
    outcome->report = g_string_new(NULL);
    outcome->errors = g_string_new(NULL);
    outcome->end = watch(spec, process, report[0], place, outcome);
    kill(-process, SIGKILL);
    int status = 0;
    struct rusage used = {0};
    wait4(process, &status, 0, &used);
    while (read_report(report[0], outcome->report))
        continue;
    close(report[0]);
    close(lifeline[1]);

    outcome->cpu_seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    outcome->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (outcome->end == SANDBOX_EXITED && outcome->cpu_seconds > spec->cpu_seconds)
        outcome->end = SANDBOX_OUT_OF_TIME;
    else if (outcome->end == SANDBOX_EXITED && WIFSIGNALED(status))
        outcome->end = SANDBOX_SIGNALLED;
    if (files.input)
        close(files.input);
    if (spec->keep_output)
        collect(files.output, output_start, outcome->output, outcome);
    if (keeps_errors)
        collect(files.errors, errors_start, outcome->errors, outcome);
    if (place)
        home_close(place, outcome);
    if (outcome->end == SANDBOX_FLOODED && room < spec->output_limit)
        outcome->trouble =
            g_strconcat("could not print, since ", sandbox_shortfall(LIMIT_FILE_SIZE), NULL);
    if (outcome->end == SANDBOX_SIGNALLED && comes_from_outside(outcome->code))
        outcome->trouble = g_strdup_printf(
            "was ended from outside (%s): %s", g_strsignal(outcome->code),
            sandbox_shortfall(LIMIT_CPU) ? sandbox_shortfall(LIMIT_CPU) : "is memory short?");
    return outcome;
}

void sandbox_outcome_free(sandbox_outcome *outcome)
{
    if (!outcome)
        return;
    g_string_free(outcome->output, TRUE);
    g_string_free(outcome->report, TRUE);
    g_string_free(outcome->errors, TRUE);
    if (outcome->home)
        files_remove(outcome->home);
    g_free(outcome->home);
    g_free(outcome->trouble);
    g_free(outcome);
}
