/* Lets a command send a signal to another member of its family, by asking the grader to. */
#include "runtime/runtime.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

static int64_t ask_grader(pid_t target, int number)
{
    int ends[2];
    int64_t answer = REPLY_REFUSED;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return answer;
    struct iovec parts[] = {
        {&(event_header){REQUEST_SIGNAL, 0, target, number}, sizeof(event_header)},
        {&(signal_request){.sender = getpid()}, sizeof(signal_request)}};
    one_descriptor control = {{CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}};
    control.words[CMSG_LEN(0) / sizeof(int)] = ends[1];
    struct msghdr message = {NULL, 0, parts, 2, &control, sizeof control};
    sendmsg(CHANNEL_FD, &message, MSG_NOSIGNAL);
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
    int64_t answer = target == 0 ? 0 : ask_grader(target, number);
    errno = answer == REPLY_REFUSED ? EPERM : (int)-answer;
    return answer == 0 ? 0 : -1;
}
