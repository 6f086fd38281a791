/* Tells the grader what went wrong, and where. */
#include "runtime/runtime.h"

#include "sandbox/descriptors.h"
#include "sandbox/kernel.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): these names are the sanitizers' and libc's
/* Weak, because some programs run without a sanitizer. */
void __sanitizer_set_report_fd(void *fd) __attribute__((weak));
void __sanitizer_print_stack_trace(void) __attribute__((weak));
void __gcov_dump(void) __attribute__((weak));

void rpskit_report(const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    size_t size = (size_t)length < sizeof line - 2 ? (size_t)length : sizeof line - 2;
    line[size] = '\n';
    kernel_write(REPORT_FD, line, size + 1);
}

void rpskit_fault(const char *kind, const char *detail)
{
    if (rpskit_setting('h'))
        fflush(stdout);
    rpskit_report("\n@fault %s %s", kind, detail);
    if (__sanitizer_print_stack_trace)
        __sanitizer_print_stack_trace();
    if (rpskit_setting('h'))
        _exit(EXIT_FAILURE);
}

void rpskit_stop(const char *kind, const char *detail)
{
    rpskit_fault(kind, detail);
    if (__gcov_dump)
        __gcov_dump();
    _exit(EXIT_FAILURE);
}

/* The filter refuses the signals that are proof of trouble, so those go straight to the program's
 * own handler. */
STAND_IN int raise(int number) // NOLINT(readability-inconsistent-declaration-parameter-name)
{
    struct sigaction action = {.sa_handler = SIG_DFL};
    if (syscall(SYS_tgkill, syscall(SYS_getpid), syscall(SYS_gettid), number) == 0)
        return 0;
    sigaction(number, NULL, &action);
    if (action.sa_handler == SIG_DFL)
        rpskit_stop("signal", "");
    if (action.sa_handler != SIG_IGN)
        action.sa_handler(number);
    return 0;
}

bool rpskit_setting(char letter)
{
    return secure_getenv((char[]){'R', 'U', 'N', '_', letter, '\0'});
}

void (*rpskit_on_abort)(int);
uint64_t rpskit_steps, rpskit_most_steps = UINT64_MAX;

void __sanitizer_cov_trace_pc(void)
{
    if (++rpskit_steps > rpskit_most_steps)
        rpskit_stop("time", "");
}

static void stop_at_limit(int number)
{
    rpskit_stop(number == SIGXCPU ? "time" : "output", "");
}

__attribute__((constructor(101))) static void start_reporting(void)
{
    if (__sanitizer_set_report_fd)
        __sanitizer_set_report_fd((void *)REPORT_FD);
    struct sigaction action = {.sa_handler = stop_at_limit};
    sigaction(SIGXCPU, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
    rpskit_report("@ready");
}

void __assert_fail(const char *condition, const char *file, unsigned line, const char *function)
{
    (void)file, (void)line, (void)function;
    if (rpskit_on_abort)
        rpskit_on_abort(SIGABRT);
    rpskit_stop("assert", condition);
}

/* What -fsanitize=bounds passes to its handler. Handling it here saves loading libubsan and the
 * C++ library on every run. */
typedef struct {
    uint16_t kind, bits;
    char name[];
} type_description;

typedef struct {
    const char *file;
    uint32_t line, column;
    const type_description *array, *index;
} bounds_check;

void __ubsan_handle_out_of_bounds(const bounds_check *check, intptr_t index)
{
    static bool told;
    if (told)
        return;
    told = true;
    char detail[256];
    bool is_wide = check->index->bits >> 1 > 5;
    snprintf(detail, sizeof detail, "%ld %s", is_wide ? (long)index : (long)(int32_t)index,
             check->array->name);
    rpskit_fault("index", detail);
}

/* Also called for INT_MIN / -1, at which x86-64 stops too. */
void __ubsan_handle_divrem_overflow(void)
{
    rpskit_stop("divide", "");
}
// NOLINTEND(bugprone-reserved-identifier)
