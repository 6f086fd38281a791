/* A program's working folder, and the one that stands for its /tmp.
 *
 * The filter lets a program change no file, with or without Landlock. Its runtime passes each such
 * system call on to the grader, which checks the path, makes the call and hands back any
 * descriptor. So no link can ever be made there, and nothing outside can be reached. A removed file
 * is only moved aside, so that its size still counts even if the program holds it open. The
 * commands that a family or a Makefile runs have no runtime. They write here themselves, and
 * Landlock keeps them in. */
#include "sandbox/internal.h"

#include "base/fatal.h"
#include "base/files.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* At MOST_DEPTH, the longest names still make a path that can be measured and removed. */
enum { MOST_MADE = 1000, MOST_DEPTH = 12 };
#define MOST_BYTES (64 * MEGABYTE)

static const char devices[] = "^/dev/(null|zero|full|u?random)$";

/* Files that libc reads by itself, and that say nothing about anybody. */
static const char public_files[] =
    "^/usr/share/(zoneinfo|locale)/|^/sys/devices/system/cpu/(online|possible)$";

typedef struct {
    size_t bytes;
    int depth;
    guint entries;
} extent;

struct home {
    char *path, *temporary, *aside;
    const char *counts; /* the folder for gcov's files; or NULL */
    uid_t user;
    guint made, removed;
    bool has_commands;
    extent before;
};

/* The count goes no deeper than a home may go. */
static extent measure_below(const char *path, int level)
{
    struct stat status = {0};
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode) || level > MOST_DEPTH)
        return (extent){(size_t)status.st_size, 0, 1};
    extent total = {0, 0, 1};
    /* A folder that the grader cannot open could hold anything, so it counts as too deep. */
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        total.depth = MOST_DEPTH + 1;
    g_autoptr(GPtrArray) names = files_list(path);
    EACH (char, name, names) {
        g_autofree char *child = files_join(path, name);
        extent own = measure_below(child, level + 1);
        total = (extent){total.bytes + own.bytes, MAX(total.depth, own.depth + 1),
                         total.entries + own.entries};
    }
    return total;
}

static extent measure(const char *path)
{
    return measure_below(path, 0);
}

static extent all_held(const home *place)
{
    extent own = measure(place->path);
    extent temporary = measure(place->temporary);
    return (extent){own.bytes + temporary.bytes + measure(place->aside).bytes,
                    MAX(own.depth, temporary.depth), own.entries + temporary.entries};
}

static void hand_over(const home *place, const char *path)
{
    must(!place->user || chown(path, place->user, place->user) == 0, "give an unprivileged user",
         path);
    g_autoptr(GPtrArray) names = place->has_commands ? files_list(path) : strings_new();
    g_autoptr(GString) start = place->has_commands ? files_try_read(path, 4) : NULL;
    /* A zip or a download keeps no run bit. */
    if (start && (g_str_has_prefix(start->str, "#!") || strcmp(start->str, "\177ELF") == 0))
        chmod(path, 0755);
    EACH (char, name, names) {
        g_autofree char *child = files_join(path, name);
        hand_over(place, child);
    }
}

static void remove_named(const char *folder, const GPtrArray *names)
{
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        unlink(path);
    }
}

home *home_open(const sandbox_spec *spec)
{
    home *place = g_new0(home, 1);
    place->user = boundary_lend(spec);
    place->path = sandbox_new_folder();
    place->temporary = g_strconcat(place->path, "-tmp", NULL);
    place->aside = g_strconcat(place->path, "-removed", NULL);
    place->counts = spec->leaves_counts ? spec->folder : NULL;
    place->has_commands = role_runs_commands(spec->role);
    bool is_supplied = false;
    for (int i = 0; i < SUPPLIED_KINDS; i++) {
        if (spec->supplied[i])
            files_copy_folder(spec->supplied[i], place->path);
        if (i == SUPPLIED_BY_SUITE && spec->withheld)
            remove_named(place->path, spec->withheld);
        is_supplied |= spec->supplied[i] != NULL;
    }
    if (is_supplied && place->has_commands)
        spawn_await_others();
    hand_over(place, place->path);
    if (place->has_commands) {
        files_make_folder(place->temporary);
        hand_over(place, place->temporary);
    }
    place->before = is_supplied ? all_held(place) : (extent){0};
    return place;
}

const char *home_path(const home *place)
{
    return place->path;
}

const char *home_temporary(const home *place)
{
    return place->temporary;
}

/* How far below the folder a path is, or -1 if it is elsewhere. */
static int depth_in(const char *folder, const char *path)
{
    if (!g_str_has_prefix(path, folder) || !strchr("/", path[strlen(folder)]))
        return -1;
    int depth = 0;
    for (const char *at = path + strlen(folder); *at; at++)
        depth += *at == '/';
    return depth;
}

static int depth_of(const home *place, const char *path)
{
    return MAX(depth_in(place->path, path), depth_in(place->temporary, path));
}

static char *new_name_aside(home *place)
{
    mkdir(place->aside, 0700);
    return g_strdup_printf("%s/%u", place->aside, place->removed++);
}

static int remove_within(home *place, const char *path, int flags)
{
    if ((flags & AT_REMOVEDIR) || files_is_folder(path))
        return unlinkat(AT_FDCWD, path, flags & AT_REMOVEDIR);
    g_autofree char *target = new_name_aside(place);
    return rename(path, target);
}

static int rename_within(home *place, const char *from, const char *to, int flags)
{
    if ((flags & RENAME_NOREPLACE) && files_exist(to))
        return errno = EEXIST, -1;
    if (strcmp(from, to) != 0 && g_file_test(from, G_FILE_TEST_IS_REGULAR) &&
        g_file_test(to, G_FILE_TEST_IS_REGULAR))
        remove_within(place, to, 0);
    return rename(from, to);
}

/* Whatever the program asks for, the grader can still read and remove what it made. */
static int set_mode(const home *place, const char *path, unsigned mode)
{
    if (place->user && chown(path, place->user, place->user) != 0)
        return -1;
    return chmod(path, (mode & 0777) | (files_is_folder(path) ? S_IRWXU : S_IRUSR));
}

static int create(home *place, const char *path, const file_request *request, int flags)
{
    if (++place->made > MOST_MADE)
        return errno = EDQUOT, -1;
    int done = request->action == FILE_OPEN ? open(path, flags | O_CREAT, 0600) : mkdir(path, 0700);
    if (done >= 0)
        set_mode(place, path, request->mode);
    return done;
}

static int open_flags(const file_request *request)
{
    return O_NOCTTY | O_CLOEXEC |
           (request->flags &
            (O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND | O_DIRECTORY | O_NONBLOCK));
}

static int carry_out(home *place, const file_request *request, const char *path, const char *target)
{
    switch (request->action) {
    case FILE_OPEN:
        if ((request->flags & O_TMPFILE) == O_TMPFILE) {
            g_autofree char *nameless = new_name_aside(place);
            return create(place, nameless, request, (request->flags & O_ACCMODE) | O_CLOEXEC);
        }
        return (request->flags & O_CREAT) && !files_exist(path)
                   ? create(place, path, request, open_flags(request))
                   : open(path, open_flags(request), 0600);
    case FILE_MAKE_FOLDER:
        return files_exist(path) ? mkdir(path, 0700) : create(place, path, request, 0);
    case FILE_REMOVE:
        return remove_within(place, path, request->flags);
    case FILE_RENAME:
        return rename_within(place, path, target, request->flags);
    case FILE_SET_MODE:
        return set_mode(place, path, request->mode);
    default:
        return utimensat(AT_FDCWD, path, request->times, 0);
    }
}

static int open_outside(const home *place, const char *path, const file_request *request)
{
    bool is_count =
        place->counts && depth_in(place->counts, path) == 1 && g_str_has_suffix(path, ".gcda");
    bool is_public = (request->flags & (O_ACCMODE | O_CREAT | O_TRUNC)) == O_RDONLY &&
                     text_matches(public_files, path);
    /* /dev/zero, mapped for writing, would be shared memory, which the supervisor cannot see. */
    bool is_memory = strcmp(path, "/dev/zero") == 0 && (request->flags & O_ACCMODE) == O_RDWR;
    if (is_memory || (!is_count && !is_public && !text_matches(devices, path)))
        return REPLY_REFUSED;
    int fd = open(path, open_flags(request), 0644);
    if (is_count)
        chmod(path, 0644);
    return fd < 0 ? -errno : fd;
}

int home_serve(home *place, const file_request *request, sandbox_outcome *outcome)
{
    /* There are no links for ".." to go back through. */
    g_autofree char *path = g_canonicalize_filename(request->path, "/");
    g_autofree char *target = g_canonicalize_filename(request->target, "/");
    int depth = depth_of(place, path);
    if (depth < 0 && request->action == FILE_OPEN)
        return open_outside(place, path, request);
    /* The two folders themselves stay where they are. */
    bool moves = request->action == FILE_RENAME || request->action == FILE_REMOVE;
    if (depth < moves || depth > MOST_DEPTH ||
        (request->action == FILE_RENAME &&
         (depth_of(place, target) < 1 ||
          depth_of(place, target) + measure(path).depth > MOST_DEPTH)))
        return REPLY_REFUSED;
    /* The path as the program wrote it may go through a folder that is not there, or name a file as
     * a folder. */
    g_autofree char *parent = g_path_get_dirname(request->path);
    if (request->action == FILE_OPEN && !files_is_folder(parent))
        return files_exist(parent) ? -ENOTDIR : -ENOENT;
    int done = carry_out(place, request, path, target);
    int error = done < 0 ? errno : 0;
    outcome->wrote_files |= done >= 0;
    if (!outcome->trouble && (error == ENOSPC || error == EIO || error == EMFILE ||
                              error == ENFILE || (error == EDQUOT && place->made <= MOST_MADE)))
        outcome->trouble = g_strdup_printf("could not make a file: %s", g_strerror(error));
    return done < 0 ? -error : done;
}

void home_start_step(home *place)
{
    place->made = place->made > MOST_MADE ? place->made : 0;
}

bool home_is_overfull(const home *place, size_t nameless_bytes)
{
    extent now = all_held(place);
    return place->made > MOST_MADE ||
           now.bytes + nameless_bytes > place->before.bytes + MOST_BYTES ||
           (place->has_commands && (now.entries > place->before.entries + MOST_MADE ||
                                    now.depth > MAX(place->before.depth, MOST_DEPTH)));
}

void home_close(home *place, sandbox_outcome *outcome)
{
    struct statvfs disk;
    if (place->has_commands) {
        extent now = all_held(place);
        outcome->wrote_files |=
            now.entries != MAX(place->before.entries, 2) || now.bytes != place->before.bytes;
    }
    if (outcome->wrote_files && home_is_overfull(place, 0))
        outcome->end = SANDBOX_OVERFILLED;
    /* The grader cannot see a write fail, so the program must have had room for all it may write.
     */
    else if (outcome->wrote_files && !outcome->trouble && statvfs(place->path, &disk) == 0 &&
             disk.f_bavail * disk.f_frsize < MOST_BYTES)
        outcome->trouble = g_strdup(
            "may not have had room for its files: the temporary folder has less than 64 MB free");
    files_remove(place->aside);
    files_remove(place->temporary);
    outcome->home = place->path;
    g_free(place->temporary);
    g_free(place->aside);
    g_free(place);
}
