/* The allowlist of system calls. Any other call fails as though the kernel lacked it.
 *
 * The runtime adds a second filter, compiled here from the same rules, which traps every call that
 * is refused or that the runtime must see (the `trapped` list). That is how a refusal gets its
 * name. */
#include "sandbox/internal.h"

#include "base/fatal.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Filters are compiled once. OWN_PID stands for the process's own id, which is filled in later. */
enum { OWN_PID = 0x7ead51de };
enum { MOST_SHARED = 64 << 20 };

/* TCGETS2 and its kin, which glibc uses from 2.42 on. No header has them beside <termios.h>. */
#define GET_MODES 0x802c542aU
enum { SET_MODES = 0x402c542b, DRAIN_AND_SET, FLUSH_AND_SET };

typedef struct {
    struct sock_filter code[MOST_INSTRUCTIONS];
    unsigned short length;
} filter;

enum { TRAPS = SANDBOX_MAKE + 1 };
static filter filters[TRAPS + 1];

/* The filter allows a program's exec only with the address of this string as its path. The address
 * is the grader's, so it means nothing after the exec. */
static const char own_file[] = "";

static const char untrapped[] =
    "read readv pread64 preadv write writev pwrite64 pwritev lseek fstat fstatfs statfs "
    "fchdir ftruncate fsync fdatasync getdents64 pipe pipe2 flock umask copy_file_range "
    "fadvise64 brk munmap mremap mprotect madvise msync futex sched_yield sched_getaffinity exit "
    "rt_sigreturn rt_sigpending rt_sigtimedwait sigaltstack restart_syscall "
    "timer_settime timer_gettime timer_getoverrun timerfd_create timerfd_settime "
    "timerfd_gettime signalfd4 eventfd2 epoll_create1 arch_prctl set_tid_address set_robust_list "
    "rseq getpid getppid gettid getpgid getsid getuid geteuid getgid getegid getgroups getpriority "
    "getrandom getrlimit getrusage times uname sysinfo time gettimeofday clock_gettime getpgrp "
    "clock_getres wait4 waitid";

static const char trapped[] =
    "poll ppoll select pselect6 epoll_ctl epoll_wait epoll_pwait stat lstat newfstatat statx "
    "access faccessat faccessat2 readlink readlinkat chdir getcwd exit_group rt_sigaction "
    "rt_sigprocmask "
    "rt_sigsuspend pause nanosleep clock_nanosleep timer_create timer_delete sendfile "
    "alarm setitimer getitimer";

static const char for_tools[] =
    "unlink unlinkat mmap close dup dup2 dup3 fork vfork clone execve execveat";

char *sandbox_calls(sandbox_role role)
{
    return g_strjoin(" ", untrapped, trapped, role == SANDBOX_TOOL ? for_tools : NULL, NULL);
}

char *sandbox_call_name(const run_event *refusal)
{
    static const char *const known_as[][2] = {
        {"openat", "open"},       {"unlinkat", "remove"},    {"mkdirat", "mkdir"},
        {"renameat2", "rename"},  {"fchmodat", "chmod"},     {"utimensat", "utime"},
        {"execve", "exec"},       {"execveat", "exec"},      {"tgkill", "kill"},
        {"symlinkat", "symlink"}, {"linkat", "link"},        {"mknodat", "mkfifo"},
        {"clone", "fork"},        {"prlimit64", "setrlimit"}};
    g_autofree char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, (int)refusal->value);
    if (g_strcmp0(name, "clone") == 0 && (refusal->other & CLONE_VM))
        return g_strdup(refusal->other & CLONE_THREAD ? "pthread_create or thrd_create"
                                                      : "system, popen or posix_spawn");
    for (size_t i = 0; i < G_N_ELEMENTS(known_as); i++)
        if (g_strcmp0(name, known_as[i][0]) == 0)
            return g_strdup(known_as[i][1]);
    return name ? g_steal_pointer(&name) : g_strdup_printf("system call %d", (int)refusal->value);
}

static void add_rules(scmp_filter_ctx rules, uint32_t action, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++)
        seccomp_rule_add(rules, action, seccomp_syscall_resolve_name(*name), 0);
}

static void allow_all(scmp_filter_ctx rules, const char *names)
{
    add_rules(rules, SCMP_ACT_ALLOW, names);
}

/* Allows a call whose argument, under the mask, has the value. */
static void allow_if(scmp_filter_ctx rules, int call, unsigned argument, uint64_t mask,
                     uint64_t value)
{
    seccomp_rule_add(rules, SCMP_ACT_ALLOW, call, 1,
                     SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value));
}

static void allow_for_own_descriptors(scmp_filter_ctx rules)
{
    const struct scmp_arg_cmp own = SCMP_A0(SCMP_CMP_LT, CHANNEL_FD);
    seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(close), 1, own);
    seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(dup), 1, own);
    seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(dup2), 2, own,
                     SCMP_A1(SCMP_CMP_LT, CHANNEL_FD));
    seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(dup3), 2, own,
                     SCMP_A1(SCMP_CMP_LT, CHANNEL_FD));
    /* Not F_SETOWN or O_ASYNC, which can aim a signal at another process. */
    seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 3, own, SCMP_A1(SCMP_CMP_EQ, F_SETFL),
                     SCMP_A2(SCMP_CMP_MASKED_EQ, O_ASYNC, 0));
    const int harmless[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD,  F_SETFD,     F_GETFL,
                            F_GETLK, F_SETLK,         F_SETLKW, F_GETPIPE_SZ};
    for (size_t i = 0; i < G_N_ELEMENTS(harmless); i++)
        seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 2, own,
                         SCMP_A1(SCMP_CMP_EQ, harmless[i]));
}

static void add_untrapped(scmp_filter_ctx rules)
{
    allow_all(rules, untrapped);
    allow_for_own_descriptors(rules);
    allow_if(rules, SCMP_SYS(prlimit64), 2, UINT64_MAX, 0);
    allow_if(rules, SCMP_SYS(ioctl), 1, UINT32_MAX, TCGETS);
    allow_if(rules, SCMP_SYS(ioctl), 1, UINT32_MAX, GET_MODES);
    /* Other shared memory could be filled and unmapped, unseen by the supervisor. */
    allow_if(rules, SCMP_SYS(mmap), 3, MAP_SHARED, 0);
    allow_if(rules, SCMP_SYS(mmap), 3, MAP_ANONYMOUS, 0);
}

static void allow_opening(scmp_filter_ctx rules, uint64_t mask, uint64_t flags)
{
    allow_if(rules, SCMP_SYS(open), 1, mask, flags);
    allow_if(rules, SCMP_SYS(openat), 2, mask, flags);
}

/* Landlock asks only whether an open reads or writes. An open that does neither, or only reads,
 * could still empty a file, so those are refused. */
static void add_for_tools(scmp_filter_ctx rules)
{
    allow_all(rules, for_tools);
    allow_opening(rules, O_ACCMODE | O_TRUNC, O_RDONLY);
    allow_opening(rules, O_ACCMODE, O_WRONLY);
    allow_opening(rules, O_ACCMODE, O_RDWR);
}

static void add_for_programs(scmp_filter_ctx rules)
{
    allow_opening(rules, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY);
    allow_if(rules, SCMP_SYS(recvmsg), 0, UINT32_MAX, CHANNEL_FD);
    allow_if(rules, SCMP_SYS(prctl), 0, UINT32_MAX, PR_SET_SECCOMP);
    allow_if(rules, SCMP_SYS(execveat), 1, UINT64_MAX, (uintptr_t)own_file);
    /* Not TIOCSTI, which types on a terminal. */
    const unsigned requests[] = {TCSETS,        TCSETSW,       TCSETSF,  SET_MODES,
                                 DRAIN_AND_SET, FLUSH_AND_SET, TCSBRK,   TCFLSH,
                                 TIOCGWINSZ,    TIOCGPGRP,     FIONREAD, FIONBIO};
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++)
        allow_if(rules, SCMP_SYS(ioctl), 1, UINT32_MAX, requests[i]);
    /* Not the signals with which a person or the kernel ends a process, since those are proof of
     * trouble. For any signal that is not listed here, the runtime asks the grader. */
    const int signals[] = {SIGABRT, SIGUSR1, SIGUSR2, SIGALRM};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        for (unsigned to_thread = 0; to_thread < 2; to_thread++)
            seccomp_rule_add(rules, SCMP_ACT_ALLOW, to_thread ? SCMP_SYS(tgkill) : SCMP_SYS(kill),
                             2, SCMP_A0(SCMP_CMP_MASKED_EQ, UINT32_MAX, OWN_PID),
                             SCMP_CMP(1 + to_thread, SCMP_CMP_MASKED_EQ, UINT32_MAX, signals[i]));
}

/* Landlock keeps these calls within the home. No call lets a member leave the process group, or
 * send a signal to anything but the head. */
static void add_for_commands(scmp_filter_ctx rules)
{
    allow_all(rules,
              "unlink unlinkat mkdir mkdirat rmdir rename renameat renameat2 symlink symlinkat "
              "fork vfork execve execveat sendmsg recvmsg sendto recvfrom shutdown getcpu");
    allow_opening(rules, O_ACCMODE | O_TRUNC, O_RDONLY);
    allow_opening(rules, O_ACCMODE, O_WRONLY);
    allow_opening(rules, O_ACCMODE, O_RDWR);
    allow_if(rules, SCMP_SYS(clone), 0,
             CLONE_PARENT | CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET, 0);
    seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(mmap), 1, SCMP_A1(SCMP_CMP_LE, MOST_SHARED));
    /* Not datagram sockets, which can send to any address. */
    for (int kind = SOCK_STREAM; kind <= SOCK_SEQPACKET; kind += SOCK_SEQPACKET - SOCK_STREAM)
        seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(socketpair), 2,
                         SCMP_A0(SCMP_CMP_EQ, AF_UNIX), SCMP_A1(SCMP_CMP_MASKED_EQ, 0xf, kind));
    allow_if(rules, SCMP_SYS(personality), 0, UINT32_MAX, ADDR_COMPAT_LAYOUT);
    allow_if(rules, SCMP_SYS(prctl), 0, UINT32_MAX, PR_SET_NAME);
    /* The signal that pthread_cancel sends. */
    seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 2,
                     SCMP_A0(SCMP_CMP_MASKED_EQ, UINT32_MAX, OWN_PID),
                     SCMP_A2(SCMP_CMP_MASKED_EQ, UINT32_MAX, __SIGRTMIN));
    /* Landlock does not confine these, and commands such as cp and touch stop if they fail. */
    add_rules(rules, SCMP_ACT_ERRNO(0),
              "chmod fchmod fchmodat utimensat fchown fchownat setpgid setresuid setresgid");
}

static void compile(int role)
{
    scmp_filter_ctx rules = seccomp_init(role == TRAPS ? SCMP_ACT_TRAP : SCMP_ACT_ERRNO(ENOSYS));
    add_untrapped(rules);
    if (role != TRAPS)
        allow_all(rules, trapped);
    if (role == SANDBOX_TOOL)
        add_for_tools(rules);
    else if (role != TRAPS)
        add_for_programs(rules);
    if (role_runs_commands(role))
        add_for_commands(rules);
    /* clone is allowed only with the flags that fork gives it. No call lets a child leave the
     * process group. */
    if (role == SANDBOX_TESTS)
        allow_if(rules, SCMP_SYS(clone), 0, UINT64_MAX,
                 CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID | SIGCHLD);

    int exported = memfd_create("filter", MFD_CLOEXEC);
    must(exported >= 0 && seccomp_export_bpf(rules, exported) == 0, "compile", "the call filter");
    ssize_t size = pread(exported, filters[role].code, sizeof filters[role].code, 0);
    must(size > 0 && (size_t)size < sizeof filters[role].code, "read", "the call filter");
    filters[role].length = (unsigned short)((size_t)size / sizeof(struct sock_filter));
    close(exported);
    seccomp_release(rules);
}

static const filter *filter_for(int role)
{
    static GMutex one_at_a_time;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&one_at_a_time);
    if (filters[role].length == 0)
        compile(role);
    return &filters[role];
}

void filter_prepare(sandbox_role role)
{
    filter_for(role);
}

void filter_copy_traps(run_settings *settings)
{
    const filter *traps = filter_for(TRAPS);
    settings->trap_length = traps->length;
    memcpy(settings->traps, traps->code, sizeof settings->traps);
}

bool sandbox_can_filter(void)
{
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL) < 0 && errno == EFAULT;
}

bool filter_exec(const sandbox_spec *spec, const char *path)
{
    filter own = filters[spec->role];
    for (size_t i = 0; i < own.length; i++)
        if (own.code[i].k == OWN_PID)
            own.code[i].k = (__u32)syscall(SYS_getpid);
    struct sock_fprog program = {own.length, own.code};
    int executable = open(path, O_PATH | O_CLOEXEC);
    if (executable < 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
        return false;
    /* A tool may be a script, which needs its path. */
    if (role_is_tool(spec->role))
        return syscall(SYS_execve, path, spec->argv, spec->environment) == 0;
    return syscall(SYS_execveat, executable, own_file, spec->argv, spec->environment,
                   AT_EMPTY_PATH) == 0;
}
