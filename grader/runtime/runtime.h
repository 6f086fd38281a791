/* The library that is loaded with a student's program. It needs libc alone.
 *
 * The program runs on the real libc. The runtime works underneath that, on system calls
 * (syscall_traps.c), and beside it, as the sanitizer does. It tells the grader what it sees as
 * events (sandbox/protocol.h).
 *
 * It is a shared library, so no overflow of the program's reaches its variables. The program
 * exports none of its own names, and every name that is added here is one that C reserves. So
 * nothing can clash. */
#ifndef RUNTIME_RUNTIME_H
#define RUNTIME_RUNTIME_H

#include "sandbox/protocol.h"

#include <stddef.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

/* Begins a function that takes the place of libc's. Only the object file has libc's name for it, so
 * a header is free to declare that name in another way, or to make it a macro. */
#define REPLACEMENT(type, name, ...)                                                               \
    EXPORTED type own_##name(__VA_ARGS__) __asm__(#name);                                          \
    type own_##name(__VA_ARGS__)

#define TEMPORARY "/tmp"

/* If a path is within the folder that stands for /tmp, writes it as the program knows it. */
static inline void show_as_temporary(char *path, const char *folder)
{
    size_t length = strlen(folder);
    if (length > strlen(TEMPORARY) && strncmp(path, folder, length) == 0 &&
        (path[length] == '/' || path[length] == '\0')) {
        memmove(path + strlen(TEMPORARY), path + length, strlen(path + length) + 1);
        memcpy(path, TEMPORARY, sizeof TEMPORARY - 1);
    }
}

/* For what is linked into the program itself: drivers, and the links to test frameworks. */
// NOLINTBEGIN(bugprone-reserved-identifier): so that they are nobody else's
EXPORTED const run_options *__rpskit_options(void);
EXPORTED void __rpskit_tell(event_kind kind, int64_t value, int64_t other, const char *text);

/* Both tell of a fault here, with the calls that led to it. __rpskit_stop always ends the program,
 * and __rpskit_fault may if the run `stops_at_fault`. */
EXPORTED void __rpskit_fault(event_kind kind, int64_t value, int64_t other, const char *text);
EXPORTED _Noreturn void __rpskit_stop(event_kind kind);

/* For a value that the student's code has given to the course's: see runtime/unset_values.c. */
EXPORTED long __rpskit_number(unsigned site, unsigned size, long value);

/* Events and allocations belong to this step from now on. Returns the previous step. */
EXPORTED unsigned __rpskit_set_step(unsigned number);

/* Begins the step that has this key, if the grader wants it run. */
EXPORTED bool __rpskit_begin_step(int64_t key);

/* Standard output is a file. These empty it, and read its end. */
EXPORTED void __rpskit_clear_output(void);
EXPORTED size_t __rpskit_read_output(char *into, size_t most);

/* A fork that is the course's, and not the student's. */
EXPORTED int __rpskit_fork(void);

/* Frames are looked for in this library, in place of the program. */
EXPORTED void __rpskit_own_code(const void *start, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

#endif
