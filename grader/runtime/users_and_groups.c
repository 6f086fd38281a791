/* The machine's users and groups, as a program finds them: its own user, and root. The real ones
 * differ between machines, and are not for a submission to read. Commands are given this file too:
 * see toolchain/environment_variables.h. */
#include "runtime/runtime.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <string.h>
#include <unistd.h>

enum { NO_ID = -1 };

static char own_name[] = USER_NAME, root_name[] = "root", password[] = "x";
static char own_home[] = USER_HOME, root_home[] = "/root", shell[] = USER_SHELL;

static id_t id_of(const char *name, id_t own_id)
{
    return strcmp(name, own_name) == 0 ? own_id : strcmp(name, root_name) == 0 ? 0 : (id_t)NO_ID;
}

static struct passwd *find_user(uid_t id, struct passwd *into)
{
    if (id == getuid())
        *into = (struct passwd){own_name, password, id, getgid(), own_name, own_home, shell};
    else if (id == 0)
        *into = (struct passwd){root_name, password, 0, 0, root_name, root_home, shell};
    return id == getuid() || id == 0 ? into : NULL;
}

static struct group *find_group(gid_t id, struct group *into)
{
    static char *members[1];
    *into = (struct group){id == getgid() ? own_name : root_name, password, id, members};
    return id == getgid() || id == 0 ? into : NULL;
}

/* Defines a lookup, and its twin for threads, which has no need of the caller's buffer. */
#define LOOKUP(record, name, find, key_type, id)                                                   \
    REPLACEMENT(struct record *, name, key_type key)                                               \
    {                                                                                              \
        static struct record last;                                                                 \
        return find(id, &last);                                                                    \
    }                                                                                              \
    REPLACEMENT(int, name##_r, key_type key, struct record *into, char *buffer, size_t size,       \
                struct record **found)                                                             \
    {                                                                                              \
        (void)buffer, (void)size;                                                                  \
        *found = find(id, into);                                                                   \
        return 0;                                                                                  \
    }
// NOLINTBEGIN(readability-non-const-parameter): the types are libc's
LOOKUP(passwd, getpwuid, find_user, uid_t, key)
LOOKUP(passwd, getpwnam, find_user, const char *, id_of(key, getuid()))
LOOKUP(group, getgrgid, find_group, gid_t, key)
LOOKUP(group, getgrnam, find_group, const char *, id_of(key, getgid()))
// NOLINTEND(readability-non-const-parameter)

REPLACEMENT(int, getgrouplist, const char *user, gid_t group, gid_t *groups, int *count)
{
    (void)user;
    bool has_room = *count > 0;
    if (has_room)
        *groups = group;
    *count = 1;
    return has_room ? 1 : -1;
}

REPLACEMENT(char *, getlogin, void)
{
    return own_name;
}

REPLACEMENT(int, getlogin_r, char *into, size_t size)
{
    if (size < sizeof own_name)
        return ERANGE;
    memcpy(into, own_name, sizeof own_name);
    return 0;
}
