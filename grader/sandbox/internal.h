/* What the sandbox's files share. Functions marked "child" run between vfork and exec: they may
 * only make system calls, and they return false with errno set. */
#ifndef SANDBOX_INTERNAL_H
#define SANDBOX_INTERNAL_H

#include "sandbox/sandbox.h"

#include <termios.h>

/* A tool runs without the runtime. A role that runs commands writes to its home directly, where a
 * plain program must ask the grader. */
static inline bool role_is_tool(sandbox_role role)
{
    return role >= SANDBOX_TOOL;
}

static inline bool role_runs_commands(sandbox_role role)
{
    return role == SANDBOX_FAMILY || role == SANDBOX_MAKE;
}

void boundary_init(GPtrArray *more_libraries, GPtrArray *more_tools);
/* Under BOUNDARY_USER, gives the spec's folder to an unprivileged user, and returns that user.
 * Returns 0 under any other boundary. */
uid_t boundary_lend(const sandbox_spec *spec);
/* The folder from sandbox_new_folder that is, or contains, the spec's folder. */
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

/* spawn_case_script.c */
pid_t script_spawn(const sandbox_spec *spec, spawn_files files);

/* A process and all that it has forked. */
typedef struct {
    sandbox_usage usage;
    guint members;         /* its processes and threads */
    pid_t busy;            /* a member that is at work, or else the youngest */
    size_t nameless_bytes; /* in files that are open, but have been removed */
    bool will_wake;        /* a member sleeps for a set time */
    bool reads_terminal;   /* a member waits for a line from the terminal */
} family;

typedef struct running running;

/* The count stops once there are more members than the run may have. */
family family_measure(running *run);
/* Like family_measure, but quicker for a program that can only be one process. */
family run_measure(running *run);
guint family_limit(const sandbox_spec *spec);
bool signal_comes_from_outside(int signal);

typedef struct home home;
home *home_open(const sandbox_spec *spec);
const char *home_path(const home *place);
const char *home_temporary(const home *place);
/* Returns a descriptor for FILE_OPEN, 0, -errno or REPLY_REFUSED. */
int home_serve(home *place, const file_request *request, sandbox_outcome *outcome);
/* Restarts the count of files made. The bytes in earlier files still count towards the limit. */
void home_start_step(home *place);
bool home_is_overfull(const home *place, size_t nameless_bytes);
/* Frees `place`. The working folder stays on disk, and now belongs to the outcome. */
void home_close(home *place, sandbox_outcome *outcome);

typedef struct {
    int master, slave;
    const char *input;
    size_t typed;         /* how many bytes of `input` have been typed */
    struct termios modes; /* as it was opened */
} terminal;

terminal terminal_open(const char *input);
bool terminal_types_ahead(void);
/* Puts the terminal back as it was opened, with new input. */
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

/* alarms_set answers REQUEST_ALARM. alarms_ring takes the CPU time that the run has used. */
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
    unsigned own_signals; /* a bit for each signal that the program asked to have sent */
    bool is_overcrowded;  /* it asked for one process too many */
    int reply_to;         /* the socket that came with the present request */
    int input, lifeline[2];
    int control;           /* for the head of a series, its end of the control socket */
    bool needs_own_run;    /* in a series, it asked for what only a run of its own can have */
    GHashTable *cpu_used;  /* from each process that has been seen to its milliseconds */
    double cpu_seen;       /* and their sum, in seconds */
    double asleep_seconds; /* in all its steps */
    double spare_seconds; /* of CPU time, which `spec` has on top of the usual, on a slow machine */
    guint runs_begun;     /* of the program, in a family that is traced */
    alarm_clock alarms[MOST_ALARMS];
};

/* The steps of sandbox_run. run_start needs the `spec`, the `outcome` and any `control`. */
sandbox_outcome *outcome_new(const sandbox_spec *spec);
void run_start(running *run);
void run_kill(running *run);
void run_gather_streams(running *run);
void run_close(running *run);

/* NULL if the case needs a run of its own. */
sandbox_outcome *series_run(const sandbox_spec *spec);

/* Serves the waiting events. Waits a tick at most for the channel or the descriptor `also`. Returns
 * false once the channel has been closed. */
bool supervise_once(running *run, int also, bool *has_asked);

/* Returns once the process has ended, or must be killed. */
sandbox_end supervise(running *run);

/* Takes one event, and answers it if it is a request. Returns false if none was waiting. */
bool channel_serve(running *run);
/* Sends the run's settings on `socket`: the channel, or a series' control socket. */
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
