/* Has the command pwd print /tmp for the folder that stands for it, as the program's getcwd does.
 * Any other command may go on to use the name, and so must have the real one. */
#include "runtime/runtime.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

REPLACEMENT(char *, getcwd, char *into, size_t size)
{
    char *path = ((__typeof__(own_getcwd) *)dlsym(RTLD_NEXT, "getcwd"))(into, size);
    const char *temporary = getenv("TMPDIR");
    if (path && temporary && strcmp(program_invocation_short_name, "pwd") == 0)
        show_as_temporary(path, temporary);
    return path;
}
