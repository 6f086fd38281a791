/* A program's working folder.
 *
 * The filter lets a program write no file, with or without Landlock. It asks the grader instead,
 * which checks the path and hands back a descriptor. So no link can ever be made there, and nothing
 * outside can be reached. What it removes is only moved aside, so that the size of all that it has
 * written can be measured, open or not. */
#include "sandbox/internal.h"

#include "base/fatal.h"
#include "base/files.h"
#include "base/text.h"
#include "sandbox/descriptors.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { MOST_MADE = 1000, MOST_DEPTH = 16 };
#define MOST_BYTES (64 * MEGABYTE)

struct home {
    char *path, *aside;
    int socket, other_end;
    guint made, removed;
    size_t supplied_bytes;
};

static size_t measure(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return files_exist(path) ? (size_t)status.st_size : 0;
    size_t total = 0;
    g_autoptr(GPtrArray) names = files_list(path);
    EACH (char, name, names) {
        g_autofree char *child = files_join(path, name);
        total += measure(child);
    }
    return total;
}

home *home_open(const char *supplied, uid_t user)
{
    home *place = g_new0(home, 1);
    place->path = sandbox_new_folder();
    place->aside = g_strconcat(place->path, "-removed", NULL);
    if (supplied)
        files_copy_folder(supplied, place->path);
    place->supplied_bytes = supplied ? measure(place->path) : 0;
    must(!user || chown(place->path, user, user) == 0, "give an unprivileged user", place->path);
    int ends[2];
    must(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0, "make", "a socket");
    place->socket = ends[0];
    place->other_end = ends[1];
    return place;
}

const char *home_path(const home *place)
{
    return place->path;
}

int home_socket(const home *place, bool for_program)
{
    return for_program ? place->other_end : place->socket;
}

/* The path within the folder, or NULL. There are no links for ".." to go back through. */
static char *resolve(const home *place, const char *asked)
{
    g_autofree char *path = g_canonicalize_filename(asked, place->path);
    size_t length = strlen(place->path);
    int depth = 0;
    if (!g_str_has_prefix(path, place->path) || path[length] != '/')
        return NULL;
    for (const char *at = path + length; *at; at++)
        depth += *at == '/';
    return depth <= MOST_DEPTH ? g_steal_pointer(&path) : NULL;
}

static int move_aside(home *place, const char *path)
{
    g_autofree char *target = g_strdup_printf("%s/%u", place->aside, place->removed++);
    mkdir(place->aside, 0700);
    return files_is_folder(path) ? unlink(path) : rename(path, target);
}

static int rename_within(home *place, const char *from, const char *to)
{
    /* A folder could be made deeper than any path that names it. */
    if (files_is_folder(from))
        return errno = EACCES, -1;
    if (files_exist(from) && strcmp(from, to) != 0 && g_file_test(to, G_FILE_TEST_IS_REGULAR))
        move_aside(place, to);
    return rename(from, to);
}

/* Returns a descriptor, 0, or -1 with errno. */
static int carry_out(home *place, const home_request *request)
{
    g_autofree char *path = resolve(place, request->path);
    g_autofree char *target = resolve(place, request->target);
    if (!path || (request->action == HOME_RENAME && !target))
        return errno = EACCES, -1;
    bool makes = request->action == HOME_MAKE_FOLDER ||
                 (request->action == HOME_OPEN && (request->flags & O_CREAT));
    if (makes && !files_exist(path) && ++place->made > MOST_MADE)
        return errno = EDQUOT, -1;
    int flags = request->flags & (O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND);
    int done = request->action == HOME_OPEN     ? open(path, flags | O_NOFOLLOW | O_CLOEXEC, 0644)
               : request->action == HOME_REMOVE ? move_aside(place, path)
               : request->action == HOME_RENAME ? rename_within(place, path, target)
               : request->action == HOME_MAKE_FOLDER ? mkdir(path, 0755)
                                                     : rmdir(path);
    /* Whatever the grader's umask, a program that runs as another user must read its own files. */
    if (done >= 0 && makes)
        chmod(path, request->action == HOME_OPEN ? 0644 : 0755);
    return done;
}

void home_serve(home *place, sandbox_outcome *outcome)
{
    home_request request = {0};
    if (recv(place->socket, &request, sizeof request, MSG_DONTWAIT) < 0)
        return;
    request.path[sizeof request.path - 1] = request.target[sizeof request.target - 1] = '\0';
    int done = carry_out(place, &request);
    int error = done < 0 ? errno : 0;
    outcome->wrote_files |= done >= 0;
    if (!outcome->trouble && (error == ENOSPC || error == EIO || error == EMFILE ||
                              error == ENFILE || (error == EDQUOT && place->made <= MOST_MADE)))
        outcome->trouble = g_strdup_printf("could not make a file: %s", g_strerror(error));

    bool has_descriptor = done >= 0 && request.action == HOME_OPEN;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof done)] = {0};
    struct msghdr reply = {.msg_iov = &(struct iovec){&error, sizeof error},
                           .msg_iovlen = 1,
                           .msg_control = control,
                           .msg_controllen = has_descriptor ? sizeof control : 0};
    *(struct cmsghdr *)control = (struct cmsghdr){CMSG_LEN(sizeof done), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA((struct cmsghdr *)control), &done, sizeof done);
    sendmsg(place->socket, &reply, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (has_descriptor)
        close(done);
}

bool home_is_overfull(const home *place)
{
    return place->made > MOST_MADE ||
           measure(place->path) + measure(place->aside) > place->supplied_bytes + MOST_BYTES;
}

void home_close(home *place, sandbox_outcome *outcome)
{
    struct statvfs disk;
    if (outcome->wrote_files && home_is_overfull(place))
        outcome->end = SANDBOX_OVERFILLED;
    /* The grader cannot see a write fail, so the program must have had room for all it may write.
     */
    else if (outcome->wrote_files && !outcome->trouble && statvfs(place->path, &disk) == 0 &&
             disk.f_bavail * disk.f_frsize < MOST_BYTES)
        outcome->trouble = g_strdup(
            "may not have had room for its files: the temporary folder has less than 64 MB free");
    close(place->socket);
    close(place->other_end);
    files_remove(place->aside);
    outcome->home = place->path;
    g_free(place->aside);
    g_free(place);
}
