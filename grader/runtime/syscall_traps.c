/* Catches the system calls that the sandbox refuses, or that the runtime has to see.
 *
 * A second seccomp filter turns each into SIGSYS, whose handler makes the call, or has the grader
 * make it, and puts the result where the program expects it. That takes neither ptrace nor a
 * seccomp listener, which some containers and WSL2 lack. The first filter still holds for every
 * call that is made here, so a program gains nothing by going around this one. */
#include "runtime/internal.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { MOST_REFUSALS = 20, MOST_ADDED = 32 };

#ifdef SYS_vfork
#define VFORK SYS_vfork
#else
#define VFORK SYS_clone
#endif

#define LOAD(member) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, member))
#define SKIP_IF(value, when_equal, otherwise)                                                      \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, when_equal, otherwise)
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)

/* From this number on, every processor has the same calls. C has no function for any of them: libc
 * tries one in place of an older call, and goes back to that on ENOSYS. */
enum { FIRST_NEW_CALL = 424 };

/* The call that is being served was made by the sanitizer or the loader, for its own ends. */
static PER_THREAD bool is_toolchains_call;

long refuse(const system_call *call, const char *path)
{
    static int told;
    if (!is_toolchains_call && told++ < MOST_REFUSALS)
        __rpskit_fault(EVENT_REFUSED, call->number, call->argument[0], path);
    return *path ? -EACCES : -EPERM;
}

static long close_several(unsigned first, unsigned last, long flags)
{
    for (long fd = first; flags == 0 && fd <= last && fd < CHANNEL_FD; fd++)
        KERNEL(close, fd);
    return flags == 0 ? 0 : -EINVAL;
}

static bool has_unshared_memory;

/* The supervisor cannot measure shared memory. A program that is one process cannot tell it from
 * private memory, so it is given that instead. */
static long map_shared(system_call call)
{
    long result = call_kernel(&call);
    if (result != -ENOSYS)
        return result;
    if (IS_FAMILY)
        return refuse(&call, "");
    has_unshared_memory = true;
    call.argument[3] = (call.argument[3] & ~MAP_TYPE) | MAP_PRIVATE;
    return call_kernel(&call);
}

void traps_note_fork(void)
{
    if (has_unshared_memory)
        refuse(&(system_call){SYS_mmap}, "");
}

static long make_other_call(const system_call *call)
{
    switch (call->number) {
    case SYS_exit_group:
        leaks_report();
        break;
    /* libc falls back on an older way if membarrier or fallocate fails. */
    case SYS_membarrier:
        return -ENOSYS;
    case SYS_mmap:
        return map_shared(*call);
    case SYS_fallocate:
        return -EOPNOTSUPP;
    case SYS_close_range:
        return close_several((unsigned)call->argument[0], (unsigned)call->argument[1],
                             call->argument[2]);
    /* The grader's own descriptors seem not to be open. */
    case SYS_fcntl:
        if ((unsigned)call->argument[0] < (unsigned)CHANNEL_FD)
            break;
        return -EBADF;
#ifdef SYS_dup2
    case SYS_dup2:
#endif
    case SYS_dup3:
    case SYS_dup:
    case SYS_close:
        return -EBADF;
    default:
        break;
    }
    long result = call_kernel(call);
    if (result != -ENOSYS || call->number >= FIRST_NEW_CALL)
        return result;
    /* ioctl and prctl gain requests with each kernel. A refused request gets an older kernel's
     * error. */
    return call->number == SYS_ioctl   ? -ENOTTY
           : call->number == SYS_prctl ? -EINVAL
                                       : refuse(call, "");
}

static bool is_in_program_or_libc(uintptr_t instruction)
{
    code_range libc = family_libc_code();
    return is_own_code((void *)instruction) || instruction - libc.start < libc.size;
}

static void on_trap(int signal, siginfo_t *trap, void *context)
{
    (void)signal;
    if (trap->si_code <= 0) {
        signals_pass_on_sigsys(trap, context);
        return;
    }
    int error = errno;
    system_call call = context_call(context, trap->si_syscall);
    bool was_toolchains = is_toolchains_call;
    is_toolchains_call = !is_in_program_or_libc(context_instruction(context));
    long result = streams_trap(&call);
    result = result == NOT_MINE ? clock_trap(&call) : result;
    result = result == NOT_MINE ? signals_trap(&call, context) : result;
    result = result == NOT_MINE ? paths_trap(&call) : result;
    context_return(context, result == NOT_MINE ? make_other_call(&call) : result);
    is_toolchains_call = was_toolchains;
    errno = error;
}

/* Installs the second filter: traps for the reads and writes that only some runs must see, and then
 * the grader's traps. The runtime's own calls are let through both. */
void traps_start(void)
{
    if (settings.trap_length == 0)
        return;
    const uint32_t none = UINT32_MAX;
    bool counts = settings.output_limit != UINT64_MAX;
    code_range libc = family_libc_code();
    /* See process_family.c. A new thread's first call cannot be made from a handler. */
    const struct sock_filter for_family[] = {
        LOAD(nr),
        SKIP_IF(SYS_clone, 8, 0),
        SKIP_IF(VFORK, 7, 0),
        SKIP_IF(SYS_execveat, 6, 0),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, instruction_pointer) + 4),
        SKIP_IF((uint32_t)(libc.start >> 32), 1, 0),
        SKIP_IF((uint32_t)((libc.start + libc.size) >> 32), 0, 3),
        LOAD(instruction_pointer),
        BPF_STMT(BPF_ALU | BPF_SUB | BPF_K, (uint32_t)libc.start),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, (uint32_t)libc.size, 0, 1),
        RETURN(SECCOMP_RET_ALLOW),
    };
    const struct sock_filter before[] = {
        LOAD(nr),
        SKIP_IF(settings.is_typed_to ? SYS_read : none, 5, 0),
        SKIP_IF(settings.is_typed_to ? SYS_readv : none, 4, 0),
        SKIP_IF(counts ? SYS_write : none, 1, 0),
        SKIP_IF(counts ? SYS_writev : none, 0, 3),
        LOAD(args[0]),
        SKIP_IF(STDOUT_FILENO, 0, !settings.is_typed_to),
        RETURN(SECCOMP_RET_TRAP),
    };
    const struct sock_filter after[] = {
        LOAD(instruction_pointer),
        SKIP_IF((uint32_t)untrapped_address(), 0, 1),
        RETURN(SECCOMP_RET_ALLOW),
        RETURN(SECCOMP_RET_TRAP),
    };
    struct sock_filter code[MOST_INSTRUCTIONS + MOST_ADDED];
    unsigned short length = 0;
    for (size_t i = 0; IS_FAMILY && i < sizeof for_family / sizeof *for_family; i++)
        code[length++] = for_family[i];
    for (size_t i = 0; i < sizeof before / sizeof *before; i++)
        code[length++] = before[i];
    for (size_t i = 0; i < settings.trap_length; i++)
        code[length++] = settings.traps[i];
    for (unsigned i = 0; i < length; i++)
        if (code[i].code == (BPF_RET | BPF_K) && code[i].k == SECCOMP_RET_TRAP)
            code[i] = (struct sock_filter)BPF_STMT(BPF_JMP | BPF_JA, length - i - 1);
    for (size_t i = 0; i < sizeof after / sizeof *after; i++)
        code[length++] = after[i];

    struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_NODEFER};
    if (sigaction(SIGSYS, &action, NULL) != 0 ||
        KERNEL(prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
               (long)&(struct sock_fprog){length, code}) != 0)
        KERNEL(exit_group, EXIT_FAILURE);
}
