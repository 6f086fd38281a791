/* Runs one confined process. All of the grader's Linux-only code is in this folder.
 *
 * Three layers are set up between vfork and exec, so they hold from the first instruction:
 *   files      Landlock, or failing that an unprivileged user of the process's own (boundary.c);
 *   the rest   an allowlist of system calls (filter.c);
 *   limits     resource limits (limits.c), and a watch on CPU time and memory (watch.c).
 * What the process does wrong comes back as an outcome. What the sandbox cannot do is fatal. */
#ifndef SANDBOX_SANDBOX_H
#define SANDBOX_SANDBOX_H

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

#define MEGABYTE ((size_t)1 << 20)

typedef enum {
    SANDBOX_PROGRAM, /* a student's: it reads its folder, writes only its home, and starts nothing
                      */
    SANDBOX_TOOL,    /* the compiler: it writes its folder, and starts other tools */
} sandbox_role;

typedef enum { ERRORS_DROPPED, ERRORS_TO_REPORT, ERRORS_KEPT } sandbox_errors;

typedef struct {
    sandbox_role role;
    const char *program; /* absolute, or relative to `folder`; if NULL, argv[0] */
    const char *const *argv;
    const char *environment[16]; /* up to the first NULL */
    const char *folder;
    bool has_home;        /* it starts in a fresh folder, which it may write to: see home.c */
    const char *supplied; /* a folder to copy into that; or NULL */
    const char *input;    /* NULL for none */
    size_t input_size;    /* 0 for text */
    int shared;           /* memory to pass on as SHARED_FD, or 0 */
    const char *library;  /* a file to pass on as LIBRARY_FD, or NULL */
    double cpu_seconds;
    size_t memory;
    bool keep_output; /* if not, standard output is thrown away, without limit */
    size_t output_limit;
    sandbox_errors errors;
    bool interactive; /* it uses the grader's own standard streams, and may wait for them */
} sandbox_spec;

typedef enum {
    SANDBOX_EXITED,
    SANDBOX_SIGNALLED,
    SANDBOX_OUT_OF_TIME,
    SANDBOX_BLOCKED,
    SANDBOX_OUT_OF_MEMORY,
    SANDBOX_FLOODED,
    SANDBOX_OVERFILLED, /* its home */
} sandbox_end;

typedef struct {
    sandbox_end end;
    int code; /* the exit status or the signal */
    double cpu_seconds;
    GString *output;
    GString *errors; /* standard error, if it was kept */
    char *home;      /* as the program left it, until the outcome is freed; or NULL */
    bool wrote_files;
    GString *report; /* what was written to REPORT_FD, or to a tool's standard error */
    char *trouble;   /* what the machine did to it, as in "was killed"; or NULL */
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

/* A folder of the kit's own, which every confined process may read. */
const char *sandbox_shared_folder(void);

/* A fresh folder for one submission. */
char *sandbox_new_folder(void);

/* A file under `path` that a confined process could read, or NULL. Call before threads start. */
char *sandbox_exposed(const char *path);

sandbox_outcome *sandbox_run(const sandbox_spec *spec);
void sandbox_outcome_free(sandbox_outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sandbox_outcome, sandbox_outcome_free)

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

/* Keeps this thread, and what it starts, on one core. Each number has its own while they last. */
void sandbox_pin_thread(guint number);

/* The calls that every program may make, or those that a tool may make too. */
const char *sandbox_calls(sandbox_role role);

/* The path of the running grader. */
char *sandbox_own_path(void);

#endif
