/* Starts a confined process. */
#include "sandbox/internal.h"

#include "base/fatal.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static cpu_set_t cores;
static int first_core;

void sandbox_init(GPtrArray *libraries, GPtrArray *tools)
{
    sched_getaffinity(0, sizeof cores, &cores);
    int core = sched_getcpu();
    first_core = MAX(core, 0);
    /* A parent that ignores SIGCHLD passes that on, and then no child can be waited for. */
    signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    limits_init();
    boundary_init(libraries, tools);
}

enum { STANDARD = 3, GIVEN = STANDARD + GIVEN_FDS };

static bool arrange_descriptors(const int *wanted)
{
    /* The descriptors go to the lowest numbers first, so that all the rest can be closed at once.
     * Before that each is copied out of the way, so that placing one cannot close another. */
    int moved[GIVEN];
    /* Each process opens its own /dev/null, since it could change the flags of a shared one. */
    int null_device = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int i = 0; i < GIVEN; i++)
        moved[i] = fcntl(wanted[i] ? wanted[i] : null_device, F_DUPFD, GIVEN);
    for (int i = 0; i < GIVEN; i++)
        if (dup2(moved[i], i) < 0)
            return false;
    closefrom(GIVEN);
    for (int i = STANDARD; i < GIVEN; i++)
        if (dup2(i, first_given_fd() + i - STANDARD) < 0 || close(i) != 0)
            return false;
    return true;
}

/* When the grader's end of the lifeline closes, for whatever reason, the kernel kills the whole
 * process group. That reaches the children of a compiler or a test, which PR_SET_PDEATHSIG does
 * not. */
static bool tie_lifeline(void)
{
    return fcntl(LIFELINE_FD, F_SETOWN, -getpid()) == 0 &&
           fcntl(LIFELINE_FD, F_SETSIG, SIGKILL) == 0 && fcntl(LIFELINE_FD, F_SETFL, O_ASYNC) == 0;
}

static void reset_inheritance(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < SIGRTMIN; number++)
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    umask(022);
    /* Fixed addresses make a wild pointer do the same on every run. Some containers refuse. */
    personality(ADDR_NO_RANDOMIZE);
    /* A process that is woken waits its turn, so the grader can wake many in one go. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
}

/* Returns only on failure, with the step that failed. */
static const char *confine_and_exec(const sandbox_spec *spec, const char *path,
                                    const spawn_files *files, int library, uid_t user, pid_t grader)
{
    const int descriptors[GIVEN] = {files->input,
                                    files->output,
                                    files->errors,
                                    files->channel,
                                    files->shared ? files->shared : spec->shared,
                                    library,
                                    files->lifeline};
    reset_inheritance();
    if (!limits_enter(spec))
        return "set limits on";
    /* The kernel drops SIGTSTP for a group that is alone in its session. */
    bool stays = spec->role == SANDBOX_FAMILY && !spec->interactive;
    if ((stays ? setpgid(0, 0) : setsid()) < 0 ||
        chdir(files->start ? files->start : spec->folder) != 0 ||
        !arrange_descriptors(descriptors) || (files->lifeline && !tie_lifeline()))
        return "prepare a process for";
    /* When the head of a session ends, its terminal hangs up on whatever still runs. */
    if (spec->has_terminal && spec->role != SANDBOX_FAMILY)
        ioctl(STDIN_FILENO, TIOCSCTTY, 0);
    if (!boundary_enter(spec, files->top, files->temporary, user))
        return "set the file boundary around";
    if ((!files->outlives_thread && prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) || getppid() != grader)
        return "tie the grader to";
    filter_exec(spec, path);
    return "start";
}

/* Held for reading from a vfork to its exec, so that spawn_await_others can wait for those. */
static GRWLock starting;

void spawn_await_others(void)
{
    g_rw_lock_writer_lock(&starting);
    g_rw_lock_writer_unlock(&starting);
}

pid_t spawn(const sandbox_spec *asked, spawn_files files)
{
    sandbox_spec own = *asked;
    const sandbox_spec *spec = &own;
    g_autofree char *place = g_strconcat("PWD=", files.start, NULL);
    if (files.start)
        sandbox_set(&own, place);
    int library = spec->library ? open(spec->library, O_RDONLY | O_CLOEXEC) : 0;
    must(library >= 0, "open", spec->library);
    filter_prepare(spec->role);
    uid_t user = boundary_lend(spec);
    g_autofree char *top = boundary_top(spec);
    files.top = top;
    g_autofree char *path =
        g_canonicalize_filename(spec->program ? spec->program : spec->argv[0], spec->folder);
    pid_t grader = getpid();
    const char *volatile failed_step = NULL;
    volatile int failure = 0;

    g_rw_lock_reader_lock(&starting);
    /* fork would copy the page tables of a grader that holds a whole class, thousands of times. */
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    pid_t child = vfork();
    if (child == 0) {
        failed_step = confine_and_exec(spec, path, &files, library, user, grader);
        failure = errno;
        _exit(EXIT_CANNOT_GRADE);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    g_rw_lock_reader_unlock(&starting);
    must(child > 0, "start", "a process");
    errno = failure;
    must(!failed_step, failed_step, path);
    if (library)
        close(library);
    return child;
}

pid_t sandbox_start(const sandbox_spec *spec)
{
    return spawn(spec, (spawn_files){0});
}

void sandbox_stop(pid_t process)
{
    kill(process, SIGKILL);
    waitpid(process, NULL, 0);
}

void *sandbox_share(size_t size, int *fd)
{
    *fd = memfd_create("shared", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    must(*fd >= 0 && ftruncate(*fd, (off_t)size) == 0 &&
             fcntl(*fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0,
         "make", "shared memory");
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, *fd, 0);
    must(memory != MAP_FAILED, "map", "shared memory");
    return memory;
}

void sandbox_pin_thread(guint number)
{
    /* Counting from where the grader began keeps two small runs off each other's cores. */
    guint skip = number % (guint)CPU_COUNT(&cores);
    int core = first_core;
    while (!CPU_ISSET(core, &cores) || skip-- > 0)
        core = (core + 1) % CPU_SETSIZE;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    sched_setaffinity(0, sizeof one, &one);
}

char *sandbox_own_path(void)
{
    char *path = g_file_read_link("/proc/self/exe", NULL);
    must(path != NULL, "read", "/proc/self/exe");
    return path;
}
