/* A strategy's clock and entropy. They depend on the match's seed alone, so that it can be
 * replayed. */
#include "rps/runtime/chance.h"

#include "rps/runtime/mix.h"
#include "runtime/runtime.h"

#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* Each look at the clock moves it on, so that a loop that waits for it ends. */
enum { MILLION = 1000000, TICK_MICROSECONDS = 20 };

static chance only_run;
chance *rpskit_chance = &only_run;

static uint64_t draw(void)
{
    return mix_next(&rpskit_chance->state);
}

void rpskit_random_bytes(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)bytes)[i] = (unsigned char)draw();
}

static uint64_t microseconds_running(void)
{
    return rpskit_chance->microseconds += TICK_MICROSECONDS;
}

static struct timespec now(void)
{
    uint64_t elapsed = microseconds_running();
    /* A second passes with each srand, so that srand(time(NULL)) in every round does no harm. */
    uint64_t start = 1700000000 + rpskit_chance->seed % 100000000 + rpskit_chance->reseedings;
    /* The low digits are what a program takes for entropy. */
    uint64_t jitter = mix(rpskit_chance->seed, elapsed) % (TICK_MICROSECONDS * 1000UL);
    return (struct timespec){(time_t)(start + elapsed / MILLION),
                             (long)(elapsed % MILLION * 1000 + jitter) % 1000000000};
}

static int pass_time(uint64_t microseconds)
{
    rpskit_chance->microseconds += microseconds;
    return 0;
}

/* One stand-in a line reads better as the table that it is. */
// clang-format off
REPLACEMENT(uint32_t, arc4random, void) { return (uint32_t)draw(); }
REPLACEMENT(uint32_t, arc4random_uniform, uint32_t bound) { return bound ? draw() % bound : 0; }
REPLACEMENT(void, arc4random_buf, void *bytes, size_t size) { rpskit_random_bytes(bytes, size); }
REPLACEMENT(int, getentropy, void *bytes, size_t size) { rpskit_random_bytes(bytes, size); return 0; }
REPLACEMENT(pid_t, getpid, void) { return (pid_t)(rpskit_chance->seed % MILLION + 5L * MILLION); }
REPLACEMENT(clock_t, clock, void) { return (clock_t)(microseconds_running() + now().tv_nsec % 19); }
REPLACEMENT(int, timespec_get, struct timespec *into, int base) { *into = now(); return base; }
REPLACEMENT(unsigned, sleep, unsigned seconds) { return pass_time((uint64_t)seconds * MILLION); }
REPLACEMENT(int, usleep, useconds_t microseconds) { return pass_time(microseconds); }
// clang-format on

REPLACEMENT(ssize_t, getrandom, void *bytes, size_t size, unsigned flags)
{
    (void)flags;
    rpskit_random_bytes(bytes, size);
    return (ssize_t)size;
}

REPLACEMENT(time_t, time, time_t *into)
{
    time_t seconds = now().tv_sec;
    return into ? *into = seconds : seconds;
}

REPLACEMENT(int, clock_gettime, clockid_t which, struct timespec *into)
{
    (void)which;
    *into = now();
    return 0;
}

REPLACEMENT(int, gettimeofday, struct timeval *into, void *zone)
{
    (void)zone;
    struct timespec moment = now();
    *into = (struct timeval){moment.tv_sec, moment.tv_nsec / 1000};
    return 0;
}

REPLACEMENT(int, nanosleep, const struct timespec *length, struct timespec *left)
{
    (void)left;
    return pass_time((uint64_t)length->tv_sec * MILLION + (uint64_t)length->tv_nsec / 1000);
}
