/* Runs a command as if the kernel had no Landlock. */
#include <errno.h>
#include <seccomp.h>
#include <stdio.h>
#include <unistd.h>

int main(int count, char **arguments)
{
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(rules, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
    if (count > 1 && seccomp_load(rules) == 0)
        execvp(arguments[1], arguments + 1);
    perror("without-landlock");
    return 126;
}
