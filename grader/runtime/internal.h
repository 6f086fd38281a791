/* What the runtime's files share. */
#ifndef RUNTIME_INTERNAL_H
#define RUNTIME_INTERNAL_H

#include "runtime/runtime.h"

#include <signal.h>
#include <sys/syscall.h>

/* start.c */
extern run_settings settings;
extern unsigned current_step;

/* Finds a function that the runtime replaces. NEXT gives the sanitizer's version, or libc's in a
 * plain build. LIBC always gives libc's. */
void *find_function(const char *name, bool in_libc);
#define FUNCTION(type, name, in_libc)                                                              \
    ({                                                                                             \
        static void *found;                                                                        \
        (__typeof__(type) *)(found ? found : (found = find_function(name, in_libc)));              \
    })
#define NEXT(name) FUNCTION(own_##name, #name, false)
#define LIBC(name) FUNCTION(name, #name, true)

/* cpu_specific.c: a system call that is not trapped. It returns -errno on failure. */
typedef struct {
    long number;
    long argument[6];
} system_call;

long call_kernel(const system_call *call);
#define KERNEL(name, ...) call_kernel(&(system_call){SYS_##name, {__VA_ARGS__}})
uintptr_t untrapped_address(void);

#ifdef __x86_64__
enum { ADDRESS_BITS = 47 };
#else
enum { ADDRESS_BITS = 48 };
#endif

/* Each takes the context of a signal's handler. */
system_call context_call(const void *context, long number);
void context_return(void *context, long result);
uintptr_t context_stack(const void *context);
uintptr_t context_instruction(const void *context);
uintptr_t context_caller(const void *context); /* at a function's first instruction */

/* process_family.c */
#define IS_FAMILY (settings.most_started > 0)
#define PER_THREAD __thread __attribute__((tls_model("initial-exec")))

typedef struct {
    uintptr_t start, size;
} code_range;

void family_start(void);
code_range family_libc_code(void);
/* Whether this program has started a process or a thread, or is one. */
bool family_has_company(void);
/* Whether this process is a fork that the student's code made. */
bool family_is_child(void);
bool family_is_first_thread(void);
bool family_is_starting_thread(void);
bool family_may_have_threads(void);
void family_report_unjoined(void);

/* case_series.c. It returns in the process of each case, with that case's settings. */
void series_serve(void);

/* send_events.c */
void report_from(event_kind kind, int64_t value, int64_t other, const void *caller);
void report_event(const event_header *header, const void *text, size_t size);
int64_t report_ask(event_kind kind, int64_t value, int64_t other, const void *text, size_t size,
                   int *descriptor);
bool is_own_code(const void *address);
/* Lists the stack's frames that are in the program's own code. Returns their number. */
unsigned own_frames(uint32_t *frames, unsigned most);

/* syscall_traps.c. Each of the *_trap functions makes the calls that it knows, and returns NOT_MINE
 * for any other. */
enum { NOT_MINE = -20000 };
void traps_start(void);
/* Call before a test file forks. Memory that it mapped as shared is really private, which the fork
 * would reveal, so that mapping is now reported as refused. */
void traps_note_fork(void);
long refuse(const system_call *call, const char *path);

/* console_streams.c */
void streams_start(void);
long streams_trap(const system_call *call);
void streams_start_step(void);
int64_t lines_typed(void);
uint64_t streams_printed(void);

/* file_syscalls.c */
long paths_trap(const system_call *call);

/* signals.c. A set of signals is as the kernel has it: a bit for each. */
#define SIGNAL_BIT(number) (1UL << ((number)-1))
void signals_start(void);
long signals_trap(const system_call *call, void *context);
/* Handles a SIGSYS that a process sent, rather than the filter. */
void signals_pass_on_sigsys(siginfo_t *sender, void *context);
void signals_send_self(int number);
/* Returns the mask before. */
uint64_t signals_block_all(void);
void signals_set_mask(uint64_t mask);
bool signals_is_crashing(void);
bool signals_is_courses_fork(void);
/* A fork that leaves no sign of itself in the child. */
int signals_fork_afresh(void);
/* Whether a signal may yet come from something other than alarm or setitimer. */
bool signals_may_come(void);

/* clock.c. Lengths of time are in nanoseconds, and negative for one without end. */
void clock_start(void);
long clock_trap(const system_call *call);
long clock_sleep(int64_t *length, const uint64_t *mask);
/* Makes a call that may wait, and moves the clock on if it waits in vain. */
long clock_wait_in(const system_call *call);
bool clock_has_alarm(void);
int64_t nanoseconds_of(struct timespec time);

/* sanitizer.c */
void sanitizer_start(void);
void sanitizer_start_step(void);
bool sanitizer_allows(const void *start, size_t size);
void sanitizer_check(const void *start, size_t size, bool is_write);
bool sanitizer_has_reported(void);
/* Whether `block` is the start of a block that has not been freed. */
bool sanitizer_owns(const void *block);

/* leaks.c */
void leaks_start(void);
void leaks_note_file(int descriptor, const char *path);
void leaks_note_fork(void);
/* For a block that is libc's to free, though it never does. Any address may be given. */
void leaks_forget(const void *block);
void leaks_report(void);

/* member_bounds.c. A part is a member or a row. */
typedef struct {
    void *start;        /* NULL if the part starts at the pointer that is passed with it */
    size_t size, whole; /* `size` is 0 for no bounds. `whole` is the row's or struct's size */
} part;

size_t guards_room(part bounds, const void *pointer);
void guards_tell(event_kind kind, int64_t value, int64_t other);
/* Checks that the `written` bytes that a library function stored fit the array at `start`. Forget
 * the rooms once that function is done. */
void guards_check_room(const void *start, size_t written);
void guards_forget_rooms(void);
void guards_start_step(void);

/* unset_values.c. What is read after a memory error proves nothing. */
void unset_start_step(void);
void unset_note_memory_error(void);

/* record_steps.c: steps_mark marks where a run goes wrong. steps_stop ends the recording at a
 * fault. */
void steps_mark(void);
void steps_stop(void);
bool steps_are_traced(void);
uint32_t steps_so_far(void);
uint32_t steps_depth(void);

/* record_writes.c. A writer is as in a recorded_writer. Each does nothing unless the run is
 * traced. */
void writes_start_step(uint32_t level, uint32_t site, bool is_new_statement);
void writes_note(const void *start, size_t size);
void writes_note_unset(const void *start, size_t size);
void writes_note_read(const void *start, size_t size);
uint32_t writes_writer(const void *address);
uint32_t writes_site(uint32_t writer);
/* The run's flows. If there were too many to keep, these are the earliest. */
const recorded_flow *writes_flows(uint32_t *count);

/* edits.c */
void edits_start(void);
void edits_note_failed_read(void);

#endif
