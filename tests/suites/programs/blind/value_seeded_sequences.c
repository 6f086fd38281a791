#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    printf("%d\n", rand());
    srand(42);
    printf("%d\n", rand());
    srandom(7);
    printf("%ld\n", random());
    srand48(3);
    printf("%.9f\n", drand48());
    unsigned seed = 1;
    printf("%d\n", rand_r(&seed));
    return 0;
}
