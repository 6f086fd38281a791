/* /dev/urandom and /dev/null, for a strategy. Its random bytes come from the match's seed. */
#include "rps/runtime/chance.h"

#include "runtime/runtime.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A made-up descriptor for /dev/urandom. No file is opened, so any number of matches can hold
 * it. */
enum { RANDOM_FD = 2000 };

static bool is_random(const char *path)
{
    return path && (strcmp(path, "/dev/urandom") == 0 || strcmp(path, "/dev/random") == 0);
}

static ssize_t read_random(void *cookie, char *bytes, size_t size)
{
    (void)cookie;
    rpskit_random_bytes(bytes, size);
    return (ssize_t)size;
}

static ssize_t write_nowhere(void *cookie, const char *bytes, size_t size)
{
    (void)cookie, (void)bytes;
    return (ssize_t)size;
}

REPLACEMENT(FILE *, fopen, const char *path, const char *mode)
{
    if (!is_random(path) && !(path && strcmp(path, "/dev/null") == 0))
        return ((__typeof__(fopen) *)dlsym(RTLD_NEXT, "fopen"))(path, mode);
    FILE *stream = fopencookie(
        NULL, mode, (cookie_io_functions_t){is_random(path) ? read_random : NULL, write_nowhere});
    setvbuf(stream, NULL, _IONBF, 0);
    return stream;
}

REPLACEMENT(int, open, const char *path, int flags, ...)
{
    return is_random(path) ? RANDOM_FD : (int)syscall(SYS_openat, AT_FDCWD, path, flags, 0);
}

REPLACEMENT(ssize_t, read, int fd, void *bytes, size_t size)
{
    return fd == RANDOM_FD ? read_random(NULL, bytes, size) : syscall(SYS_read, fd, bytes, size);
}
