/* The supervisor: serves a confined process, and holds it to its limits.
 *
 * Time is CPU time. The clock on the wall counts only while the process is asleep, so one that is
 * merely waiting for a core on a busy machine is never blamed. */
#include "sandbox/internal.h"

#include <poll.h>
#include <signal.h>
#include <sys/stat.h>

enum { TICK_MICROSECONDS = 10000, TOOL_TICKS = 10, MOST_EVENTS_AT_ONCE = 100, QUIET_TICKS = 3 };

#define MOST_ERRORS (16 * MEGABYTE)

/* After SIGXCPU, a process has this long to say where it was. */
static const double grace_seconds = 0.05;

/* What has been used since the present step began. */
typedef struct {
    guint step;
    double cpu_before, asleep_seconds;
    double cpu_limit, sleep_limit;
} allowance;

static allowance fresh_allowance(const running *run, double cpu_before)
{
    guint step = run->outcome->last_step;
    double own = step ? g_array_index(run->spec->steps, sandbox_step, step - 1).cpu_seconds : 0;
    return (allowance){
        step, cpu_before, 0, own > 0 ? own + run->spare_seconds : run->spec->cpu_seconds,
        run->spec->sleep_seconds > 0 ? run->spec->sleep_seconds : SANDBOX_SLEEP_SECONDS};
}

static size_t size_of(int fd)
{
    struct stat status;
    return fd && fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
}

/* The runtime stops a flood at its first byte too many. This check is for output that bypasses the
 * runtime. */
static bool floods(const running *run)
{
    const sandbox_spec *spec = run->spec;
    size_t printed = size_of(run->output) + run->outcome->output->len;
    return printed > spec->output_limit ||
           (spec->role != SANDBOX_TOOL && size_of(run->errors) > MOST_ERRORS);
}

bool supervise_once(running *run, int also, bool *has_asked)
{
    /* Waking for each line that is printed would be slow, so the screen is read every millisecond.
     */
    struct pollfd both[] = {{run->channel, POLLIN}, {also, POLLIN}};
    poll(both, also ? 2 : 1,
         run->screen.master || alarms_are_set(run) ? 1 : TICK_MICROSECONDS / 1000);
    struct pollfd channel = both[0];
    size_t shown = run->outcome->output->len;
    if (run->screen.master)
        terminal_read_screen(&run->screen, run->outcome->output);
    guint step = run->outcome->last_step;
    int served = 0;
    while (channel.revents && served < MOST_EVENTS_AT_ONCE && step == run->outcome->last_step &&
           channel_serve(run))
        served++;
    *has_asked = served > 0 || run->outcome->output->len > shown;
    return served > 0 || !channel.revents;
}

/* Which limit has been passed, of those that end a run at once. SANDBOX_EXITED for none. */
static sandbox_end hard_limit_passed(const running *run, family all)
{
    const sandbox_spec *spec = run->spec;
    if (spec->role != SANDBOX_TOOL && all.usage.memory > spec->memory)
        return SANDBOX_OUT_OF_MEMORY;
    if (all.members > family_limit(spec))
        return SANDBOX_OVERCROWDED;
    if (run->place && (run->outcome->wrote_files || role_runs_commands(spec->role)) &&
        home_is_overfull(run->place, all.nameless_bytes))
        return SANDBOX_OVERFILLED;
    return floods(run) ? SANDBOX_FLOODED : SANDBOX_EXITED;
}

sandbox_end supervise(running *run)
{
    sandbox_end verdict = SANDBOX_EXITED;
    gint64 tick = (gint64)TICK_MICROSECONDS * (run->spec->role == SANDBOX_TOOL ? TOOL_TICKS : 1);
    gint64 measured = g_get_monotonic_time();
    allowance left = fresh_allowance(run, 0);
    bool has_asked = false;
    int quiet_ticks = 0;
    for (gulong nap = 50;;) {
        bool is_open = supervise_once(run, 0, &has_asked);
        if (run->is_overcrowded)
            return SANDBOX_OVERCROWDED;
        /* The channel closes a moment before the process can be waited for. */
        if (!is_open)
            g_usleep(nap = MIN(nap + nap / 4, TICK_MICROSECONDS));
        if (!is_open && sandbox_measure(run->process).ended)
            return verdict;
        gint64 now = g_get_monotonic_time();
        if (now - measured < (alarms_are_set(run) ? tick / 10 : tick))
            continue;
        family all = run_measure(run);
        /* A family's run goes on until its orphans are quiet too. What an orphan prints, or does
         * wrong, must not depend on who had the processor first. */
        quiet_ticks = all.usage.asleep && !has_asked ? quiet_ticks + 1 : 0;
        if (all.usage.ended &&
            (run->spec->role != SANDBOX_FAMILY || (quiet_ticks >= QUIET_TICKS && !all.will_wake)))
            return verdict;
        if (all.reads_terminal && quiet_ticks > 0 && !all.usage.ended)
            has_asked = channel_type_line(run) != TYPED_NOTHING;
        if (left.step != run->outcome->last_step)
            left = fresh_allowance(run, all.usage.cpu_seconds);
        /* A process that waits for the grader is not asleep by its own choice. */
        bool is_asleep = all.usage.asleep && !has_asked && !run->spec->interactive;
        double slept = is_asleep ? (double)MIN(now - measured, 2 * tick) / 1e6 : 0;
        left.asleep_seconds += slept;
        run->asleep_seconds += slept;
        alarms_ring(run, all.usage.cpu_seconds);
        measured = now;
        run->outcome->asleep_seconds = MAX(run->outcome->asleep_seconds, left.asleep_seconds);
        if (all.usage.ended && left.asleep_seconds > left.sleep_limit)
            return verdict;
        sandbox_end passed = hard_limit_passed(run, all);
        if (passed != SANDBOX_EXITED)
            return passed;
        double used = all.usage.cpu_seconds - left.cpu_before;
        if (used <= left.cpu_limit && left.asleep_seconds <= left.sleep_limit)
            continue;
        if (run->is_ending)
            return verdict;
        run->is_ending = true;
        run->outcome->allowed_seconds = left.cpu_limit - run->spare_seconds;
        verdict = used > left.cpu_limit ? SANDBOX_OUT_OF_TIME : SANDBOX_BLOCKED;
        kill(all.busy, SIGXCPU);
        left.cpu_limit = used + grace_seconds;
        left.sleep_limit = left.asleep_seconds + grace_seconds;
    }
}
