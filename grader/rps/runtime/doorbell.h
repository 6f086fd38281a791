/* How the referee and a player wait for each other. libc's semaphores will not do, since they abort
 * on finding memory that the other side has scribbled on. */
#ifndef RPS_RUNTIME_DOORBELL_H
#define RPS_RUNTIME_DOORBELL_H

#include <linux/futex.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* A counter in shared memory that one process raises and another waits for. */
typedef struct {
    atomic_uint count;
    atomic_uint waiting;
} doorbell;

static inline void doorbell_ring(doorbell *bell, unsigned count)
{
    bell->count = count;
    if (bell->waiting)
        syscall(SYS_futex, &bell->count, FUTEX_WAKE, 1, NULL, NULL, 0);
}

/* Sleeps once at most, for up to `patience` (NULL for no limit). True if `count` is reached. */
static inline bool doorbell_wait(doorbell *bell, unsigned count, const struct timespec *patience)
{
    unsigned seen = bell->count;
    if (seen >= count)
        return true;
    bell->waiting = 1;
    syscall(SYS_futex, &bell->count, FUTEX_WAIT, seen, patience, NULL, 0);
    bell->waiting = 0;
    return bell->count >= count;
}

#endif
