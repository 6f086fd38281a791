/* The head of a series: see sandbox/case_series.c. It runs none of the student's code. For each
 * case it forks, and the child goes on to main as a new program would. */
#include "runtime/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The right to fork is the head's alone. */
static void give_up_forking(void)
{
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof code / sizeof *code, code};
    if (KERNEL(prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, (long)&filter) != 0)
        KERNEL(exit_group, EXIT_FAILURE);
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

void series_serve(void)
{
    int control = -1;
    report_ask(REQUEST_CONTROL, 0, 0, NULL, 0, &control);
    while (KERNEL(read, control, (long)&settings, sizeof settings) > 0) {
        int child = signals_fork_afresh();
        if (child == 0) {
            KERNEL(close, control);
            /* The grader resets the flags of the streams that it keeps, but stderr may be
             * /dev/null. */
            KERNEL(fcntl, STDERR_FILENO, F_SETFL, 0);
            give_up_forking();
            sanitizer_start();
            return;
        }
        case_ending ending = {0};
        struct rusage used = {0};
        if (child < 0 || KERNEL(wait4, child, (long)&ending.status, 0, (long)&used) != child)
            break;
        ending.cpu_seconds = seconds_of(used.ru_utime) + seconds_of(used.ru_stime);
        KERNEL(write, control, (long)&ending, sizeof ending);
    }
    KERNEL(exit_group, EXIT_FAILURE);
}
