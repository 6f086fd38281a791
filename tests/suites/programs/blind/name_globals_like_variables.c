#include <stdio.h>

int optind = 40, daylight = 12;
char timezone[] = "Lisbon", *optarg = "mine";
double signgam = 2.5;
int poll[3] = {4, 5, 6}, ioctl, isatty = 9, getpid = 8, mmap = 7, syscall = 6, dlsym = 5;
int main(void)
{
    int vote;
    while (scanf("%d", &vote) == 1)
        poll[vote]++;
    printf("%d %d %s %s %.1f\n", optind, daylight, timezone, optarg, signgam);
    printf("%d %d %d\n", poll[0], poll[2], ioctl + isatty + getpid + mmap + syscall + dlsym);
    return 0;
}
