/* What a running process is using. */
#include "sandbox/internal.h"

#include "base/files.h"
#include "base/text.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Places in /proc/PID/stat, after the command, and in statm. */
enum { STATE = 0, CHILDREN_USER = 13, CHILDREN_SYSTEM = 14, RESIDENT = 1, SHARED = 2 };

static double field_of(char **fields, guint index)
{
    return index < g_strv_length(fields) ? g_ascii_strtod(fields[index], NULL) : 0;
}

/* None, if the process has gone. */
static char **proc_fields(pid_t process, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process, name);
    g_autoptr(GString) text = files_try_read(path, 1000);
    const char *command_end = text ? strrchr(text->str, ')') : NULL;
    return g_strsplit(command_end ? command_end + 2
                      : text      ? text->str
                                  : "",
                      " ", CHILDREN_SYSTEM + 2);
}

/* The filter does not let a process send itself any of these. */
bool signal_comes_from_outside(int signal)
{
    return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP ||
           signal == SIGQUIT;
}

static sandbox_usage usage_of(pid_t process)
{
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &used);
    g_auto(GStrv) status = proc_fields(process, "stat");
    g_auto(GStrv) pages = proc_fields(process, "statm");
    double ticks = field_of(status, CHILDREN_USER) + field_of(status, CHILDREN_SYSTEM);
    return (sandbox_usage){
        .asleep = status[STATE] && strchr("STZ", *status[STATE]),
        .cpu_seconds =
            (double)used.tv_sec + (double)used.tv_nsec / 1e9 + ticks / (double)sysconf(_SC_CLK_TCK),
        .memory = (size_t)MAX(field_of(pages, RESIDENT) - field_of(pages, SHARED), 0) *
                  (size_t)getpagesize(),
    };
}

sandbox_usage sandbox_measure(pid_t process)
{
    siginfo_t ending = {0};
    waitid(P_PID, (id_t)process, &ending, WEXITED | WNOHANG | WNOWAIT);
    if (!ending.si_pid)
        return usage_of(process);
    return (sandbox_usage){.ended = true,
                           .killed = ending.si_code != CLD_EXITED &&
                                     signal_comes_from_outside(ending.si_status)};
}

/* By its process group, since an orphan is nobody's child. The head is measured first, so a child
 * that it waits for meanwhile is missed once, and never counted twice. */
family family_measure(pid_t head)
{
    family all = {sandbox_measure(head), 1, head};
    g_autoptr(GDir) listing = all.usage.ended ? NULL : g_dir_open("/proc", 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        pid_t process = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (process <= 0 || process == head || getpgid(process) != head)
            continue;
        sandbox_usage own = usage_of(process);
        all.usage.asleep &= own.asleep;
        all.usage.cpu_seconds += own.cpu_seconds;
        all.usage.memory += own.memory;
        all.members++;
        all.youngest = process;
    }
    return all;
}
