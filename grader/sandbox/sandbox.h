/* Runs one confined process. All of the grader's Linux-only code is in this folder.
 *
 * Three layers are set up between vfork and exec, so they hold from the first instruction. Files
 * are guarded by Landlock, or failing that by an unprivileged user of the process's own
 * (file_boundary.c). System calls must be on an allowlist (call_filter.c). Resources have limits
 * (limits.c), and the supervisor measures CPU time and memory (supervise.c).
 *
 * The runtime inside a program sends events, and asks for what the filter keeps from it
 * (protocol.h). No promise rests on that runtime. What the process does wrong comes back as an
 * outcome. What the sandbox cannot do is fatal. */
#ifndef SANDBOX_SANDBOX_H
#define SANDBOX_SANDBOX_H

#include "course/transcript.h"
#include "sandbox/events.h"

#include <sys/types.h>

#define MEGABYTE ((size_t)1 << 20)

typedef enum {
    SANDBOX_PROGRAM, /* a student's: it reads its folder, changes only its home, starts nothing */
    SANDBOX_TESTS,   /* like a program, but it may fork, as a test framework does */
    SANDBOX_FAMILY,  /* a program that may start processes, threads and the system's commands */
    SANDBOX_TOOL,    /* the compiler: it writes its folder, and starts other tools */
    SANDBOX_MAKE,    /* a student's Makefile: a tool whose commands are the student's own */
} sandbox_role;

typedef enum { ERRORS_DROPPED, ERRORS_KEPT, ERRORS_WITH_OUTPUT } sandbox_errors;

enum {
    SUPPLIED_BY_STUDENT,
    SUPPLIED_SET_ASIDE,
    SUPPLIED_BY_SUITE,
    SUPPLIED_BY_CASE,
    SUPPLIED_PROGRAM,
    SUPPLIED_KINDS
};

/* One part of a run that has the limits to itself, such as a test. */
typedef struct {
    gint64 key; /* what the program calls it */
    bool is_wanted;
    double cpu_seconds; /* 0 for the same as the run's */
} sandbox_step;

/* Programs that have been started once, and wait to run one case after another: see case_series.c.
 */
typedef struct sandbox_pool sandbox_pool;
sandbox_pool *sandbox_pool_new(void);
void sandbox_pool_free(sandbox_pool *pool);

typedef struct {
    sandbox_role role;
    const char *program; /* absolute, or relative to `folder`; if NULL, argv[0] */
    const char *const *argv;
    const char *environment[24]; /* up to the first NULL. A home adds PWD */
    const char *folder;
    bool has_home; /* it starts in a fresh folder, which it may write to: see home_folder.c */
    const char *supplied[SUPPLIED_KINDS]; /* folders to copy into the home, in order; or NULL */
    const GPtrArray *withheld;            /* the names of the suite's files to leave out; or NULL */
    const char *script;  /* for bash to run there, in place of the program; or NULL */
    const char *start;   /* without a home, a readable folder to start in; or NULL */
    guint processes;     /* how many processes and threads it may have at once, besides itself */
    bool leaves_counts;  /* it may also write gcov's files in `folder` */
    const char *input;   /* NULL for none */
    size_t input_size;   /* 0 for text */
    bool has_terminal;   /* each line of input is typed when it is waited for: see terminal.c */
    bool ends_input;     /* and after the last, Ctrl-D */
    int shared;          /* memory to pass on as SHARED_FD, or 0 */
    const char *library; /* a file to pass on as LIBRARY_FD, or NULL */
    double cpu_seconds;
    size_t memory;
    double sleep_seconds; /* these two are 0 for the usual */
    size_t stack;
    bool keep_output; /* if not, standard output is thrown away, without limit */
    size_t output_limit;
    sandbox_errors errors;
    bool interactive;    /* it uses the grader's own standard streams, and may wait for them */
    const GArray *steps; /* of sandbox_step; or NULL */
    run_options options;
    /* NULL for a run of its own. A pool is only for a program that runs none of its own code before
     * the runtime's, and has no files supplied. The outcome may then have no `home`. */
    sandbox_pool *pool;
    bool is_secret; /* nothing of this run may reach a run that is not secret */
} sandbox_spec;

typedef enum {
    SANDBOX_EXITED,
    SANDBOX_SIGNALLED,
    SANDBOX_OUT_OF_TIME,
    SANDBOX_BLOCKED,
    SANDBOX_OUT_OF_MEMORY,
    SANDBOX_FLOODED,
    SANDBOX_OVERFILLED, /* it put too much in its home */
    SANDBOX_OVERCROWDED,
} sandbox_end;

typedef struct {
    sandbox_end end;
    int code; /* the exit status or the signal */
    double cpu_seconds, asleep_seconds;
    double clock_seconds;   /* for a case of a series, just its CPU time */
    double allowed_seconds; /* the CPU time that it, or its last step, could have had */
    transcript *session;    /* standard output, and what was typed */
    GString *output;        /* the session's text */
    GString *errors;        /* standard error, if it was kept */
    GPtrArray *events;
    GString *recording; /* of a run that is traced; or NULL */
    guint last_step;    /* the number of the last step that began, or 0 */
    char *home;         /* as the program left it, until the outcome is freed; or NULL */
    bool wrote_files;
    char *trouble;    /* what the machine did to it, as in "was killed"; or NULL */
    bool is_in_doubt; /* a command that it ran could have caused the `trouble` */
} sandbox_outcome;

typedef enum { BOUNDARY_NONE, BOUNDARY_USER, BOUNDARY_LANDLOCK } sandbox_boundary;

typedef enum { LIMIT_FILE_SIZE, LIMIT_STACK, LIMIT_CPU, SANDBOX_LIMITS } sandbox_limit;

/* If the machine's own limit is below ours, what to do about it. Otherwise NULL. */
const char *sandbox_shortfall(sandbox_limit which);

/* Call once, before any thread starts. Beyond the system's folders, every process may read
 * `libraries`, and tools may read `tools`. */
void sandbox_init(GPtrArray *libraries, GPtrArray *tools);
sandbox_boundary sandbox_file_boundary(void);
int sandbox_landlock_version(void);
bool sandbox_can_filter(void);

/* Says that this machine holds nothing of anybody else's. Without Landlock, a Makefile or a family
 * could leave files in /tmp, and so is otherwise not run. */
void sandbox_trust_machine(void);

/* For a machine whose terminals mishandle lines that are typed before they are read. */
void sandbox_type_line_by_line(void);

/* A folder of the kit's own, which every confined process may read. */
const char *sandbox_shared_folder(void);

/* A fresh folder for one submission. */
char *sandbox_new_folder(void);

/* A file under `path` that a confined process could read, or NULL. Call before threads start. */
char *sandbox_exposed(const char *path);

/* Adds NAME=value to a run's environment. */
void sandbox_set(sandbox_spec *spec, const char *setting);

sandbox_outcome *sandbox_run(const sandbox_spec *spec);

/* A new outcome is empty. Outcomes are reference-counted: each share needs its own free. */
sandbox_outcome *sandbox_outcome_new(void);
sandbox_outcome *sandbox_outcome_share(sandbox_outcome *outcome);
void sandbox_outcome_free(sandbox_outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sandbox_outcome, sandbox_outcome_free)

/* How long a process may sleep without getting anywhere. */
#define SANDBOX_SLEEP_SECONDS 3.0

/* For a process that the caller talks to, and holds to its limits by calling sandbox_measure. It
 * dies with the thread that started it. */
typedef struct {
    bool ended;
    bool asleep;
    bool killed; /* from outside */
    double cpu_seconds;
    size_t memory;
} sandbox_usage;

pid_t sandbox_start(const sandbox_spec *spec);
sandbox_usage sandbox_measure(pid_t process);
void sandbox_stop(pid_t process);

/* Zeroed memory to share with a process, which cannot resize it. Close `*fd` once it is started,
 * and munmap the memory. */
void *sandbox_share(size_t size, int *fd);

/* Keeps this thread, and what it starts, on one core. Different numbers get different cores, as far
 * as there are enough. */
void sandbox_pin_thread(guint number);

/* The names of the calls that a role may make with any arguments, with spaces between. */
char *sandbox_calls(sandbox_role role);

/* The name by which a student knows the call in an EVENT_REFUSED, such as "fork" for clone. */
char *sandbox_call_name(const run_event *refusal);

/* The path of the running grader. */
char *sandbox_own_path(void);

#endif
