#include <arpa/inet.h>
#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void)
{
    struct rusage usage;
    struct rlimit limit;
    struct tms spent;
    struct utsname name;
    printf("%d %d %d\n", getpid() > 0, getuid() == geteuid(),
           sysconf(_SC_PAGESIZE) == getpagesize());
    printf("%d %d %d\n", getrusage(RUSAGE_SELF, &usage), getrlimit(RLIMIT_NOFILE, &limit),
           times(&spent) != -1);
    if (uname(&name) == 0)
        puts(name.sysname);
    int r = waitpid(-1, NULL, WNOHANG);
    printf("%d %d\n", r, errno == ECHILD);
    printf("%d %x\n", sched_yield(), ntohl(inet_addr("192.0.2.1")));
    return 0;
}
