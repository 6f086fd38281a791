/* Runs a command as if the kernel refused one system call: without CALL ERRNO COMMAND... */
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **arguments)
{
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ALLOW);
    if (count > 3 &&
        seccomp_rule_add(rules, SCMP_ACT_ERRNO(strtoul(arguments[2], NULL, 10)),
                         seccomp_syscall_resolve_name(arguments[1]), 0) == 0 &&
        seccomp_load(rules) == 0)
        execvp(arguments[3], arguments + 3);
    perror("without");
    return 126;
}
