#include <err.h>
#include <errno.h>
#include <error.h>
#include <stdio.h>

static void name(void)
{
    fputs("tool: ", stderr);
}
int main(void)
{
    extern char *program_invocation_short_name;
    program_invocation_short_name = "tool";
    error_print_progname = name;
    puts("starting");
    error(0, ENOENT, "step %d", 1);
    warnx("careful");
    errno = EINVAL;
    err(99, "giving up");
}
