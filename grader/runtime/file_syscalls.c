/* System calls that name a file. A call that changes anything is passed on to the grader: see
 * sandbox/home_folder.c. */
#include "runtime/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_UNOPENED = 10 };

#define AT(name, ...) ((system_call){SYS_##name, {AT_FDCWD, __VA_ARGS__}})

/* Rewrites a call in the form whose first two arguments are a folder and a path. */
static system_call in_one_form(const system_call *call)
{
    const long *given = call->argument;
    // clang-format off
    switch (call->number) {
#ifdef SYS_open
    case SYS_open:     return AT(openat, given[0], given[1], given[2]);
    case SYS_creat:    return AT(openat, given[0], O_WRONLY | O_CREAT | O_TRUNC, given[1]);
    case SYS_stat:     return AT(newfstatat, given[0], given[1]);
    case SYS_lstat:    return AT(newfstatat, given[0], given[1], AT_SYMLINK_NOFOLLOW);
    case SYS_access:   return AT(faccessat, given[0], given[1]);
    case SYS_readlink: return AT(readlinkat, given[0], given[1], given[2]);
    case SYS_mkdir:    return AT(mkdirat, given[0], given[1]);
    case SYS_rmdir:    return AT(unlinkat, given[0], AT_REMOVEDIR);
    case SYS_unlink:   return AT(unlinkat, given[0]);
    case SYS_rename:   return AT(renameat2, given[0], AT_FDCWD, given[1]);
    case SYS_chmod:    return AT(fchmodat, given[0], given[1]);
#endif
    case SYS_renameat: return (system_call){SYS_renameat2, {given[0], given[1], given[2], given[3]}};
    case SYS_fchmod:   return (system_call){SYS_fchmodat, {given[0], (long)".", given[1]}};
    case SYS_chdir:    return AT(chdir, given[0]);
    case SYS_truncate: return AT(truncate, given[0], given[1]);
    default:           return *call;
    }
    // clang-format on
}

static long ask(const file_request *request, int *descriptor)
{
    return report_ask(REQUEST_FILE, 0, 0, request, sizeof *request, descriptor);
}

/* What is made in /tmp goes in a folder of the run's own. A path through a folder that exists only
 * in the machine's /tmp stays as it is. `moved` has room for LONGEST_PATH. */
static const char *with_own_temporary(const char *path, char *moved)
{
    static bool is_made;
    const char *rest = path + strlen(TEMPORARY);
    if (!*settings.temporary || strncmp(path, TEMPORARY, strlen(TEMPORARY)) != 0 ||
        !strchr("/", *rest))
        return path;
    int first = (int)strspn(rest, "/");
    first += (int)strcspn(rest + first, "/");
    if (rest[first + strspn(rest + first, "/")] &&
        (snprintf(moved, LONGEST_PATH, "%s%.*s", settings.temporary, first, rest) >= LONGEST_PATH ||
         KERNEL(faccessat, AT_FDCWD, (long)moved, F_OK) != 0) &&
        snprintf(moved, LONGEST_PATH, TEMPORARY "%.*s", first, rest) > 0 &&
        KERNEL(faccessat, AT_FDCWD, (long)moved, F_OK) == 0)
        return path;
    if (!is_made) {
        file_request request = {FILE_MAKE_FOLDER, .mode = S_IRWXU};
        memcpy(request.path, settings.temporary, LONGEST_PATH);
        is_made = ask(&request, NULL) != REPLY_REFUSED;
    }
    return snprintf(moved, LONGEST_PATH, "%s%s", settings.temporary, rest) < LONGEST_PATH ? moved
                                                                                          : path;
}

/* Returns 0 or -errno. */
static long make_absolute(long folder, const char *path, char *absolute)
{
    char link[32];
    long length = 0;
    if (*path != '/' && (int)folder == AT_FDCWD) {
        length = KERNEL(getcwd, (long)absolute, LONGEST_PATH) - 1;
    } else if (*path != '/') {
        snprintf(link, sizeof link, "/proc/self/fd/%d", (int)folder);
        length = KERNEL(readlinkat, AT_FDCWD, (long)link, (long)absolute, LONGEST_PATH - 1);
    }
    if (length < 0 || !*path)
        return (int)folder == AT_FDCWD || !*path ? -ENOENT : -EBADF;
    size_t room = LONGEST_PATH - (size_t)length;
    return (size_t)snprintf(absolute + length, room, "%s%s", length ? "/" : "", path) < room
               ? 0
               : -ENAMETOOLONG;
}

static unsigned without_umask(long mode)
{
    long mask = KERNEL(umask, 0);
    KERNEL(umask, mask);
    return (unsigned)(mode & ~mask);
}

/* The descriptor that a path such as /dev/stdout names, or -1. */
static int descriptor_named(const char *path)
{
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int fd = 0; fd < 3; fd++)
        if (strcmp(path, standard[fd]) == 0)
            return fd;
    bool is_listed = strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
                     strncmp(path, "/proc/self/fd/", strlen("/proc/self/fd/")) == 0;
    return is_listed ? (int)strtol(strrchr(path, '/') + 1, NULL, 10) : -1;
}

static long open_path(const system_call *call, const char *path)
{
    int flags = (int)call->argument[2];
    long fd = call_kernel(call);
    if (fd != -ENOSYS && fd != -EACCES && fd != -ENXIO)
        return fd;
    if (descriptor_named(path) >= 0) {
        fd = KERNEL(dup, descriptor_named(path));
        return fd == -ENOSYS || fd == -EBADF ? -ENOENT : fd;
    }
    file_request request = {FILE_OPEN, flags, without_umask(call->argument[3])};
    int given = 0;
    long error = make_absolute(call->argument[0], path, request.path);
    error = error ? error : ask(&request, &given);
    if (!error && (flags & O_CLOEXEC))
        KERNEL(fcntl, given, F_SETFD, FD_CLOEXEC);
    return error ? error : given;
}

static long open_and_note(const system_call *call, const char *path, const char *as_given)
{
    static int told;
    long fd = open_path(call, path);
    /* libc looks for files of its own, such as a locale's, that need not be there. */
    bool is_libcs = ((call->argument[2] & O_CLOEXEC) && *path == '/') ||
                    strncmp(path, "/usr/share/locale/", strlen("/usr/share/locale/")) == 0;
    if (fd == REPLY_REFUSED && is_libcs && !(call->argument[2] & (O_ACCMODE | O_DIRECTORY)))
        return -EACCES;
    if (fd >= 0)
        leaks_note_file((int)fd, as_given);
    else if (fd != REPLY_REFUSED && !is_libcs && told++ < MOST_UNOPENED)
        __rpskit_tell(EVENT_UNOPENED, 0, 0, as_given);
    return fd;
}

static long truncate_path(const char *path, long size)
{
    long fd = open_path(&AT(openat, (long)path, O_WRONLY), path);
    long result = fd < 0 ? fd : KERNEL(ftruncate, fd, size);
    if (fd >= 0)
        KERNEL(close, fd);
    return result;
}

static long change(const system_call *call, const char *path, file_action action)
{
    const long *argument = call->argument;
    char moved[LONGEST_PATH];
    file_request request = {action,
                            (int)argument[action == FILE_RENAME ? 4 : 2],
                            action == FILE_MAKE_FOLDER ? without_umask(argument[2])
                                                       : (unsigned)argument[2],
                            {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_NOW}}};
    if (action == FILE_SET_TIMES && argument[2])
        memcpy(request.times, (const void *)argument[2], sizeof request.times);
    long error = make_absolute(argument[0], path, request.path);
    if (action == FILE_RENAME && !error)
        error = argument[3] ? make_absolute(argument[2],
                                            with_own_temporary((const char *)argument[3], moved),
                                            request.target)
                            : -EFAULT;
    return error ? error : ask(&request, NULL);
}

static long make_call(const system_call *call, const char *as_given)
{
    const char *path = (const char *)call->argument[1];
    switch (call->number) {
    case SYS_openat:
        return open_and_note(call, path, as_given);
    case SYS_chdir:
        return KERNEL(chdir, (long)path);
    case SYS_truncate:
        return truncate_path(path, call->argument[2]);
    case SYS_mkdirat:
        return KERNEL(faccessat, call->argument[0], (long)path, F_OK) == 0
                   ? -EEXIST
                   : change(call, path, FILE_MAKE_FOLDER);
    case SYS_unlinkat:
        return change(call, path, FILE_REMOVE);
    case SYS_renameat2:
        return change(call, path, FILE_RENAME);
    case SYS_fchmodat:
        return change(call, path, FILE_SET_MODE);
    case SYS_utimensat:
        return change(call, path, FILE_SET_TIMES);
    default:
        return call_kernel(call);
    }
}

/* A command has no runtime to find its /tmp for it. So /tmp in its arguments and in TMPDIR becomes
 * the real name of the run's own folder. */
static long start_command(const system_call *call)
{
    enum { MOST_MOVED = 64 };
    const char **lists[] = {(const char **)call->argument[1], (const char **)call->argument[2]};
    size_t counts[2] = {0};
    for (int i = 0; i < 2; i++)
        while (lists[i] && lists[i][counts[i]])
            counts[i]++;
    size_t size =
        (MOST_MOVED + 1) * (size_t)LONGEST_PATH + (counts[0] + counts[1] + 2) * sizeof(char *);
    char *room = (char *)KERNEL(mmap, 0, (long)size, PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1);
    const char **words = (const char **)(room + (MOST_MOVED + 1) * (size_t)LONGEST_PATH);
    const char **environment = words + counts[0] + 1;
    char *next = room;
    snprintf(next, LONGEST_PATH, "TMPDIR=%.1000s", settings.temporary);
    for (size_t i = 0; i < counts[1]; i++)
        environment[i] = strcmp(lists[1][i], "TMPDIR=" TEMPORARY) == 0 ? room : lists[1][i];
    const char *program = with_own_temporary((const char *)call->argument[0], next += LONGEST_PATH);
    for (size_t i = 0; i < counts[0]; i++) {
        bool has_room = next < room + MOST_MOVED * (size_t)LONGEST_PATH;
        words[i] = has_room ? with_own_temporary(lists[0][i], next + LONGEST_PATH) : lists[0][i];
        next += words[i] == lists[0][i] ? 0 : LONGEST_PATH;
    }
    long error = KERNEL(execve, (long)program, (long)words, (long)environment);
    /* The program's own file is not in its folder, though argv[0] says so. */
    if (error == -ENOENT && strcmp(program, program_invocation_name) == 0)
        error = KERNEL(execve, (long)"/proc/self/exe", (long)words, (long)environment);
    KERNEL(munmap, (long)room, (long)size);
    return error;
}

static long get_working_folder(char *into, size_t size)
{
    char path[PATH_MAX];
    long result = KERNEL(getcwd, (long)path, sizeof path);
    if (result < 0)
        return result;
    show_as_temporary(path, settings.temporary);
    size_t length = LIBC(strlen)(path) + 1;
    if (length > size)
        return -ERANGE;
    LIBC(memcpy)(into, path, length);
    return (long)length;
}

static bool is_absent(long folder, const char *path)
{
    return KERNEL(faccessat, folder, (long)path, F_OK) == -ENOENT;
}

/* Whether a call would have failed on any machine, because its file is missing, or the folder to
 * create it in. */
static bool names_nothing(const system_call *call, const char *path)
{
    bool creates = call->number == SYS_mkdirat ||
                   (call->number == SYS_openat && (call->argument[2] & O_CREAT));
    char parent[LONGEST_PATH];
    const char *last = strrchr(path, '/');
    snprintf(parent, sizeof parent, "%.*s.", last ? (int)(last - path) + 1 : 0, path);
    return is_absent(call->argument[0], creates ? parent : path);
}

long paths_trap(const system_call *call)
{
    if (call->number == SYS_getcwd)
        return get_working_folder((char *)call->argument[0], (size_t)call->argument[1]);
    if (call->number == SYS_execve && IS_FAMILY && call->argument[0])
        return start_command(call);
    static const long known[] = {SYS_openat,     SYS_newfstatat, SYS_statx,     SYS_faccessat,
                                 SYS_faccessat2, SYS_readlinkat, SYS_chdir,     SYS_truncate,
                                 SYS_mkdirat,    SYS_unlinkat,   SYS_renameat2, SYS_fchmodat,
                                 SYS_utimensat};
    system_call plain = in_one_form(call);
    size_t i = 0;
    while (i < sizeof known / sizeof *known && known[i] != plain.number)
        i++;
    if (i == sizeof known / sizeof *known)
        return NOT_MINE;
    const char *path = (const char *)plain.argument[1];
    path = !path && plain.number == SYS_utimensat ? "." : path;
    if (!path)
        return -EFAULT;
    char moved[LONGEST_PATH];
    plain.argument[1] = (long)with_own_temporary(path, moved);
    long result = make_call(&plain, path);
    if (result != REPLY_REFUSED)
        return result;
    return names_nothing(&plain, (const char *)plain.argument[1]) ? -ENOENT : refuse(&plain, path);
}
