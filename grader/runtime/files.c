/* Files, for a program that may write none itself: see sandbox/home.c. */
#include "runtime/runtime.h"

#include "sandbox/descriptors.h"
#include "sandbox/kernel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved

/* Returns a descriptor, 0, or -1 with errno. */
static int ask(home_action action, const char *path, const char *target, int flags)
{
    home_request request = {action, flags};
    if (strlen(path) >= sizeof request.path || strlen(target) >= sizeof request.target)
        return errno = ENAMETOOLONG, -1;
    memcpy(request.path, path, strlen(path));
    memcpy(request.target, target, strlen(target));
    int error = 0;
    int done = 0;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof done)] = {0};
    struct msghdr reply = {.msg_iov = &(struct iovec){&error, sizeof error},
                           .msg_iovlen = 1,
                           .msg_control = control,
                           .msg_controllen = sizeof control};
    if (kernel_write(HOME_FD, &request, sizeof request) < 0 ||
        syscall(SYS_recvmsg, HOME_FD, &reply, 0) <= 0)
        error = EACCES;
    else if (!error && action == HOME_OPEN && !CMSG_FIRSTHDR(&reply))
        error = EMFILE;
    else if (!error && action == HOME_OPEN)
        memcpy(&done, CMSG_DATA((struct cmsghdr *)control), sizeof done);
    return error ? errno = error, -1 : done;
}

int rpskit_open(const char *path, int flags)
{
    static int told;
    bool only_reads = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) == O_RDONLY;
    /* A run that counts lines is a tool, and writes its counts itself. */
    int fd = only_reads || strstr(path, ".gcda") ? kernel_open(path, flags, 0644)
                                                 : ask(HOME_OPEN, path, "", flags);
    int error = errno;
    if (fd < 0 && told++ < 10)
        rpskit_report("@unopened %.*s", (int)strcspn(path, "\n"), path);
    errno = error;
    return fd;
}

int rpskit_flags_of(const char *mode)
{
    int access = strchr(mode, '+') ? O_RDWR : *mode == 'r' ? O_RDONLY : O_WRONLY;
    return access | (*mode == 'r' ? 0
                                  : O_CREAT | (*mode == 'a' ? O_APPEND : O_TRUNC) |
                                        (strchr(mode, 'x') ? O_EXCL : 0));
}

/* One stand-in a line reads better as the table that it is. */
// clang-format off
STAND_IN int creat(const char *path, mode_t mode) { (void)mode; return rpskit_open(path, rpskit_flags_of("w")); }
STAND_IN int unlink(const char *path) { return ask(HOME_REMOVE, path, "", 0); }
STAND_IN int rmdir(const char *path) { return ask(HOME_REMOVE_FOLDER, path, "", 0); }
STAND_IN int rename(const char *path, const char *target) { return ask(HOME_RENAME, path, target, 0); }
STAND_IN int mkdir(const char *path, mode_t mode) { (void)mode; return ask(HOME_MAKE_FOLDER, path, "", 0); }
// clang-format on

STAND_IN int remove(const char *path)
{
    int done = ask(HOME_REMOVE, path, "", 0);
    return done < 0 && errno == EISDIR ? ask(HOME_REMOVE_FOLDER, path, "", 0) : done;
}

STAND_IN int mkstemp(char *name)
{
    static unsigned made;
    if (strlen(name) < 6)
        return errno = EINVAL, -1;
    snprintf(name + strlen(name) - 6, 7, "%06u", made++ % 1000000);
    return rpskit_open(name, rpskit_flags_of("w+x"));
}

STAND_IN FILE *tmpfile(void)
{
    char name[] = ".temporary";
    int fd = rpskit_open(name, rpskit_flags_of("w+"));
    ask(HOME_REMOVE, name, "", 0);
    return fd < 0 ? NULL : fdopen(fd, "w+");
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
