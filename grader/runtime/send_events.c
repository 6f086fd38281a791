/* Sends events to the grader, and says where in the program they happened. */
#include "runtime/internal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unwind.h>

enum { MOST_UNWOUND = 200 };

// NOLINTBEGIN(bugprone-reserved-identifier): gcov's name, and see runtime.h
void __gcov_dump(void) __attribute__((weak));

/* The program is linked for a fixed address. A library's frames count from its start. */
static uintptr_t library_start, library_size;

void __rpskit_own_code(const void *start, size_t size)
{
    library_start = (uintptr_t)start;
    library_size = size;
}

/* A program is linked at a fixed, low address, far below the system's libraries. */
bool is_own_code(const void *address)
{
    return library_size ? (uintptr_t)address - library_start < library_size
                        : address && (uintptr_t)address < INT32_MAX;
}

typedef struct {
    uint32_t *frames;
    unsigned count, most, unwound;
} trace;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *so_far)
{
    trace *found = so_far;
    int is_exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(frame, &is_exact);
    if (is_own_code((void *)address))
        found->frames[found->count++] = (uint32_t)(address - !is_exact - library_start);
    return found->count < found->most && ++found->unwound < MOST_UNWOUND ? _URC_NO_REASON
                                                                         : _URC_END_OF_STACK;
}

unsigned own_frames(uint32_t *frames, unsigned most) // NOLINT(readability-non-const-parameter)
{
    trace found = {frames, 0, most, 0};
    _Unwind_Backtrace(add_frame, &found);
    return found.count;
}

void report_event(const event_header *header, const void *text, size_t size)
{
    if (family_is_child() && header->kind >= EVENT_FACT && header->kind < FIRST_REQUEST)
        return;
    struct iovec parts[] = {{(void *)header, sizeof *header},
                            {(void *)text, size < MOST_EVENT_TEXT ? size : MOST_EVENT_TEXT}};
    while (KERNEL(writev, CHANNEL_FD, (long)parts, 2) == -EINTR)
        continue;
}

void __rpskit_tell(event_kind kind, int64_t value, int64_t other, const char *text)
{
    report_event(&(event_header){kind, current_step, value, other}, text, strlen(text));
}

void report_from(event_kind kind, int64_t value, int64_t other, const void *caller)
{
    report_event(&(event_header){kind,
                                 current_step,
                                 value,
                                 other,
                                 is_own_code(caller),
                                 {(uint32_t)((uintptr_t)caller - 1 - library_start)}},
                 NULL, 0);
}

void __rpskit_fault(event_kind kind, int64_t value, int64_t other, const char *text)
{
    steps_stop();
    if (kind < EVENT_EXIT)
        unset_note_memory_error();
    __rpskit_tell(kind, value, other, text);
    event_header place = {EVENT_FRAMES};
    place.frame_count = own_frames(place.frames, MOST_FRAMES);
    report_event(&place, NULL, 0);
    /* After a memory error, the program must live until the sanitizer has given its report. */
    if (settings.options.stops_at_fault && kind > EVENT_MISUSE && kind <= EVENT_EXIT) {
        fflush(stdout);
        KERNEL(exit_group, EXIT_FAILURE);
    }
}

void __rpskit_stop(event_kind kind)
{
    signals_block_all();
    __rpskit_fault(kind, 0, 0, "");
    if (__gcov_dump)
        __gcov_dump();
    for (;;)
        KERNEL(exit_group, EXIT_FAILURE);
}

/* Returns the socket on which the reply will come, which no other member of the family reads. */
static int send_with_socket(const event_header *request, const void *text, size_t size)
{
    int ends[2] = {-1, -1};
    KERNEL(socketpair, AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, (long)ends);
    one_descriptor control = {{CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}};
    control.words[CMSG_LEN(0) / sizeof(int)] = ends[1];
    struct iovec parts[] = {{(void *)request, sizeof *request}, {(void *)text, size}};
    struct msghdr message = {.msg_iov = parts,
                             .msg_iovlen = 2,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    KERNEL(sendmsg, CHANNEL_FD, (long)&message, 0);
    KERNEL(close, ends[1]);
    return ends[0];
}

/* Signals are blocked, so that no handler can ask something else before the reply has come. */
int64_t report_ask(event_kind kind, int64_t value, int64_t other, const void *text, size_t size,
                   int *descriptor)
{
    uint64_t mask = signals_block_all();
    event_header request = {kind, current_step, value, other};
    int replies = IS_FAMILY ? send_with_socket(&request, text, size) : CHANNEL_FD;
    if (!IS_FAMILY)
        report_event(&request, text, size);
    int64_t answer = REPLY_REFUSED;
    one_descriptor control = {0};
    struct msghdr reply = {.msg_iov = &(struct iovec){&answer, sizeof answer},
                           .msg_iovlen = 1,
                           .msg_control = &control,
                           .msg_controllen = sizeof control};
    KERNEL(recvmsg, replies, (long)&reply, 0);
    if (IS_FAMILY)
        KERNEL(close, replies);
    if (descriptor)
        *descriptor = control.header.cmsg_type == SCM_RIGHTS
                          ? control.words[CMSG_LEN(0) / sizeof(int)]
                          : -EMFILE;
    signals_set_mask(mask);
    return answer;
}
// NOLINTEND(bugprone-reserved-identifier)
