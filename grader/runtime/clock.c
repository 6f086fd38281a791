/* A clock that starts at a fixed time, and runs whatever the machine's load.
 *
 * It moves on by the time that the program works and waits. A sleep is over at once, with the clock
 * and any alarm moved on by its length, so pausing for effect costs a program nothing. */
#include "runtime/internal.h"

#include <errno.h>
#include <sys/time.h>

#define SECOND 1000000000L

/* Each reading moves the clock on by `look`, so that a loop that waits for a time soon ends. Work
 * counts in steps, so that a short program sees the same times, and draws the same seeds, on every
 * run. */
static const int64_t start = 1700000000 * SECOND, look = 20000, work_step = SECOND / 20;

static int64_t work_before, looked, waited;

int64_t nanoseconds_of(struct timespec time)
{
    return time.tv_sec < INT32_MAX ? time.tv_sec * SECOND + time.tv_nsec : INT32_MAX * SECOND;
}

static struct timespec timespec_of(int64_t nanoseconds)
{
    return (struct timespec){nanoseconds / SECOND, nanoseconds % SECOND};
}

static struct timeval timeval_of(int64_t nanoseconds)
{
    return (struct timeval){nanoseconds / SECOND, nanoseconds % SECOND / 1000};
}

static int64_t real_time(clockid_t which)
{
    struct timespec now = {0};
    KERNEL(clock_gettime, which, (long)&now);
    return nanoseconds_of(now);
}

void clock_start(void)
{
    work_before = real_time(CLOCK_PROCESS_CPUTIME_ID);
}

static int64_t time_on(clockid_t which)
{
    /* A family waits by the kernel's clock, as in pthread_cond_timedwait. */
    if (settings.is_by_hand || IS_FAMILY)
        return real_time(which);
    /* A forked child's count of work starts again, and its clock must not go back. */
    static int64_t worked;
    int64_t steps = (real_time(CLOCK_PROCESS_CPUTIME_ID) - work_before) / work_step;
    worked = steps * work_step > worked ? steps * work_step : worked;
    looked += look;
    bool counts_work =
        which == CLOCK_PROCESS_CPUTIME_ID || which == CLOCK_THREAD_CPUTIME_ID || which < 0;
    return worked + looked + (counts_work ? 0 : start + waited);
}

static bool has_set_alarm;
static int64_t alarm_period;

/* A family's clock is the real one. Any other program's alarm is kept by the grader: see
 * sandbox/alarms_by_program_time.c. */
static bool has_real_alarms(void)
{
    return settings.is_by_hand || IS_FAMILY || !settings.trap_length;
}

static int64_t length_of(struct timeval time)
{
    return nanoseconds_of((struct timespec){time.tv_sec, time.tv_usec * 1000});
}

/* Returns the time that was left on the previous alarm, or 0. A negative `after` only asks. */
static int64_t set_alarm(int64_t after)
{
    has_set_alarm |= after > 0;
    pid_t self = (pid_t)KERNEL(getpid, 0);
    return has_set_alarm ? report_ask(REQUEST_ALARM, after, alarm_period, &self, sizeof self, NULL)
                         : 0;
}

bool clock_has_alarm(void)
{
    struct itimerval real = {0};
    KERNEL(getitimer, ITIMER_REAL, (long)&real);
    return length_of(real.it_value) > 0 || set_alarm(-1) > 0;
}

static long swap_timer(const struct itimerval *wanted, struct itimerval *before)
{
    if (wanted &&
        (wanted->it_value.tv_sec < 0 || (unsigned long)wanted->it_value.tv_usec >= 1000000))
        return -EINVAL;
    int64_t period = alarm_period;
    alarm_period = wanted ? length_of(wanted->it_interval) : period;
    int64_t left = set_alarm(wanted ? length_of(wanted->it_value) : -1);
    if (before)
        *before = (struct itimerval){timeval_of(period), timeval_of(left)};
    return 0;
}

static long alarm_trap(const system_call *call)
{
    const long *argument = call->argument;
    if (has_real_alarms())
        return NOT_MINE;
#ifdef SYS_alarm
    if (call->number == SYS_alarm) {
        alarm_period = 0;
        int64_t left = set_alarm((unsigned)argument[0] * SECOND);
        return left > 0 && left < SECOND ? 1 : (left + SECOND / 2) / SECOND;
    }
#endif
    if (call->number == SYS_setitimer && (int)argument[0] == ITIMER_REAL)
        return swap_timer(argument[1] ? (const struct itimerval *)argument[1]
                                      : &(struct itimerval){0},
                          (struct itimerval *)argument[2]);
    if (call->number == SYS_getitimer && (int)argument[0] == ITIMER_REAL)
        return swap_timer(NULL, (struct itimerval *)argument[1]);
    return NOT_MINE;
}

long clock_wait_in(const system_call *call)
{
    int64_t before = real_time(CLOCK_MONOTONIC);
    long result = call_kernel(call);
    waited += result <= 0 ? real_time(CLOCK_MONOTONIC) - before : 0;
    return result;
}

/* Passes over the sleep, as far as any alarm. */
static void skip(int64_t *length)
{
    int64_t due = set_alarm(-1);
    if (!due && *length < 0)
        __rpskit_stop(EVENT_WAITS_FOR_EVER);
    int64_t skipped = due && (*length < 0 || due < *length) ? due : *length;
    waited += skipped;
    *length -= *length < 0 ? 0 : skipped;
    if (due)
        set_alarm(due - skipped > 1000 ? due - skipped : 1000);
}

/* Signals are held until the kernel waits, so that none can slip in between. */
long clock_sleep(int64_t *length, const uint64_t *mask)
{
    uint64_t before = signals_block_all();
    uint64_t held = (mask ? *mask : before) & ~SIGNAL_BIT(SIGSYS);
    uint64_t pending = 0;
    KERNEL(rt_sigpending, (long)&pending, sizeof pending);
    if (!settings.is_by_hand && !IS_FAMILY && !signals_may_come() && !(pending & ~held))
        skip(length);
    struct timespec rest = timespec_of(*length);
    long result = clock_wait_in(
        &(system_call){SYS_ppoll, {0, 0, *length < 0 ? 0 : (long)&rest, (long)&held, sizeof held}});
    *length = *length < 0 ? -1 : nanoseconds_of(rest);
    signals_set_mask(before);
    return result;
}

static long sleep_for(const struct timespec *asked, int64_t from, struct timespec *left)
{
    if (!asked || asked->tv_sec < 0 || asked->tv_nsec < 0 || asked->tv_nsec >= SECOND)
        return asked ? -EINVAL : -EFAULT;
    int64_t length = nanoseconds_of(*asked) > from ? nanoseconds_of(*asked) - from : 0;
    long result = clock_sleep(&length, NULL);
    if (result == -EINTR && left)
        *left = timespec_of(length);
    return result;
}

long clock_trap(const system_call *call)
{
    const long *argument = call->argument;
    switch (call->number) {
    case SYS_nanosleep:
        return sleep_for((const struct timespec *)argument[0], 0, (struct timespec *)argument[1]);
    case SYS_clock_nanosleep:
        if (argument[1] & TIMER_ABSTIME)
            return sleep_for((const struct timespec *)argument[2], time_on((clockid_t)argument[0]),
                             NULL);
        return sleep_for((const struct timespec *)argument[2], 0, (struct timespec *)argument[3]);
#ifdef SYS_pause
    case SYS_pause:
        return clock_sleep(&(int64_t){-1}, NULL);
#endif
    case SYS_rt_sigsuspend:
        return clock_sleep(&(int64_t){-1}, (const uint64_t *)argument[0]);
    default:
        return alarm_trap(call);
    }
}

/* libc reads the clock without a system call, so there is nothing to trap. */
REPLACEMENT(int, clock_gettime, clockid_t which, struct timespec *into)
{
    if (LIBC(clock_gettime)(which, into) != 0)
        return -1;
    *into = timespec_of(time_on(which));
    return 0;
}

REPLACEMENT(int, timespec_get, struct timespec *into, int base)
{
    return base == TIME_UTC ? *into = timespec_of(time_on(CLOCK_REALTIME)), base : 0;
}

REPLACEMENT(int, gettimeofday, struct timeval *into, void *zone)
{
    int result = LIBC(gettimeofday)(into, zone);
    *into = timeval_of(time_on(CLOCK_REALTIME));
    return result;
}

REPLACEMENT(time_t, time, time_t *into)
{
    time_t seconds = time_on(CLOCK_REALTIME) / SECOND;
    return into ? *into = seconds : seconds;
}

REPLACEMENT(clock_t, clock, void)
{
    return time_on(CLOCK_PROCESS_CPUTIME_ID) / (SECOND / CLOCKS_PER_SEC);
}
