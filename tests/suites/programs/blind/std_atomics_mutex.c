#include <stdatomic.h>
#include <stdio.h>
#include <threads.h>

static once_flag once = ONCE_FLAG_INIT;
static thread_local int calls;
static void start(void)
{
    calls++;
}
int main(void)
{
    atomic_int n = 5;
    int expected = 4;
    mtx_t lock;
    mtx_init(&lock, mtx_plain);
    for (int i = 0; i < 2; i++) {
        call_once(&once, start);
        printf("%d ", atomic_compare_exchange_strong(&n, &expected, 9));
    }
    mtx_lock(&lock);
    printf("%d %d %d\n", atomic_load(&n), calls, mtx_trylock(&lock) == thrd_busy);
    mtx_unlock(&lock);
    mtx_destroy(&lock);
    thrd_yield();
    printf("%d\n", thrd_sleep(&(struct timespec){0, 2000000}, NULL));
    return 0;
}
