/* Signals are the real ones. The runtime keeps SIGSYS for its traps, and stands in for the default
 * action of those that mean a fault, to say where it was before the program dies of it. */
#include "runtime/internal.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

enum { NEAR = 1 << 17 };

#define CRASHES                                                                                    \
    (SIGNAL_BIT(SIGSEGV) | SIGNAL_BIT(SIGBUS) | SIGNAL_BIT(SIGFPE) | SIGNAL_BIT(SIGILL) |          \
     SIGNAL_BIT(SIGABRT) | SIGNAL_BIT(SIGTRAP))
#define LIMITS (SIGNAL_BIT(SIGXCPU) | SIGNAL_BIT(SIGXFSZ))

/* The kernel's struct sigaction, which differs from libc's. */
typedef struct {
    void (*handler)(int, siginfo_t *, void *);
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
} signal_action;

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's names, and see runtime.h
void __sanitizer_set_death_callback(void (*callback)(void)) __attribute__((weak));

static signal_action catching_faults, sanitizers;
static signal_action for_sigsys; /* what the program has asked for */
static uintptr_t stack_top;
static int crash_signal, timers;
static bool may_fork, has_forked, has_handlers;

void signals_set_mask(uint64_t mask)
{
    mask &= ~SIGNAL_BIT(SIGSYS);
    KERNEL(rt_sigprocmask, SIG_SETMASK, (long)&mask, 0, sizeof mask);
}

uint64_t signals_block_all(void)
{
    uint64_t all = ~SIGNAL_BIT(SIGSYS);
    uint64_t before = 0;
    KERNEL(rt_sigprocmask, SIG_SETMASK, (long)&all, (long)&before, sizeof all);
    return before;
}

bool signals_is_crashing(void)
{
    return crash_signal;
}

bool signals_is_courses_fork(void)
{
    return may_fork;
}

bool signals_may_come(void)
{
    return timers > 0 || has_forked || family_has_company();
}

static long send_signal(const system_call *call, long target, long number, union sigval value)
{
    long result = call_kernel(call);
    signal_request request = {value, (int)KERNEL(getpid, 0)};
    if (result == -ENOSYS)
        result =
            report_ask(REQUEST_SIGNAL, (int)target, (int)number, &request, sizeof request, NULL);
    return result == REPLY_REFUSED ? refuse(call, "") : result;
}

void signals_send_self(int number)
{
    long self = KERNEL(getpid, 0);
    send_signal(&(system_call){SYS_kill, {self, number}}, self, number, (union sigval){0});
}

static void die(void)
{
    if (!crash_signal)
        __rpskit_stop(EVENT_CRASH);
    KERNEL(rt_sigaction, crash_signal, (long)&(signal_action){0}, 0, sizeof(uint64_t));
    signals_set_mask(~SIGNAL_BIT(crash_signal));
    signals_send_self(crash_signal);
    KERNEL(exit_group, EXIT_FAILURE);
}

static crash_kind kind_of(int number, const siginfo_t *fault, const void *context)
{
    struct rlimit stack = {0};
    KERNEL(prlimit64, 0, RLIMIT_STACK, 0, (long)&stack);
    if (number != SIGSEGV || fault->si_code <= 0)
        return CRASH_OTHER;
    if (family_is_first_thread() && stack_top - context_stack(context) > stack.rlim_cur - NEAR)
        return CRASH_STACK;
    if (fault->si_code == SEGV_ACCERR && (uintptr_t)fault->si_addr == context_instruction(context))
        return CRASH_CODE_IN_DATA;
    return fault->si_code != SI_KERNEL && (uintptr_t)fault->si_addr < NEAR ? CRASH_NULL
                                                                           : CRASH_OTHER;
}

static void on_fault(int number, siginfo_t *fault, void *context)
{
    if (SIGNAL_BIT(number) & LIMITS)
        __rpskit_stop(number == SIGXCPU ? EVENT_OUT_OF_TIME : EVENT_FLOOD);
    crash_signal = number;
    /* A child that is sent such a signal is not reported: the parent may be meant to see it die. */
    if (family_is_child() && fault->si_code <= 0)
        die();
    crash_kind kind = kind_of(number, fault, context);
    /* A call through a bad pointer leaves no frame to unwind from. */
    if (number == SIGSEGV && fault->si_code > 0 && fault->si_code != SI_KERNEL &&
        (uintptr_t)fault->si_addr == context_instruction(context))
        report_from(EVENT_CRASH, number, kind, (void *)context_caller(context));
    else
        __rpskit_fault(EVENT_CRASH, number, kind, "");
    /* The sanitizer's handler adds its own report of the crash, and ends by calling die. */
    if (number == SIGSEGV && sanitizers.handler && !settings.is_by_hand &&
        !sanitizer_has_reported())
        sanitizers.handler(number, fault, context);
    die();
}

void signals_start(void)
{
    static char own_stack[1 << 16];
    stack_top = (uintptr_t)environ;
    KERNEL(sigaltstack, (long)&(stack_t){.ss_sp = own_stack, .ss_size = sizeof own_stack});
    KERNEL(rt_sigaction, SIGSEGV, 0, (long)&sanitizers, sizeof(uint64_t));
    if (__sanitizer_set_death_callback)
        __sanitizer_set_death_callback(die);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGXCPU, &action, NULL);
    KERNEL(rt_sigaction, SIGXCPU, 0, (long)&catching_faults, sizeof(uint64_t));
    catching_faults.mask = ~SIGNAL_BIT(SIGSYS);
    for (int number = 1; number < 32; number++)
        if (SIGNAL_BIT(number) & (CRASHES | LIMITS))
            KERNEL(rt_sigaction, number, (long)&catching_faults, 0, sizeof(uint64_t));
}

static long set_action(int number, const signal_action *wanted, signal_action *before)
{
    signal_action action = wanted ? *wanted : (signal_action){0};
    action.mask &= ~SIGNAL_BIT(SIGSYS);
    has_handlers |= action.handler && (void *)action.handler != (void *)SIG_IGN;
    if (!action.handler && number > 0 && number < 32 && (SIGNAL_BIT(number) & (CRASHES | LIMITS)))
        action = catching_faults;
    long result = KERNEL(rt_sigaction, number, wanted && number != SIGSYS ? (long)&action : 0,
                         (long)before, sizeof(uint64_t));
    if (result == 0 && before && (before->handler == on_fault || number == SIGSYS))
        *before = number == SIGSYS ? for_sigsys : (signal_action){0};
    if (wanted && number == SIGSYS)
        for_sigsys = action;
    return result;
}

void signals_pass_on_sigsys(siginfo_t *sender, void *context)
{
    if (!for_sigsys.handler)
        on_fault(SIGSYS, sender, context);
    else if ((void *)for_sigsys.handler != (void *)SIG_IGN)
        for_sigsys.handler(SIGSYS, sender, context);
}

/* The mask that counts is the one that comes back when the trap's handler returns. */
static long set_mask(long how, const uint64_t *wanted, long before, ucontext_t *context)
{
    uint64_t mask = wanted ? *wanted & ~SIGNAL_BIT(SIGSYS) : 0;
    long result = KERNEL(rt_sigprocmask, how, wanted ? (long)&mask : 0, before, sizeof mask);
    KERNEL(rt_sigprocmask, SIG_BLOCK, 0, (long)&context->uc_sigmask, sizeof mask);
    return result;
}

int signals_fork_afresh(void)
{
    may_fork = true;
    /* The sanitizer's fork is slow, for the sake of threads, and there are none yet. */
    pid_t child = LIBC(fork)();
    may_fork = false;
    return child;
}

int __rpskit_fork(void)
{
    traps_note_fork();
    may_fork = true;
    pid_t child = fork();
    may_fork = false;
    has_forked = child != 0;
    if (child == 0) {
        timers = 0;
        leaks_note_fork();
        sanitizer_start();
    }
    return child;
}

long signals_trap(const system_call *call, void *context)
{
    const long *argument = call->argument;
    const struct sigevent *timer = (const struct sigevent *)argument[1];
    long result = 0;
    switch (call->number) {
    case SYS_rt_sigaction:
        return set_action((int)argument[0], (const signal_action *)argument[1],
                          (signal_action *)argument[2]);
    case SYS_rt_sigprocmask:
        return set_mask(argument[0], (const uint64_t *)argument[1], argument[2], context);
    case SYS_kill:
    case SYS_tkill:
        return send_signal(call, argument[0], argument[1], (union sigval){0});
    case SYS_tgkill:
        return send_signal(call, argument[0], argument[2], (union sigval){0});
    case SYS_rt_sigqueueinfo:
        return send_signal(call, argument[0], argument[1],
                           ((const siginfo_t *)argument[2])->si_value);
    case SYS_timer_create:
        if (timer)
            __rpskit_tell(EVENT_TIMER, timer->sigev_signo, 0, "");
        result = call_kernel(call);
        timers += result == 0;
        return result;
    case SYS_timer_delete:
        result = call_kernel(call);
        timers -= result == 0;
        return result;
    case SYS_clone:
        return may_fork ? NOT_MINE : refuse(call, "");
    /* Check gives each test a process group, by which to kill it. Here the grader does the killing,
     * and no process may leave its group, so the call only seems to work. */
    case SYS_setpgid:
        return 0;
    default:
        return NOT_MINE;
    }
}

/* For each turn of a loop that cannot end by itself: see inserted/check_endless_loops.c. The loop
 * gets some turns, in which it may yet run off the end of an array. */
EXPORTED int __rpskit_stuck(void)
{
    enum { TURNS = 20000 };
    static unsigned turns;
    if (++turns == TURNS && settings.trap_length && !has_handlers && !signals_may_come() &&
        !clock_has_alarm())
        __rpskit_stop(EVENT_OUT_OF_TIME);
    return true;
}

/* Only some processors stop at a division by zero by themselves. This handler is also called for
 * INT_MIN / -1. */
EXPORTED void __ubsan_handle_divrem_overflow(void)
{
    signals_send_self(SIGFPE);
}
// NOLINTEND(bugprone-reserved-identifier)
