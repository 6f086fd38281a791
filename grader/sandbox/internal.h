/* What the sandbox's files share. Functions marked "child" run between vfork and exec: they may
 * only make system calls, and they return false with errno set. */
#ifndef SANDBOX_INTERNAL_H
#define SANDBOX_INTERNAL_H

#include "sandbox/sandbox.h"

#include <termios.h>

/* A tool has no runtime. A role that runs commands writes its home itself, and not by asking. */
static inline bool role_is_tool(sandbox_role role)
{
    return role >= SANDBOX_TOOL;
}

static inline bool role_runs_commands(sandbox_role role)
{
    return role == SANDBOX_FAMILY || role == SANDBOX_MAKE;
}

void boundary_init(GPtrArray *more_libraries, GPtrArray *more_tools);
/* Gives the folder to a user of its own where that is the boundary. Returns the user, or 0. */
uid_t boundary_lend(const sandbox_spec *spec);
/* The folder from sandbox_new_folder that the spec's is, or is within. */
char *boundary_top(const sandbox_spec *spec);
/* child: `temporary` is the folder that stands for its /tmp, or NULL. */
bool boundary_enter(const sandbox_spec *spec, const char *top, const char *temporary, uid_t user);

void filter_prepare(sandbox_role role);
/* child: the one exec that the filter allows a program. It returns only on failure. */
bool filter_exec(const sandbox_spec *spec, const char *path);

/* Fills in the calls that the runtime is to trap. */
void filter_copy_traps(run_settings *settings);

/* The descriptors that a process starts with. 0 stands for /dev/null. */
typedef struct {
    int input, output, errors, channel, lifeline, shared;
    const char *start;     /* the working folder, if it is not the spec's */
    const char *temporary; /* or NULL */
    bool outlives_thread;  /* only its lifeline ties it to the grader */
    const char *top;       /* spawn fills this in */
} spawn_files;

pid_t spawn(const sandbox_spec *asked, spawn_files files);
/* A file cannot be run while another thread's child, yet to exec, has it open for writing. */
void spawn_await_others(void);

/* script.c */
pid_t script_spawn(const sandbox_spec *spec, spawn_files files);

/* A process and all that it has forked. */
typedef struct {
    sandbox_usage usage;
    guint members;         /* its processes and threads */
    pid_t busy;            /* one that is at work, or else the youngest */
    size_t nameless_bytes; /* in files that are open, but have been removed */
    bool will_wake;        /* one of them sleeps for a set time */
    bool reads_terminal;   /* one of them waits for a line of it */
} family;

typedef struct running running;

/* The count stops once there are more members than the run may have. */
family family_measure(running *run);
/* The same, sooner for a program that can only be one process. */
family run_measure(running *run);
guint family_limit(const sandbox_spec *spec);
bool signal_comes_from_outside(int signal);

typedef struct home home;
home *home_open(const sandbox_spec *spec);
const char *home_path(const home *place);
const char *home_temporary(const home *place);
/* Returns a descriptor for FILE_OPEN, 0, -errno or REPLY_REFUSED. */
int home_serve(home *place, const file_request *request, sandbox_outcome *outcome);
/* The files that have been made so far no longer count, though their bytes do. */
void home_start_step(home *place);
bool home_is_overfull(const home *place, size_t nameless_bytes);
/* The folder itself passes to the outcome. */
void home_close(home *place, sandbox_outcome *outcome);

typedef struct {
    int master, slave;
    const char *input;
    size_t typed;         /* how much of that */
    struct termios modes; /* as it was opened */
} terminal;

terminal terminal_open(const char *input);
bool terminal_types_ahead(void);
/* Makes it as it was opened, with other input. */
void terminal_reset(terminal *screen, const char *input);
void terminal_read_screen(const terminal *screen, GString *printed);
/* The answers to REQUEST_LINE and REQUEST_TAKE_BACK. */
int terminal_type(terminal *screen, bool may_type_ahead, bool ends_input);
void terminal_take_back(terminal *screen, guint lines);
/* Puts the typed lines into what was printed, at the places that the runtime noted. */
void terminal_add_typing(const terminal *screen, const GString *places, transcript *session);

enum { MOST_ALARMS = 8 };

typedef struct {
    pid_t process; /* 0 if it is not set */
    double due, period;
} alarm_clock;

/* The first answers REQUEST_ALARM. The last is given the CPU time that has been used. */
gint64 alarms_set(running *run, pid_t process, gint64 after, gint64 period);
bool alarms_are_set(const running *run);
void alarms_ring(running *run, double cpu_seconds);

/* A process that has started, and the grader's ends of what it was given. 0 or NULL for none. */
struct running {
    const sandbox_spec *spec;
    sandbox_outcome *outcome;
    pid_t process;
    int channel, output, errors, places;
    terminal screen;
    home *place;
    bool is_ending;       /* it has passed a limit, and begins no more steps */
    unsigned own_signals; /* a bit for each that was sent at its own request */
    bool is_overcrowded;  /* it asked for one process too many */
    int reply_to;         /* the socket that came with the present request */
    int input, lifeline[2];
    int control;           /* for the head of a series, its end of their own socket */
    bool needs_own_run;    /* in a series, it asked for what only a run of its own can have */
    GHashTable *cpu_used;  /* from each process that has been seen to its milliseconds */
    double cpu_seen;       /* and their sum, in seconds */
    double asleep_seconds; /* in all its steps */
    guint runs_begun;      /* of the program, in a family that is watched */
    alarm_clock alarms[MOST_ALARMS];
};

/* The steps of sandbox_run. The first needs the `spec`, the `outcome` and any `control`. */
sandbox_outcome *outcome_new(const sandbox_spec *spec);
void run_start(running *run);
void run_kill(running *run);
void run_gather_streams(running *run);
void run_close(running *run);

/* NULL if the case needs a run of its own. */
sandbox_outcome *series_run(const sandbox_spec *spec);

/* Serves what is waiting, for a tick at most. Returns false once the channel has been closed. */
bool supervise_once(running *run, int also, bool *has_asked);

/* Returns once the process has ended, or must be killed. */
sandbox_end supervise(running *run);

/* Takes one event, and answers it if it is a request. Returns false if none was waiting. */
bool channel_serve(running *run);
/* The settings, on the channel or on another socket. */
void channel_greet(const running *run, int socket);
/* For a family, whose members cannot count what the others print: types a line, and notes where. */
int channel_type_line(running *run);
/* Moves the end of the present step's output into an event. */
void channel_end_step(running *run);

/* Fatal if the machine's limits leave no way to run a sanitized program. */
void limits_init(void);
/* No process may make a file larger than this. */
size_t limits_file_size(void);
/* child */
bool limits_enter(const sandbox_spec *spec);

#endif
