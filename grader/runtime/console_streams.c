/* Has the next line typed when the program would wait for it, and holds its output to the limit. */
#include "runtime/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <termios.h>
#include <unistd.h>

/* A program may poll the keyboard just to throw away what is there, so nothing is typed for it.
 * After this many polls, it is taken to be waiting for a line. */
enum { GLANCES = 20 };

static struct stat screen;
static uint64_t printed;
static int64_t typed, ahead; /* lines that the program has reached, and lines typed ahead */
static bool only_reads = true;
static int in_epoll = -1;

void streams_start(void)
{
    KERNEL(fstat, STDOUT_FILENO, (long)&screen);
    only_reads = !IS_FAMILY;
    if (settings.options.explains || settings.options.trace.most_steps)
        setvbuf(stdout, NULL, _IONBF, 0);
}

void streams_start_step(void)
{
    printed = 0;
}

uint64_t streams_printed(void)
{
    return printed;
}

int64_t lines_typed(void)
{
    return typed;
}

static bool is_screen(long fd)
{
    struct stat status = {0};
    return KERNEL(fstat, fd, (long)&status) == 0 && status.st_ino == screen.st_ino &&
           status.st_dev == screen.st_dev;
}

typedef enum { LOOKS, WAITS_A_WHILE, WAITS } patience;

static void note_place(void)
{
    if (!IS_FAMILY)
        KERNEL(write, SHARED_FD, (long)&printed, sizeof printed);
}

/* From now on, each line is typed only when it is waited for. */
static void stop_typing_ahead(void)
{
    if (ahead > 0)
        report_ask(REQUEST_TAKE_BACK, ahead, 0, NULL, 0, NULL);
    ahead = 0;
    only_reads = false;
}

static void ask_for_line(patience how)
{
    static bool has_ended;
    int64_t lines = report_ask(REQUEST_LINE, only_reads, 0, NULL, 0, NULL);
    if (lines > 0 || (lines == TYPED_END && !has_ended))
        note_place();
    has_ended = lines == TYPED_END;
    typed += lines > 0;
    ahead = lines > 0 ? lines - 1 : 0;
    if (lines == TYPED_NOTHING && how == WAITS && !clock_has_alarm() && !signals_may_come())
        __rpskit_stop(EVENT_WANTS_INPUT);
}

static bool has_input(long fd)
{
    return KERNEL(ppoll, (long)&(struct pollfd){(int)fd, POLLIN, 0}, 1,
                  (long)&(struct timespec){0}) > 0;
}

static bool is_keyboard(long fd)
{
    return settings.is_typed_to && is_screen(fd);
}

static void expect_input(long fd, patience how)
{
    static int glances;
    if (!is_keyboard(fd))
        return;
    stop_typing_ahead();
    if (has_input(fd) || (how == LOOKS && ++glances < GLANCES))
        return;
    glances = 0;
    ask_for_line(how);
}

static patience patience_of_read(long fd)
{
    struct termios mode = {.c_lflag = ICANON};
    if (KERNEL(fcntl, fd, F_GETFL) & O_NONBLOCK)
        return LOOKS;
    if (!only_reads)
        KERNEL(ioctl, fd, TCGETS, (long)&mode);
    return (mode.c_lflag & ICANON) || mode.c_cc[VMIN] ? WAITS
           : mode.c_cc[VTIME]                         ? WAITS_A_WHILE
                                                      : LOOKS;
}

static long read_keys(const system_call *call)
{
    static bool is_within_line;
    long fd = call->argument[0];
    if (!is_keyboard(fd))
        return call_kernel(call);
    /* gVisor would wait for a line, even to give none of it. */
    if (call->argument[2] <= 0)
        return call->argument[2] == 0 ? 0 : call_kernel(call);
    patience how = patience_of_read(fd);
    if (!only_reads || how != WAITS || call->number != SYS_read) {
        expect_input(fd, how);
    } else if (ahead > 0 && !is_within_line) {
        note_place();
        ahead--;
        typed++;
    } else if (!has_input(fd)) {
        ask_for_line(WAITS);
    }
    long size = call_kernel(call);
    if (size > 0 && only_reads)
        is_within_line = ((const char *)call->argument[1])[size - 1] != '\n';
    return size;
}

static patience patience_for(int64_t timeout)
{
    return timeout < 0 ? WAITS : timeout > 0 ? WAITS_A_WHILE : LOOKS;
}

static long sleep_instead(int64_t timeout, const uint64_t *mask)
{
    return clock_sleep(&timeout, mask);
}

static long poll_for(const system_call *call, int64_t timeout, const uint64_t *mask)
{
    const struct pollfd *wanted = (const struct pollfd *)call->argument[0];
    if (call->argument[1] == 0)
        return sleep_instead(timeout, mask);
    for (long i = 0; i < call->argument[1]; i++)
        if (wanted[i].events & POLLIN)
            expect_input(wanted[i].fd,
                         patience_for(call->argument[1] > 1 && timeout < 0 ? 1 : timeout));
    return clock_wait_in(call);
}

static long select_for(const system_call *call, int64_t timeout, const uint64_t *mask)
{
    const fd_set *wanted = (const fd_set *)call->argument[1];
    if ((int)call->argument[0] == 0)
        return sleep_instead(timeout, mask);
    for (int fd = 0; wanted && fd < (int)call->argument[0] && fd < CHANNEL_FD; fd++)
        if (FD_ISSET(fd, wanted))
            expect_input(fd, patience_for(call->argument[0] > 1 && timeout < 0 ? 1 : timeout));
    return clock_wait_in(call);
}

static int64_t timeout_of(long length)
{
    return length ? nanoseconds_of(*(const struct timespec *)length) : -1;
}

static long count_printed(long done)
{
    printed += done > 0 ? (uint64_t)done : 0;
    return done;
}

/* The write that would pass the limit is the last, and its stack says who made it. */
static long print(const system_call *call, const struct iovec *parts, long count)
{
    if (!is_screen(call->argument[0]))
        return call_kernel(call);
    uint64_t size = 0;
    for (long i = 0; i < count; i++)
        size += parts[i].iov_len;
    if (settings.is_in_script && settings.options.trace.most_steps)
        KERNEL(writev, SHARED_FD, (long)parts, count);
    if (printed + size <= settings.output_limit)
        return count_printed(call_kernel(call));
    for (long i = 0; i < count && printed < settings.output_limit; i++) {
        uint64_t room = settings.output_limit - printed;
        size = parts[i].iov_len < room ? parts[i].iov_len : room;
        KERNEL(write, call->argument[0], (long)parts[i].iov_base, (long)size);
        printed += size;
    }
    __rpskit_stop(EVENT_FLOOD);
}

long streams_trap(const system_call *call)
{
    const long *argument = call->argument;
    switch (call->number) {
    case SYS_read:
    case SYS_readv:
        return read_keys(call);
    case SYS_ioctl:
        /* A family is all one group, which always has the terminal. */
        if (IS_FAMILY && (unsigned)argument[1] == TIOCGPGRP && is_keyboard(argument[0]))
            return *(pid_t *)argument[2] = (pid_t)KERNEL(getpgid, 0), 0;
        if (IS_FAMILY && (unsigned)argument[1] == TIOCSPGRP)
            return 0;
        if ((unsigned)argument[1] == FIONREAD)
            expect_input(argument[0], LOOKS);
        else if (is_keyboard(argument[0]))
            stop_typing_ahead();
        return NOT_MINE;
    case SYS_sendfile:
        return is_screen(argument[0]) ? count_printed(call_kernel(call)) : call_kernel(call);
    case SYS_write:
        return print(call, &(struct iovec){(void *)argument[1], (size_t)argument[2]}, 1);
    case SYS_writev:
        return print(call, (const struct iovec *)argument[1], (int)argument[2]);
#ifdef SYS_poll
    case SYS_poll:
        return poll_for(call, (int)argument[2] * 1000000L, NULL);
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        expect_input(in_epoll, (int)argument[3] ? WAITS_A_WHILE : LOOKS);
        return clock_wait_in(call);
    case SYS_epoll_ctl:
        if (is_keyboard(argument[2]))
            stop_typing_ahead();
        in_epoll =
            argument[1] == EPOLL_CTL_ADD && is_screen(argument[2]) ? (int)argument[2] : in_epoll;
        return call_kernel(call);
    case SYS_ppoll:
        return poll_for(call, timeout_of(argument[2]), (const uint64_t *)argument[3]);
    case SYS_pselect6:
        return select_for(call, timeout_of(argument[4]),
                          argument[5] ? *(const uint64_t **)argument[5] : NULL);
    default:
        return NOT_MINE;
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier): see runtime.h
void __rpskit_clear_output(void)
{
    KERNEL(ftruncate, STDOUT_FILENO, 0);
    KERNEL(lseek, STDOUT_FILENO, 0, SEEK_SET);
    printed = 0;
}

size_t __rpskit_read_output(char *into, size_t most) // NOLINT(readability-non-const-parameter)
{
    long end = KERNEL(lseek, STDOUT_FILENO, 0, SEEK_END);
    long size = KERNEL(pread64, STDOUT_FILENO, (long)into, (long)most,
                       end > (long)most ? end - (long)most : 0);
    return size > 0 ? (size_t)size : 0;
}
// NOLINTEND(bugprone-reserved-identifier)
