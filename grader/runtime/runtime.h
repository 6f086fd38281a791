/* The code that is linked into students' programs. It needs libc alone.
 *
 * It speaks to the grader on REPORT_FD, in lines that start with '@', between the sanitizer's
 * own reports:
 *   @ready               the program started
 *   @read N              a line was typed after N bytes of output
 *   @end N               it met end of input after N bytes of output
 *   @unopened PATH       it could not open this file
 *   @leaked BLOCKS BYTES it left this much allocated; a stack trace follows
 *   @test VERDICT        a unit test ended
 *   @leftover KIND       a read met what was left of an earlier line; its caller follows
 *   @unset WIDTH PLACE   it compared what may never have been set; a stack trace follows
 *   @way SITE WAY        an edited program reached this
 *   @astray SITE [end]   and a scanf there stored less than it should
 *   @overflow LINE FILE  and a whole number overflowed here
 *   @told TEXT           a driver says this of what the student's code did
 *   @fault KIND DETAIL   something went wrong here; a stack trace follows
 *   @fact NAME: VALUE    a driver saw this
 *   @done                a driver finished a scenario */
#ifndef RUNTIME_RUNTIME_H
#define RUNTIME_RUNTIME_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Takes the place of a libc function, unless the student has a function of that name. */
#define STAND_IN __attribute__((weak))

void rpskit_report(const char *format, ...) __attribute__((format(printf, 1, 2)));
void rpskit_fault(const char *kind, const char *detail);
_Noreturn void rpskit_stop(const char *kind, const char *detail);

/* Whether the grader set one of the RUN_ settings in compile/workspace.h. */
bool rpskit_setting(char letter);

/* Called with SIGABRT before a failed assert is reported, unless it is NULL. */
extern void (*rpskit_on_abort)(int);

/* open(), and the flags that a mode of fopen() stands for. */
int rpskit_open(const char *path, int flags);
int rpskit_flags_of(const char *mode);

/* For a function that has written `written` bytes to an array, and then for when it is done. */
void rpskit_check_room(const void *start, size_t written);
void rpskit_forget_rooms(void);

/* Only where edits.c is linked in. */
void rpskit_note_failed_read(bool at_end) __attribute__((weak));

/* A count of work that is the same on every machine: the blocks of the student's code that ran. */
extern uint64_t rpskit_steps, rpskit_most_steps;

/* All that one run can learn of chance and time. */
typedef struct {
    uint64_t seed, state, microseconds;
    uint64_t reseedings, first_reseed;
} chance;

extern chance *rpskit_chance;
void rpskit_random_bytes(void *bytes, size_t size);

#endif
