/* Has the grader do for a command what the filter keeps from it: send a signal to another member of
 * its family, and set the mode of a file in its folder, as a linker must. */
#include "runtime/runtime.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static int64_t ask_grader(event_header request, void *text, size_t size)
{
    int ends[2];
    int64_t answer = REPLY_REFUSED;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return answer;
    struct iovec parts[] = {{&request, sizeof request}, {text, size}};
    one_descriptor control = {{CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}};
    control.words[CMSG_LEN(0) / sizeof(int)] = ends[1];
    sendmsg(CHANNEL_FD, &(struct msghdr){NULL, 0, parts, 2, &control, sizeof control},
            MSG_NOSIGNAL);
    close(ends[1]);
    while (read(ends[0], &answer, sizeof answer) < 0 && errno == EINTR)
        continue;
    close(ends[0]);
    return answer;
}

REPLACEMENT(int, kill, pid_t target, int number)
{
    int result = ((__typeof__(own_kill) *)dlsym(RTLD_NEXT, "kill"))(target, number);
    if (result == 0 || errno != ENOSYS)
        return result;
    /* timeout signals its own group, but here that is the whole case's. */
    int64_t answer =
        target == 0 ? 0
                    : ask_grader((event_header){REQUEST_SIGNAL, 0, target, number},
                                 &(signal_request){.sender = getpid()}, sizeof(signal_request));
    errno = answer == REPLY_REFUSED ? EPERM : (int)-answer;
    return answer == 0 ? 0 : -1;
}

/* This succeeds even if the grader refuses, since commands such as cp would otherwise stop. */
static int set_mode(int folder, const char *path, mode_t mode)
{
    file_request request = {FILE_SET_MODE, .mode = mode};
    char link[32];
    snprintf(link, sizeof link, folder == AT_FDCWD ? "/proc/self/cwd" : "/proc/self/fd/%d", folder);
    ssize_t length = *path == '/' ? 0 : readlink(link, request.path, LONGEST_PATH - 1);
    if (length >= 0 && snprintf(request.path + length, LONGEST_PATH - (size_t)length, "/%s",
                                path + (*path == '/')) < LONGEST_PATH - length)
        ask_grader((event_header){REQUEST_FILE}, &request, sizeof request);
    return 0;
}

/* The student's program asks through its runtime, which also tells of a refusal. */
#define OR_RUNTIMES(name, own_way, ...)                                                            \
    (dlsym(RTLD_DEFAULT, "__rpskit_tell")                                                          \
         ? ((__typeof__(own_##name) *)dlsym(RTLD_NEXT, #name))(__VA_ARGS__)                        \
         : (own_way))

REPLACEMENT(int, chmod, const char *path, mode_t mode)
{
    return OR_RUNTIMES(chmod, set_mode(AT_FDCWD, path, mode), path, mode);
}

REPLACEMENT(int, fchmod, int fd, mode_t mode)
{
    return OR_RUNTIMES(fchmod, set_mode(fd, ".", mode), fd, mode);
}

REPLACEMENT(int, fchmodat, int folder, const char *path, mode_t mode, int flags)
{
    return OR_RUNTIMES(fchmodat, set_mode(folder, path, mode), folder, path, mode, flags);
}
