/* The allowlist of system calls. Any other call fails as though the kernel lacked it. */
#include "sandbox/internal.h"

#include "base/fatal.h"
#include "sandbox/descriptors.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Filters are compiled once. This stands for the process's own id, which is filled in later. */
enum { OWN_PID = 0x7ead51de, MOST_INSTRUCTIONS = 512 };

typedef struct {
    struct sock_filter code[MOST_INSTRUCTIONS];
    unsigned short length;
} filter;

static filter filters[2];

/* A program's exec must name this very string, whose address means nothing afterwards. */
static const char own_file[] = "";

static const char for_everyone[] =
    "read readv pread64 write writev lseek close dup dup2 dup3 poll ppoll select pselect6 "
    "stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getcwd "
    "brk munmap mremap mprotect madvise futex sched_yield sched_getaffinity exit exit_group "
    "rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall pause alarm setitimer "
    "arch_prctl set_tid_address set_robust_list rseq getpid gettid getuid geteuid getgid getegid "
    "getrandom getrlimit getrusage times uname sysinfo time gettimeofday clock_gettime "
    "clock_getres nanosleep clock_nanosleep pwrite64 ftruncate fsync fdatasync getdents64";

static const char for_tools[] = "open openat unlink unlinkat umask mmap "
                                "fork vfork clone execve execveat wait4 pipe pipe2";

const char *sandbox_calls(sandbox_role role)
{
    return role == SANDBOX_TOOL ? for_tools : for_everyone;
}

static void allow_all(scmp_filter_ctx rules, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++)
        seccomp_rule_add(rules, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(*name), 0);
}

/* Allows a call whose argument, under the mask, has the value. */
static void allow_if(scmp_filter_ctx rules, int call, unsigned argument, uint64_t mask,
                     uint64_t value)
{
    seccomp_rule_add(rules, SCMP_ACT_ALLOW, call, 1,
                     SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value));
}

static void compile(sandbox_role role)
{
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    allow_all(rules, sandbox_calls(SANDBOX_PROGRAM));
    /* Not the signals with which a person or the kernel ends a process: those are proof of trouble.
     */
    const int own_signals[] = {SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE,
                               SIGSEGV, SIGUSR1, SIGUSR2, SIGALRM, SIGXFSZ};
    for (size_t i = 0; i < G_N_ELEMENTS(own_signals); i++)
        seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 2,
                         SCMP_A0(SCMP_CMP_MASKED_EQ, UINT32_MAX, OWN_PID),
                         SCMP_A2(SCMP_CMP_MASKED_EQ, UINT32_MAX, own_signals[i]));
    allow_if(rules, SCMP_SYS(ioctl), 1, UINT32_MAX, TCGETS);
    allow_if(rules, SCMP_SYS(prlimit64), 2, UINT64_MAX, 0);
    allow_if(rules, SCMP_SYS(recvmsg), 0, UINT32_MAX, HOME_FD);
    /* Not F_SETOWN, which can aim a signal at another process. */
    const int harmless[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL};
    for (size_t i = 0; i < G_N_ELEMENTS(harmless); i++)
        allow_if(rules, SCMP_SYS(fcntl), 1, UINT32_MAX, harmless[i]);

    if (role == SANDBOX_TOOL) {
        allow_all(rules, sandbox_calls(SANDBOX_TOOL));
    } else {
        allow_if(rules, SCMP_SYS(open), 1, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY);
        allow_if(rules, SCMP_SYS(openat), 2, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY);
        /* Other shared memory could be filled and unmapped, unseen by the watch. */
        allow_if(rules, SCMP_SYS(mmap), 3, MAP_SHARED, 0);
        allow_if(rules, SCMP_SYS(mmap), 3, MAP_ANONYMOUS, 0);
        allow_if(rules, SCMP_SYS(execveat), 1, UINT64_MAX, (uintptr_t)own_file);
    }

    int exported = memfd_create("filter", MFD_CLOEXEC);
    must(exported >= 0 && seccomp_export_bpf(rules, exported) == 0, "compile", "the call filter");
    ssize_t size = pread(exported, filters[role].code, sizeof filters[role].code, 0);
    must(size > 0 && (size_t)size < sizeof filters[role].code, "read", "the call filter");
    filters[role].length = (unsigned short)((size_t)size / sizeof(struct sock_filter));
    close(exported);
    seccomp_release(rules);
}

void filter_init(void)
{
    compile(SANDBOX_PROGRAM);
    compile(SANDBOX_TOOL);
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
    if (spec->role == SANDBOX_TOOL)
        return syscall(SYS_execve, path, spec->argv, spec->environment) == 0;
    return syscall(SYS_execveat, executable, own_file, spec->argv, spec->environment,
                   AT_EMPTY_PATH) == 0;
}
