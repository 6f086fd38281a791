/* Runs many short cases of one program, and starts it only once.
 *
 * Loading a sanitized program takes far longer than most cases do. So the program is stopped in the
 * runtime, before any of the student's code. That process, the head, forks once for each case: see
 * runtime/case_series.c. The streams are emptied in between.
 *
 * This is only ever a short cut. A case that is slow, comes near a limit, or wants a file or a
 * signal is thrown away, and then has a run of its own. So no verdict depends on it. */
#include "sandbox/internal.h"

#include "base/fatal.h"
#include "base/text.h"

#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MICROSECONDS = 10000, MOST_QUIET_TICKS = 3, MOST_GIVEN_UP = 3 };
static const double most_cpu_seconds = 0.1;

typedef struct {
    char *key;
    bool knows_secrets;
    int control;
    sandbox_spec spec;
    running run;
} series;

struct sandbox_pool {
    GMutex lock;
    GPtrArray *waiting;
    int given_up, served;
};

sandbox_pool *sandbox_pool_new(void)
{
    sandbox_pool *pool = g_new0(sandbox_pool, 1);
    pool->waiting = g_ptr_array_new();
    return pool;
}

static void end_series(series *cases)
{
    /* The last case's spec may point to memory that has been freed. */
    cases->spec = (sandbox_spec){.role = SANDBOX_TESTS, .pool = cases->spec.pool};
    g_autoptr(sandbox_outcome) unread = outcome_new(&cases->spec);
    cases->run.outcome = unread;
    run_kill(&cases->run);
    run_close(&cases->run);
    close(cases->control);
    g_free(cases->key);
    g_free(cases);
}

void sandbox_pool_free(sandbox_pool *pool)
{
    EACH (series, cases, pool->waiting)
        end_series(cases);
    g_ptr_array_unref(pool->waiting);
    g_free(pool);
}

/* Spells out all that is fixed once a program has started. Cases with one key can share a head. */
static char *key_of(const sandbox_spec *spec)
{
    g_autofree char *words = g_strjoinv("\n", (char **)spec->argv);
    g_autofree char *settings = g_strjoinv("\n", (char **)spec->environment);
    return g_strdup_printf("%s/%s %d %d %d %zu\n%s\n%s", spec->folder, spec->program,
                           spec->has_terminal, spec->errors, spec->keep_output, spec->stack, words,
                           settings);
}

static series *take_waiting(const sandbox_spec *spec, const char *key)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&spec->pool->lock);
    EACH (series, cases, spec->pool->waiting)
        if (strcmp(cases->key, key) == 0 && (spec->is_secret || !cases->knows_secrets)) {
            g_ptr_array_remove_fast(spec->pool->waiting, cases);
            return cases;
        }
    return NULL;
}

static void refill(int file, const char *bytes, size_t size)
{
    must(!file || (fcntl(file, F_SETFL, 0) == 0 && ftruncate(file, 0) == 0 &&
                   pwrite(file, bytes, size, 0) == (ssize_t)size && lseek(file, 0, SEEK_SET) == 0),
         "write", "a file in memory");
}

static void begin_case(series *cases, const sandbox_spec *spec, sandbox_outcome *outcome)
{
    running *run = &cases->run;
    cases->spec = *spec;
    cases->spec.role = SANDBOX_TESTS;
    cases->spec.processes = 1;
    cases->knows_secrets |= spec->is_secret;
    run->spec = &cases->spec;
    run->outcome = outcome;
    run->own_signals = 0;
    if (!run->process) {
        int ends[2];
        must(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0, "make", "a socket");
        cases->control = ends[0];
        run->control = ends[1];
        run_start(run);
    } else if (spec->has_terminal) {
        terminal_reset(&run->screen, spec->input);
    } else {
        refill(run->input, spec->input, spec->input_size ? spec->input_size : strlen(spec->input));
    }
    refill(run->places, "", 0);
    refill(run->output, "", 0);
    refill(run->errors, "", 0);
    channel_greet(run, cases->control);
}

/* Returns whether the case came to its end soon enough. */
static bool await_ending(series *cases, case_ending *ending)
{
    running *run = &cases->run;
    gint64 measured = g_get_monotonic_time();
    double cpu_before = -1;
    for (int quiet_ticks = 0; quiet_ticks < MOST_QUIET_TICKS;) {
        bool has_asked = false;
        if (!supervise_once(run, cases->control, &has_asked) || run->needs_own_run)
            return false;
        if (recv(cases->control, ending, sizeof *ending, MSG_DONTWAIT) == sizeof *ending)
            return true;
        if (g_get_monotonic_time() - measured < TICK_MICROSECONDS)
            continue;
        measured = g_get_monotonic_time();
        family all = family_measure(run);
        cpu_before = cpu_before < 0 ? all.usage.cpu_seconds : cpu_before;
        quiet_ticks = all.usage.asleep && !has_asked ? quiet_ticks + 1 : 0;
        if (all.usage.ended || all.members > family_limit(run->spec) ||
            all.usage.memory > run->spec->memory / 2)
            return false;
        /* The next case is likely to be as slow. */
        if (all.usage.cpu_seconds - cpu_before > most_cpu_seconds) {
            g_atomic_int_set(&run->spec->pool->given_up, G_MAXINT / 2);
            return false;
        }
    }
    return false;
}

static bool finish_case(series *cases, case_ending ending)
{
    running *run = &cases->run;
    sandbox_outcome *outcome = run->outcome;
    while (channel_serve(run))
        continue;
    run_gather_streams(run);
    outcome->cpu_seconds = outcome->clock_seconds = ending.cpu_seconds;
    outcome->code =
        WIFSIGNALED(ending.status) ? WTERMSIG(ending.status) : WEXITSTATUS(ending.status);
    if (WIFSIGNALED(ending.status) && outcome->end == SANDBOX_EXITED)
        outcome->end = SANDBOX_SIGNALLED;
    return !run->needs_own_run && !outcome->trouble && outcome->end <= SANDBOX_SIGNALLED &&
           ending.cpu_seconds < run->spec->cpu_seconds / 2 &&
           events_find(outcome->events, EVENT_READY) &&
           (outcome->end == SANDBOX_EXITED || events_end(outcome->events));
}

sandbox_outcome *series_run(const sandbox_spec *spec)
{
    sandbox_pool *pool = spec->pool;
    /* A terminal that mishandles typing ahead cannot be emptied of what the case before left
     * unread. */
    if (spec->has_terminal && !terminal_types_ahead())
        return NULL;
    if (g_atomic_int_get(&pool->given_up) >= MOST_GIVEN_UP + g_atomic_int_get(&pool->served) / 4)
        return NULL;
    g_autofree char *key = key_of(spec);
    series *cases = take_waiting(spec, key);
    if (!cases) {
        cases = g_new0(series, 1);
        cases->key = g_steal_pointer(&key);
    }
    g_autoptr(sandbox_outcome) outcome = outcome_new(spec);
    case_ending ending = {0};
    begin_case(cases, spec, outcome);
    if (!await_ending(cases, &ending) || !finish_case(cases, ending)) {
        g_atomic_int_inc(&pool->given_up);
        end_series(cases);
        return NULL;
    }
    g_atomic_int_inc(&pool->served);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&pool->lock);
    g_ptr_array_add(pool->waiting, cases);
    return g_steal_pointer(&outcome);
}
