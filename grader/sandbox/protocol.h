/* What the grader and the runtime inside a confined program say to each other.
 *
 * They share one socket, CHANNEL_FD. The grader sends the run's settings first; a family leaves
 * them there, for each program that it starts. The program then
 * sends events, each a header and a text. Those from FIRST_REQUEST on wait for a reply, which is
 * one number, and perhaps a descriptor.
 *
 * In a console case, SHARED_FD is a file of uint64_t. As each line is typed, and at end of input,
 * the runtime adds how many bytes have been printed. */
#ifndef SANDBOX_PROTOCOL_H
#define SANDBOX_PROTOCOL_H

#include <linux/filter.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <time.h>

/* What a file of the course's is called while it is compiled with the student's headers. */
#define COURSE_FILE_NAME "course-file.c"

/* Whoever runs the grader, a program finds that it is run by this user. */
#define USER_NAME "student"
#define USER_HOME "/tmp"
#define USER_SHELL "/bin/sh"

enum { MOST_FDS = 1024, GIVEN_FDS = 5 };

/* The grader's descriptors are the highest that may be open, so that a program's own get the
 * numbers that they would at a terminal. The filter lets the program neither close nor copy the
 * grader's. Any that a run does not need is /dev/null. */
static inline int first_given_fd(void)
{
    static int first;
    struct rlimit files;
    if (!first && getrlimit(RLIMIT_NOFILE, &files) == 0)
        first = (files.rlim_max < MOST_FDS ? (int)files.rlim_max : MOST_FDS) - GIVEN_FDS;
    return first;
}

#define CHANNEL_FD first_given_fd()
#define SHARED_FD (CHANNEL_FD + 1)
#define LIBRARY_FD (CHANNEL_FD + 2)
#define LIFELINE_FD (CHANNEL_FD + 3)
#define OWN_PROC_FD (CHANNEL_FD + 4)

enum { MOST_FRAMES = 32, MOST_EVENT_TEXT = 8192, MOST_STEPS = 1 << 16 };
enum { MOST_INSTRUCTIONS = 512, LONGEST_PATH = 1024 };

/* What memory holds before it is given a value. */
typedef enum { FILL_ZERO, FILL_FIRST, FILL_SECOND } fill_kind;

/* FILL_FIRST's bytes occur in no UTF-8 text. FILL_SECOND's differ from them in all but one bit. */
static inline uint8_t fill_byte(fill_kind fill, bool is_heaps)
{
    static const uint8_t bytes[][2] = {[FILL_FIRST] = {0xfe, 0xfd}, [FILL_SECOND] = {0x81, 0x82}};
    return bytes[fill][is_heaps];
}

/* Where a function of the library's stops reading a string, if that is before its end. */
typedef enum {
    STOP_AT_END,
    STOP_AFTER_DIGITS,
    STOP_AT_CHARACTER,
    STOP_AFTER_TEXT,
    STOP_OUTSIDE_SET,
    STOP_IN_SET,
    STOP_AT_DIFFERENCE,
    STOP_AT_OTHER_LETTER
} text_stop;

enum { TRACED_STRETCHES = 3, MOST_RECORDED_BYTES = 4096 };

/* For a build that can be traced: see inserted/trace_points.h. */
typedef struct {
    uint64_t most_steps;  /* 0 if the run is not traced */
    uint64_t right_bytes; /* the step that prints more than these is marked */
    uint32_t unset_site;  /* a step that reads the fill at this site is marked; or 0 */
    uint64_t stretches[TRACED_STRETCHES][2]; /* the steps to record: after [0], and up to [1] */
    uint32_t run;                            /* which of a family's runs of the program, from 0 */
} trace_options;

/* A recording is a row of recorded_step. A RECORD_STEP is followed by its calls, outermost first
 * and each with its variables. Then come its regions, each with its bytes and its writers; a region
 * that starts at 0 ends the list. A RECORD_FLOWS is followed by `depth` recorded_flow. */
typedef enum { RECORD_STEP, RECORD_MARK, RECORD_FLOWS, RECORD_END, RECORD_STOP } record_kind;
typedef enum {
    REGION_VARIABLE,
    REGION_MEASURES,
    REGION_BLOCK,
    REGION_ARGUMENTS,
    REGION_OTHER,
    REGION_GONE
} region_kind;

typedef struct {
    uint32_t kind, depth;
    uint64_t number, printed, input;
} recorded_step;

typedef struct {
    uint32_t level, site, variable_count;
} recorded_call;

typedef struct {
    uint64_t number, start, measures;
} recorded_variable;

typedef struct {
    uint64_t start, size;
    uint32_t kind;
    uint32_t length; /* of the bytes that follow: none if they and their writers are as before */
    uint32_t writer_count, unused;
} recorded_region;

/* The step that last wrote a region's bytes, from `offset` on; or 0 if none has. For a block that
 * has gone, it is the step that freed it. */
typedef struct {
    uint32_t offset, step, site;
} recorded_writer;

/* A flag on a writer's step: the step only made room for the bytes, or copied what was not set. */
enum { WRITER_LEFT_UNSET = 1 << 30 };

/* The flows list each step of the run, up to where it goes wrong. After each step come the earlier
 * steps whose writes it read. */
typedef struct {
    uint32_t level; /* of the step's call; or 0 for a read */
    uint32_t value; /* the step's site, or the step of a recorded_writer */
} recorded_flow;

typedef enum { ALLOCATED_UNSET, ALLOCATED_SET, ALLOCATED_AGAIN } allocation_kind;

/* How a run differs from the usual one. */
typedef struct {
    bool stops_at_fault; /* a memory error ends it */
    bool counts_leaks;
    bool explains;       /* output is unbuffered, and reads tell what was left over for them */
    bool is_patient;     /* it was too slow for the usual limits, but only under the sanitizer */
    bool is_bounded;     /* an edited program may do only so much */
    bool lists_tests;    /* a test file names its tests, and runs none */
    bool lists_for_main; /* while listing, it also runs what its main needs */
    uint16_t edits[2];   /* the chosen edits, or 0: see edits/single_edits.h */
    bool lists_allocations;
    uint32_t denied_allocation; /* the allocation that is to fail, from 1; or 0 */
    fill_kind fill;
    trace_options trace;
} run_options;

typedef struct {
    run_options options;
    bool is_typed_to, is_by_hand;
    uint64_t output_limit;        /* UINT64_MAX for none */
    uint32_t most_started;        /* processes and threads; more than 0 for a family */
    bool heads_series;            /* see runtime/case_series.c */
    char temporary[LONGEST_PATH]; /* the folder that stands for /tmp; or "" */
    bool is_in_script;            /* if it is traced, it copies what it prints to SHARED_FD */
    char sanitizer[LONGEST_PATH]; /* the sanitizer's options */
    unsigned short trap_length;
    struct sock_filter traps[MOST_INSTRUCTIONS]; /* see runtime/syscall_traps.c */
} run_settings;

/* In the comments, V and O are an event's `value` and `other`, and T is its text. */
typedef enum {
    EVENT_READY,
    EVENT_FRAMES, /* the stack of the event before; sent apart, since unwinding may crash */
    EVENT_RAW,    /* T: the sanitizer's own report of the event before */

    /* Faults that the program outlives. */
    EVENT_MISUSE,      /* the sanitizer found a memory error */
    EVENT_BAD_INDEX,   /* V: the index. T: the array's type */
    EVENT_BAD_ROW,     /* V: the row */
    EVENT_NO_ROOM,     /* V bytes were written where there was room for O */
    EVENT_OVERREAD,    /* V bytes were read where there were only O */
    EVENT_NO_END,      /* a string goes on past its O bytes */
    EVENT_BAD_ELEMENT, /* V: the index, in a member or row of O elements */
    EVENT_EXIT,        /* a function called exit, where it should return */

    /* Faults that end the program. */
    EVENT_CRASH, /* V: the signal. O: a crash_kind */
    EVENT_WANTS_INPUT,
    EVENT_IGNORES_END, /* of input */
    EVENT_OUT_OF_TIME,
    EVENT_WAITS_FOR_EVER,
    EVENT_FLOOD,
    EVENT_CANNOT_LOAD,

    /* Evidence. */
    EVENT_ASSERT,   /* V: it is in a file of the course's. O: its line. T: the condition */
    EVENT_REFUSED,  /* V: the system call. O: its first argument. T: the path, if it has one */
    EVENT_UNOPENED, /* T: the path */
    EVENT_TIMER,    /* V: the signal that a timer will send */
    EVENT_LEFTOVER, /* V: a leftover_kind. O: how many lines had been typed */
    EVENT_UNSET,    /* it read the fill at site V. O: which read that was, and UNSET_ flags */
    EVENT_REACHED,  /* an edited program came to site V */
    /* V: the site where scanf's input did not fit or, if O is set, a value was cut. */
    EVENT_ASTRAY,
    EVENT_OVERFLOW,      /* a whole number overflowed on line V of file T */
    EVENT_RECORDING,     /* T: its next bytes */
    EVENT_LEAKS_COUNTED, /* V: only those of this step */
    EVENT_LEAK,          /* V blocks, of O bytes in all */
    EVENT_OPEN_FILE,     /* T: its path */
    EVENT_UNJOINED,      /* a thread was neither joined nor detached */
    EVENT_ALLOCATION,    /* V: its number. O: a hash of the calls that led to it */
    EVENT_DENIED,        /* an allocation was made to fail */

    /* From drivers and test files. */
    EVENT_FACT,    /* T: "name: value" */
    EVENT_TOLD,    /* T: what the student's code did */
    EVENT_DONE,    /* the scenario or test came to its end */
    EVENT_LISTED,  /* V: a step's key. O: LISTED_ flags. T: its name; "" for a group's fixtures */
    EVENT_VERDICT, /* V: a step's key. O: VERDICT_PASSED, or the line that failed, or 0. T: why */
    EVENT_MAIN_ENDED, /* V: the test file's own exit status */
    EVENT_PRINTED,    /* T: the end of what a step printed. The grader adds this one */

    FIRST_REQUEST,
    REQUEST_LINE =
        FIRST_REQUEST, /* V: several may be typed. Replies how many it began, or a TYPED_ */
    REQUEST_TAKE_BACK, /* V: how many whole lines, from the end */
    REQUEST_FILE,      /* T: a file_request. Replies 0 or -errno */
    REQUEST_SIGNAL,    /* sends signal O to process V. T: a signal_request */
    REQUEST_ALARM, /* V: nanoseconds, or -1 to leave it. O: its period. T: the pid. Replies what was
                      left */
    REQUEST_START, /* a process or a thread. V: it is known to be one too many */
    REQUEST_TRACE, /* replies whether this run of the program is the one to trace */
    REQUEST_CONTROL, /* replies with the socket on which a series gets its cases */
    REQUEST_STEP,    /* V: its key. Replies its number, or 0 to pass over it */
} event_kind;

/* UNSET_IN_HEAP: the read found the fill of malloc's memory. UNSET_IS_WIDE: it found too many bytes
 * of fill to be chance. */
enum { UNSET_IN_HEAP = 1, UNSET_IS_WIDE = 2 };

enum { TYPED_NOTHING = -1, TYPED_END = -2 };
enum { REPLY_REFUSED = -10000, VERDICT_PASSED = -1 };

/* The step is a loop test's second turn or later; or is meant to end by a signal or with a failure.
 */
enum { LISTED_LATER_TURN = 1, LISTED_ENDS_EARLY = 2 };

typedef enum { CRASH_OTHER, CRASH_NULL, CRASH_STACK, CRASH_CODE_IN_DATA } crash_kind;
typedef enum { LEFTOVER_NEWLINE, LEFTOVER_TEXT, LEFTOVER_CUT } leftover_kind;

typedef struct {
    uint32_t kind;
    uint32_t step; /* the test or scenario, from 1; or 0 */
    int64_t value, other;
    uint32_t frame_count;
    uint32_t frames[MOST_FRAMES]; /* addresses in the program's own file, innermost first */
} event_header;

typedef enum {
    FILE_OPEN,
    FILE_REMOVE,
    FILE_RENAME,
    FILE_MAKE_FOLDER,
    FILE_SET_MODE,
    FILE_SET_TIMES
} file_action;

/* The control data of a message that carries one descriptor. */
typedef union {
    struct cmsghdr header;
    int words[CMSG_SPACE(sizeof(int)) / sizeof(int)];
} one_descriptor;

/* How one case of a series ended. */
typedef struct {
    int status;
    double cpu_seconds;
} case_ending;

typedef struct {
    union sigval value;
    int sender;
} signal_request;

/* Both paths are absolute. */
typedef struct {
    int action, flags;
    unsigned mode;
    struct timespec times[2];
    char path[LONGEST_PATH], target[LONGEST_PATH];
} file_request;

#endif
