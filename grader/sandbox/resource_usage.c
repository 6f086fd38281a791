/* What a running process is using. */
#include "sandbox/internal.h"

#include "base/files.h"
#include "base/text.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Places in /proc/PID/stat, after the command, and in statm. */
enum { STATE = 0, PARENT = 1, CHILDREN_USER = 13, CHILDREN_SYSTEM = 14, RESIDENT = 1, SHARED = 2 };

enum { LARGE_PROCESS = 12 << 20 };

static double field_of(char **fields, guint index)
{
    return index < g_strv_length(fields) ? g_ascii_strtod(fields[index], NULL) : 0;
}

/* The fields of /proc/PID/`name`. The list is empty if the process has gone. */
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

static double own_cpu_seconds(pid_t process)
{
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static sandbox_usage usage_of(pid_t process)
{
    g_auto(GStrv) status = proc_fields(process, "stat");
    g_auto(GStrv) pages = proc_fields(process, "statm");
    double ticks = field_of(status, CHILDREN_USER) + field_of(status, CHILDREN_SYSTEM);
    return (sandbox_usage){
        .asleep = status[STATE] && strchr("STZ", *status[STATE]),
        .cpu_seconds = own_cpu_seconds(process) + ticks / (double)sysconf(_SC_CLK_TCK),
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

guint family_limit(const sandbox_spec *spec)
{
    return spec->role == SANDBOX_TOOL ? G_MAXUINT - 1 : spec->processes + 1;
}

/* A process's own state is only its first thread's. */
static void add_threads(family *all, pid_t process)
{
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", process);
    g_autoptr(GPtrArray) threads = files_list(folder);
    all->members += MAX(threads->len, 1) - 1;
    for (guint i = 0; threads->len > 1 && i < threads->len && all->usage.asleep; i++) {
        g_autofree char *name = g_strdup_printf("task/%s/stat", (char *)threads->pdata[i]);
        g_auto(GStrv) status = proc_fields(process, name);
        all->usage.asleep = status[STATE] && strchr("STZ", *status[STATE]);
    }
}

static void add_open_files(family *all, const running *run, pid_t process, double read_from)
{
    g_autofree char *folder = g_strdup_printf("/proc/%d/fd", process);
    g_autoptr(GPtrArray) names = files_list(folder);
    struct stat home_status = {0};
    struct stat screen = {0};
    stat(run->place ? home_path(run->place) : "", &home_status);
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        struct stat status;
        if (stat(path, &status) != 0)
            continue;
        if (status.st_dev == home_status.st_dev && status.st_nlink == 0)
            all->nameless_bytes += (size_t)status.st_size;
        all->reads_terminal |= read_from == g_ascii_strtod(name, NULL) && run->screen.slave &&
                               fstat(run->screen.slave, &screen) == 0 &&
                               status.st_rdev == screen.st_rdev;
    }
}

/* An orphan that has ended is the grader's to wait for, and no longer the program's. */
static bool is_done_with(pid_t process)
{
    g_auto(GStrv) status = proc_fields(process, "stat");
    return !status[STATE] || (*status[STATE] == 'Z' && field_of(status, PARENT) == getpid());
}

/* A child that nobody waits for takes its count of time away with it. */
static double remember_cpu(running *run, pid_t process)
{
    guint before = GPOINTER_TO_UINT(g_hash_table_lookup(run->cpu_used, GINT_TO_POINTER(process)));
    guint now = (guint)(own_cpu_seconds(process) * 1000);
    /* A process that has just been waited for has no clock, and reads 0. */
    if (now <= before)
        return 0;
    g_hash_table_insert(run->cpu_used, GINT_TO_POINTER(process), GUINT_TO_POINTER(now));
    return (now - before) / 1000.0;
}

/* The process's memory, with shared pages divided among those that share them, as after a fork. */
static size_t share_of_memory(pid_t process, size_t otherwise)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/smaps_rollup", process);
    g_autoptr(GString) text = files_try_read(path, 4000);
    g_auto(GStrv) sizes =
        text_match("(?s)Pss_Anon: +(\\d+).*Pss_Shmem: +(\\d+)", text ? text->str : "");
    return sizes ? (size_t)(field_of(sizes, 1) + field_of(sizes, 2)) * 1024 : otherwise;
}

static void add_member(family *all, running *run, pid_t process)
{
    sandbox_usage own = usage_of(process);
    run->cpu_seen += remember_cpu(run, process);
    all->busy = own.asleep && !all->usage.asleep ? all->busy : process;
    all->usage.asleep &= own.asleep || is_done_with(process);
    all->usage.cpu_seconds += own.cpu_seconds;
    /* share_of_memory is slow, and matters only for a large process. */
    g_auto(GStrv) pages = proc_fields(process, "statm");
    bool is_large = field_of(pages, RESIDENT) * getpagesize() > LARGE_PROCESS;
    all->usage.memory += is_large ? share_of_memory(process, own.memory) : own.memory;
    all->members += process == run->process || !is_done_with(process);
    if (!role_runs_commands(run->spec->role))
        return;
    g_auto(GStrv) call = proc_fields(process, "syscall");
    double number = call[0] && g_ascii_isdigit(*call[0]) ? field_of(call, 0) : -1;
    all->will_wake |= number == SYS_nanosleep || number == SYS_clock_nanosleep ||
                      (number == SYS_ppoll && field_of(call, 3) != 0);
    add_threads(all, process);
    add_open_files(all, run, process, number == SYS_read ? field_of(call, 1) : -1);
}

/* Members are found by their process group, since an orphan is nobody's child. The head is measured
 * first, so a child that it waits for meanwhile is missed once, and never counted twice. */
family family_measure(running *run)
{
    pid_t head = run->process;
    family all = {{.ended = sandbox_measure(head).ended, .asleep = true}};
    add_member(&all, run, head);
    g_autoptr(GDir) listing = g_dir_open("/proc", 0, NULL);
    for (const char *name;
         listing && all.members <= family_limit(run->spec) && (name = g_dir_read_name(listing));) {
        pid_t process = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (process > 0 && process != head && getpgid(process) == head)
            add_member(&all, run, process);
    }
    all.usage.cpu_seconds = MAX(all.usage.cpu_seconds, run->cpu_seen);
    return all;
}

family run_measure(running *run)
{
    return run->spec->role == SANDBOX_PROGRAM
               ? (family){sandbox_measure(run->process), 1, run->process}
               : family_measure(run);
}
