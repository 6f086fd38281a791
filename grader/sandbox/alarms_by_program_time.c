/* The alarms of a program that starts no processes. The kernel's would go by the clock on the wall,
 * and so come early on a busy machine. These go by the time that the program works and sleeps. */
#include "sandbox/internal.h"

#include <math.h>
#include <signal.h>
#include <unistd.h>

#define NANOSECONDS 1e9

/* The runtime asks for this much when a sleep has brought an alarm due. */
static const double moment = 1e-6;

static double own_time(running *run)
{
    return run_measure(run).usage.cpu_seconds + run->asleep_seconds;
}

static void ring(alarm_clock *set, double now)
{
    kill(set->process, SIGALRM);
    set->due = now + set->period;
    set->process = set->period > 0 ? set->process : 0;
}

gint64 alarms_set(running *run, pid_t process, gint64 after, gint64 period)
{
    alarm_clock *set = NULL;
    for (alarm_clock *each = run->alarms; each < run->alarms + MOST_ALARMS; each++) {
        if (each->process && getpgid(each->process) != run->process)
            each->process = 0;
        if (each->process == process || (!set && !each->process))
            set = each;
    }
    if (!set || process <= 0 || getpgid(process) != run->process)
        return 0;
    double now = own_time(run);
    double left = set->process ? MAX(set->due - now, moment) : 0;
    if (after >= 0)
        *set = (alarm_clock){after ? process : 0, now + (double)after / NANOSECONDS,
                             (double)period / NANOSECONDS};
    if (after > 0 && (double)after / NANOSECONDS <= moment)
        ring(set, now);
    return llround(left * NANOSECONDS);
}

bool alarms_are_set(const running *run)
{
    bool any = false;
    for (int i = 0; i < MOST_ALARMS; i++)
        any |= run->alarms[i].process != 0;
    return any;
}

void alarms_ring(running *run, double cpu_seconds)
{
    double now = cpu_seconds + run->asleep_seconds;
    for (alarm_clock *each = run->alarms; each < run->alarms + MOST_ALARMS; each++)
        if (each->process && getpgid(each->process) != run->process)
            each->process = 0;
        else if (each->process && each->due <= now)
            ring(each, now);
}
