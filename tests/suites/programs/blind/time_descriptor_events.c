#include <stdint.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

int main(void)
{
    int timer = timerfd_create(CLOCK_MONOTONIC, 0), event = eventfd(5, 0), set = epoll_create1(0);
    uint64_t n = 0;
    struct epoll_event want = {EPOLLIN, {.u32 = 9}}, got = {0};
    epoll_ctl(set, EPOLL_CTL_ADD, timer, &want);
    timerfd_settime(timer, 0, &(struct itimerspec){.it_value = {0, 5000000}}, NULL);
    int ready = epoll_wait(set, &got, 1, 2000);
    read(event, &n, sizeof n);
    printf("%d %u %d\n", ready, got.data.u32, (int)n);
    close(timer);
    close(event);
    return close(set);
}
