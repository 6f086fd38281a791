/* The system calls that code inside the sandbox makes directly. libc's wrappers will not do: a
 * student may well have a function called `read` or `write`, and its semaphores abort on finding
 * memory that the other side has scribbled on. */
#ifndef SANDBOX_KERNEL_H
#define SANDBOX_KERNEL_H

#include <fcntl.h>
#include <linux/futex.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static inline long kernel_read(int fd, void *bytes, size_t size)
{
    return syscall(SYS_read, fd, bytes, size);
}

static inline long kernel_write(int fd, const void *bytes, size_t size)
{
    return syscall(SYS_write, fd, bytes, size);
}

static inline long kernel_seek(int fd, long offset, int whence)
{
    return syscall(SYS_lseek, fd, offset, whence);
}

static inline int kernel_open(const char *path, int flags, unsigned mode)
{
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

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
