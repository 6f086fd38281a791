#include <stdio.h>

struct diner {
    int forks, alive;
};
void fork(struct diner *d)
{
    d->forks++;
}
void kill(struct diner *d)
{
    d->alive = 0;
}
int wait(struct diner d)
{
    return d.forks < 2;
}
int main(void)
{
    struct diner d = {0, 1};
    while (wait(d))
        fork(&d);
    kill(&d);
    printf("%d %d\n", d.forks, d.alive);
    return 0;
}
